"""A click that follows typing, with no Enter between."""

from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

import gtrank
from tests.browser.driver import button, in_address, settle, widget


def test_one_click_gives_one_file_with_what_was_typed_and_a_refusal_gives_none(visit, tmp_path):
    page, files = visit(has_touch=True), []
    page.on("download", lambda file: files.append(file))
    for fold in ("Costs and staying out", "Save and open", "Edit all demands and qualities in a grid"):
        page.get_by_text(fold, exact=True).click()
    settle(page)
    cost, save = widget(page, "cost_0").get_by_role("textbox"), button(page, "save")

    def saved(action):
        with page.expect_download() as file:
            action()
        file.value.save_as(tmp_path / "saved.json")
        return gtrank.load(tmp_path / "saved.json")

    def type_demand(text):
        page.get_by_test_id("stDataFrame").locator(".dvn-scroller").dblclick(position={"x": 220, "y": 88}, delay=50)
        page.locator("textarea.gdg-input").fill(text)

    cost.fill("lots")
    save.click()
    expect(widget(page, "complaint")).to_contain_text('"lots" is not a number')
    expect(save).not_to_have_css("cursor", "progress")
    for typed, value, action in (("0,1", 0.1, save.dblclick), ("2%", 0.02, lambda: save.press("Enter"))):
        cost.fill(typed)
        assert saved(action).publishers[0].cost == value
    cost.fill("0,03")
    button(page, "same_costs").click()
    settle(page)
    assert {publisher.cost for publisher in in_address(page).publishers} == {0.03}
    type_demand("52,5")
    assert saved(save.tap).topics[0].demand == 52.5
    type_demand("lots")
    save.click()
    expect(widget(page, "grid_fault")).to_contain_text("Not in use yet")
    expect(save).not_to_have_css("cursor", "progress")
    page.get_by_role("link", name="Robustness").click()
    expect(page.get_by_role("heading", level=1)).not_to_contain_text("What do readers get")
    expect(widget(page, "grid_reminder")).to_contain_text("in the grid at the foot of Market")
    assert len(files) == 3


def test_a_click_after_a_corrected_value_counts_while_the_old_refusal_is_still_on_the_page(visit, tmp_path):
    page, withheld = visit(), set()

    def connect(browser):
        def forward(data):
            if ForwardMsg.FromString(data).WhichOneof("type") not in withheld:
                browser.send(data)

        browser.connect_to_server().on_message(forward)

    page.route_web_socket("**/stream", connect)
    page.reload()
    for fold in ("Costs and staying out", "Save and open"):
        page.get_by_text(fold, exact=True).click()
    cost = widget(page, "cost_0").get_by_role("textbox")
    cost.fill("lots")
    cost.press("Enter")
    expect(widget(page, "complaint")).to_contain_text('"lots" is not a number')
    settle(page)
    withheld.add("script_finished")  # at which the browser would clear the message
    cost.fill("0,1")
    with page.expect_download() as file:
        button(page, "save").click()
    file.value.save_as(tmp_path / "saved.json")
    assert gtrank.load(tmp_path / "saved.json").publishers[0].cost == 0.1
