from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.driver import nudge, press, settle, widget


def test_controls_change_the_answer_and_the_link_restores_every_view(visit):
    page = visit("/duels")
    widget(page, "down_0").get_by_role("button").click()
    expect(widget(page, "answer")).to_contain_text("loses to best result first (PRP), with 47.5%")
    settle(page)
    assert serious_findings(page) == []
    press(page, "Best-response regression")
    expect(widget(page, "answer")).to_contain_text("of the 60 points")
    nudge(page, "size", 1)
    expect(widget(page, "answer")).to_contain_text("of the 65 points")

    shared = visit(page.url)
    expect(widget(shared, "answer")).to_have_text(widget(page, "answer").inner_text())
    press(shared, "Ranking duel")
    expect(widget(shared, "answer")).to_contain_text("47.5%")
