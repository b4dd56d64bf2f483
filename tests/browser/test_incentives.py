from playwright.sync_api import expect

from tests.browser.driver import is_on_top, nudge, press, widget


def test_a_slider_changes_the_limit_and_the_link_restores_it(visit):
    page = visit("/incentives")
    press(page, "2. Hiding the trials")
    expect(widget(page, "figures")).to_contain_text("17.6%")
    nudge(page, "reviews", 1)
    expect(widget(page, "figures")).to_contain_text("20.4%")
    expect(widget(visit(page.url), "figures")).to_contain_text("20.4%")


def test_a_tables_toolbar_covers_no_button_on_a_phone(visit):
    page = visit("/incentives", width=390)
    press(page, "4. Crowding")
    table = page.get_by_test_id("stDataFrame")
    table.hover()
    toolbar = table.get_by_test_id("stElementToolbar")
    expect(toolbar).to_have_css("opacity", "1")
    assert toolbar.bounding_box()["y"] > table.bounding_box()["y"]
    assert is_on_top(page.get_by_text("Stage 3: 12.00"))
