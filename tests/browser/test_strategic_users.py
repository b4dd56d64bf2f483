from playwright.sync_api import expect

from tests.browser.driver import settle, widget


def test_a_click_changes_the_feed_and_the_link_restores_it(visit):
    page = visit("/strategic_users")
    expect(widget(page, "answer")).to_contain_text("71.25 per 100")
    widget(page, "clicks").get_by_text("Tennis").click()
    settle(page)
    expect(widget(page, "answer")).to_contain_text("“Likes everything” and her welfare is 50.00 per 100")
    expect(widget(visit(page.url), "answer")).to_contain_text("Opera and Tennis")
