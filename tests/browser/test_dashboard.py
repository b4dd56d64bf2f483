"""The market's pages in a real browser."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

import gtrank
from gtrank.files import links
from gtrank.files.market_views import EquilibriaView
from gtrank.files.policy_view import PolicyView
from gtrank.ui.site import HOME, SECTIONS
from tests.browser.driver import figure, new_visitor, nudge, press, running_server, select, settle, widget
from tests.markets import AWKWARD_NAMES, awkward, preset


def test_a_slider_changes_the_figures_and_the_link_restores_them(visit):
    page = visit()
    expect(figure(page, 1)).to_have_text("1.28")
    nudge(page, "randomness", 20)
    expect(figure(page, 1)).to_have_text("1.01")
    for sidebars in (0, 1):
        press(page, "Presentation")
        expect(page.get_by_test_id("stSidebar").locator("visible=true")).to_have_count(sidebars)
        curve, figures = (widget(page, key).bounding_box()["y"] for key in ("curve", "figures"))
        assert (curve < figures) == (not sidebars)
    page.get_by_role("link", name="Robustness").click()
    expect(figure(page, 0)).to_have_text("92.4%")
    nudge(page, "edit", 5)
    expect(widget(page, "answer")).to_contain_text("0.10")
    other = visit(page.url, 390, 844, "dark")
    expect(widget(other, "answer")).to_have_text(widget(page, "answer").inner_text())
    assert other.evaluate(
        "(main => main.scrollWidth <= main.clientWidth)(document.querySelector('[data-testid=stMain]'))"
    )


def test_a_deep_link_opens_on_a_freshly_started_server(browser):
    """A server's first page is Market in test_work_is_kept.py, Lessons in test_wheel.py and Room in test_rooms.py."""
    with running_server() as address, new_visitor(browser) as context:
        hosts = set()
        context.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        for name in ("duels", "market", "lessons", "room"):
            with context.new_page() as page:
                page.goto(f"{address}/{name}")
                settle(page)
                title = next(pages[name] for pages in SECTIONS.values() if name in pages)
                expect(page).to_have_title(f"{title} · gtrank")
                expect(widget(page, "story" if name == "lessons" else "answer")).not_to_be_empty()
                expect(page.get_by_role("dialog")).to_have_count(0)
                assert urlsplit(page.url).path in (f"/{name}", "/" * (name == HOME))
        assert hosts - {None} == {"127.0.0.1"}


def test_names_appear_as_typed(visit):
    page = visit(links.link("", "equilibria", awkward(), EquilibriaView(view="dynamics")))
    expect(page.locator(".legend")).to_contain_text(AWKWARD_NAMES[0])
    expect(page.locator(".yaxislayer-above")).to_contain_text("<script>t</script>")
    label = widget(page, "demand_2").get_by_test_id("stWidgetLabel")
    assert label.inner_text().replace("\u2060", "").startswith("www.a.com -> :red[b] 50%")
    expect(label.locator("a")).to_have_count(0)
    page.locator(".updatemenu-button", has_text="Replay").click()
    expect(page.locator(".slider-label").first).not_to_have_text("Step 0")


def test_names_are_edited_and_the_scenario_is_saved_and_opened(visit, tmp_path):
    page = visit()
    press(page, "Add, remove and rename")
    press(page, "Add a topic")
    for name in ("StarWatch", AWKWARD_NAMES[0]):
        widget(page, "name_publishers_0").get_by_role("textbox").fill(name)
        page.keyboard.press("Enter")
        settle(page)
        if name == "StarWatch":
            expect(widget(page, "complaint")).to_contain_text('Two publishers have the name "StarWatch"')
    press(page, "Save and open")
    with page.expect_download() as saved:
        press(page, "Save scenario")
    saved.value.save_as(tmp_path / "mine.json")
    scenario = gtrank.load(tmp_path / "mine.json")
    assert (scenario.publisher_names[0], len(scenario.topics)) == (AWKWARD_NAMES[0], 4)
    select(page, "preset", "Two authors")
    expect(figure(page, 1)).to_have_text("1.65")
    widget(page, "open").locator("input").set_input_files(tmp_path / "mine.json")
    expect(widget(page, "exposure")).to_contain_text(AWKWARD_NAMES[0])


def test_typing_in_the_grid(visit):
    page = visit(links.link("", "policy", preset("two-authors"), PolicyView(view="market")))
    page.get_by_test_id("stDataFrame").locator(".dvn-scroller").click(position={"x": 150, "y": 52})
    for key in ("Home", "Control+Home", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key, delay=120)
    for typed in ("250,5", "lots"):
        page.locator("textarea.gdg-input").fill(typed)
        page.keyboard.press("Enter", delay=400)
        settle(page)
        page.keyboard.press("Enter" if typed == "250,5" else "Escape", delay=120)
    expect(widget(page, "demand_1")).to_contain_text("250.5")
    press(page, "Compare")
    press(page, "Your market")
    expect(widget(page, "grid_fault")).to_contain_text('Cell C3 of the grid (column "B") holds "lots"')
    expect(page.get_by_test_id("stDataFrame")).to_contain_text("lots")


def test_back_leaves_the_page_and_keeps_the_scenario(visit):
    page = visit()
    page.get_by_role("link", name="Equilibria").click()
    settle(page)
    nudge(page, "randomness", 10)
    nudge(page, "randomness", 10)
    page.go_back()
    expect(figure(page, 1)).to_have_text("1.01")
