from playwright.sync_api import expect

from tests.browser.driver import nudge, press, settle, wait_out_double_click, widget


def test_the_penalty_changes_the_figures_and_travels_in_the_link(visit):
    page = visit("/contest")
    press(page, "Regularization")
    expect(widget(page, "answer")).to_contain_text("a penalty of 1,000")
    before = widget(page, "figures").inner_text()
    nudge(page, "penalty", -1)
    expect(widget(page, "figures")).not_to_have_text(before, use_inner_text=True)
    expect(widget(visit(page.url), "answer")).to_contain_text("a penalty of 300")


def test_a_draft_outlives_a_change_of_view_and_an_undo_and_a_played_round_travels_in_the_link(visit):
    page, draft = visit("/contest"), "Solar panels, solar panels. <b>Solar panels</b>!"
    page.locator("textarea").fill(draft)
    press(page, "Simulate")
    press(page, "Play")
    expect(page.locator("textarea")).to_have_value(draft)
    press(page, "Play round 1 of 5")
    for one in (page, visit(page.url)):
        expect(widget(one, "answer")).to_contain_text("After round 1 you are first of 5")
        expect(widget(one, "ranking")).to_contain_text("<b>Solar panels</b>!")
    press(page, "Undo")
    expect(widget(page, "play_0")).to_contain_text("Play round 1 of 5")
    expect(page.locator("textarea")).to_have_value(draft)


def test_a_long_paste_is_answered_and_a_double_click_plays_one_round(visit):
    page = visit("/contest")
    page.locator("textarea").fill("")
    page.keyboard.insert_text("Sunshine! " * 70)
    page.keyboard.press("Tab")
    expect(page.get_by_text("700 characters; the limit is 600")).to_be_visible()
    page.locator("textarea").fill("Solar panels.")
    for played, delay in ((1, 0), (2, 500)):
        page.get_by_text(f"Play round {played} of 5").dblclick(delay=delay)
        settle(page)
        wait_out_double_click(page)
        expect(widget(page, "answer")).to_contain_text(f"After round {played}")
