from playwright.sync_api import expect

from tests.browser.driver import nudge, settle, wait_out_double_click, widget


def test_a_double_click_is_one_reply_which_undo_takes_back_and_the_link_restores_a_search_in_progress(visit):
    page = visit("/dialogue")
    widget(page, "card").get_by_role("button", name="Car").dblclick(delay=200)
    settle(page)
    expect(widget(page, "answer")).to_contain_text("After your answer")
    wait_out_double_click(page)
    widget(page, "card").get_by_role("button", name="Undo").click()
    expect(widget(page, "answer")).to_contain_text("You search for")
    settle(page)

    nudge(page, "car_share", 1)
    expect(widget(page, "answer")).to_contain_text("61% sure")
    wait_out_double_click(page)
    widget(page, "card").get_by_role("button", name="Animal").click()
    settle(page)
    expect(widget(page, "answer")).to_contain_text("100% sure that you mean the animal")
    expect(widget(visit(page.url), "card")).to_contain_text("Facts about the big cat")
