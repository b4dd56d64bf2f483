from playwright.sync_api import expect

from gtrank.files import links
from gtrank.files.market_views import EquilibriaView
from tests.browser.driver import nudge, widget
from tests.markets import preset, right_to_left

# Each drawn line whose digits, Latin letters and per cent signs, outside any isolated name, do not run left to right.
SCRAMBLED = """root => [...root.querySelectorAll(
    'p, text, .gt-chip, .gt-topic, .gt-label, [data-testid=stText], .gt-sentence, .gt-caption, .gt-title')]
  .filter(element => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = document.createRange();
    let last = null, inside = false;
    for (let node; node = walker.nextNode();) for (let at = 0; at < node.length; at++) {
      const letter = node.data[at];
      inside = letter == '\\u2068' || (inside && letter != '\\u2069');
      if (inside || !/[0-9A-Za-z%]/.test(letter)) continue;
      range.setStart(node, at), range.setEnd(node, at + 1);
      const box = range.getBoundingClientRect();
      if (last && Math.abs(box.top - last.top) < 4 && box.left < last.left) return true;
      last = box;
    }
  }).map(element => element.textContent)"""


def test_twenty_key_presses_explain_the_change_and_leave_the_slider_in_place(visit):
    page = visit()
    place = widget(page, "randomness").bounding_box()
    for steps in (11, 1, 7, 1):
        nudge(page, "randomness", steps)
        assert widget(page, "randomness").bounding_box() == place
    expect(widget(page, "change")).to_contain_text("now earns 31.5 satisfied readers in 100, against 23.0 on")
    chart = widget(page, "curve").bounding_box()
    assert chart["y"] + chart["height"] <= 900


def test_names_leave_the_figures_beside_them_in_order(visit, server):
    scenario = right_to_left(preset("newsroom", randomness=0.2))
    for name, view in (("market", None), ("equilibria", None), ("equilibria", EquilibriaView(view="dynamics"))):
        main = visit(links.link(server, name, scenario, view)).get_by_test_id("stMain")
        assert "الجزيرة" in main.inner_text()
        assert main.evaluate(SCRAMBLED) == []
    main.locator(".gt-sentence").first.evaluate("element => { element.textContent = '\\u202eMetro 100%' }")
    assert main.evaluate(SCRAMBLED)
