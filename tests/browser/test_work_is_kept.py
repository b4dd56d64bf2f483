"""An impatient visitor: double clicks, reloads, Back, damaged links and a restarted server."""

from playwright.sync_api import expect

from gtrank.files import links
from gtrank.files.market_views import LessonsView
from gtrank.files.policy_view import PolicyView
from gtrank.model.edits import changed, remove_publisher, remove_topic
from tests.browser.driver import (
    button,
    click_twice,
    free_port,
    in_address,
    is_on_top,
    nudge,
    press,
    select,
    server_process,
    settle,
    wait_out_double_click,
    widget,
)
from tests.markets import preset, too_large_for_a_link

MINE = changed(changed(preset("two-authors", "softmax", 0.2), ("title",), "Mine"), ("topics", 0, "demand"), 120.0)


def test_a_double_click_removes_one_and_pickers_stay(visit):
    page = visit()
    page.get_by_role("combobox", name="Publisher", exact=True).click()
    page.get_by_role("option", name="Town Crier").click()
    settle(page)
    press(page, "Add, remove and rename")
    click_twice(page, "remove_publishers_1", 400)
    expected = remove_publisher(preset("newsroom"), 1)
    assert in_address(page).market == expected.market
    expect(page.get_by_role("combobox", name="Publisher", exact=True)).to_have_value("Town Crier")
    click_twice(page, "remove_topics_0", 30)
    assert in_address(page).market == remove_topic(expected, 0).market
    expect(widget(page, "quality_3_2")).to_contain_text("0.8")


def test_quick_presses_of_undo_and_redo_all_count_and_a_reload_leaves_none(visit):
    page = visit(links.link("", "market", MINE))
    expect(button(page, "undo")).to_be_disabled()
    for _ in range(5):
        nudge(page, "randomness", 1)
    for key, presses, level in (("undo", 4, 0.21), ("redo", 3, 0.24)):
        for _ in range(presses):
            button(page, key).click()
        settle(page)
        assert in_address(page) == MINE.with_ranker(randomness=level)
        expect(widget(page, "randomness")).to_contain_text(str(level))
    page.reload()
    settle(page)
    expect(button(page, "undo")).to_be_disabled()
    assert in_address(page) == MINE.with_ranker(randomness=0.24)


def test_a_damaged_link_is_named_and_the_market_stays(visit, server):
    page = visit(links.link("", "market", MINE))
    mine = page.url
    page.goto(f"{server}/?s={links.to_token(preset('backfire'))[:-20]}")
    expect(widget(page, "complaint")).to_contain_text("damaged or cut short")
    expect(widget(page, "complaint")).to_contain_text("You still have the market")
    settle(page)
    assert in_address(page) == MINE
    page.evaluate("window.isPasted = true; history.back()")
    page.wait_for_function("() => !window.isPasted")
    settle(page)
    assert page.url == mine
    expect(widget(page, "demand_0")).to_contain_text("120")


def test_undo_returns_from_a_studys_worst_case(visit):
    page = visit(links.link("", "policy", MINE, PolicyView(view="study")))
    click_twice(page, "load_worst_unrelated", 150)
    assert in_address(page).title == "Worst unrelated case"
    wait_out_double_click(page)
    button(page, "undo").click()
    settle(page)
    assert in_address(page) == MINE
    expect(button(page, "undo")).to_be_disabled()


def test_her_market_and_a_vote_outlast_an_example_and_a_reload_on_another_page(visit):
    page = visit(links.link("", "lessons", MINE, LessonsView(view="hands", hands=((0, 17), (4, 0)))))
    page.get_by_role("link", name="Market").click()
    settle(page)
    select(page, "preset", "Newsroom")
    page.reload()
    settle(page)
    select(page, "preset", "Recent: Mine")
    assert in_address(page) == MINE
    press(page, "Learn")
    press(page, "Lessons")
    expect(widget(page, "hands_0_1").locator("input")).to_have_value("17")


def test_after_a_reload_back_and_forward_follow_the_address(visit):
    page = visit(links.link("", "market", MINE))
    page.get_by_role("link", name="Robustness").click()
    settle(page)
    select(page, "preset", "Newsroom")
    page.reload()
    settle(page)
    for go, scenario, topic in ((page.go_back, MINE, "A ("), (page.go_forward, preset("newsroom"), "Celebrities")):
        go()
        expect(widget(page, "demand_0")).to_contain_text(topic)
        settle(page)
        assert in_address(page) == scenario


def open_from_a_file(page, scenario):
    press(page, "Save and open")
    file = scenario.model_dump_json(exclude_none=True).encode()
    upload = widget(page, "open").locator("input")
    upload.set_input_files({"name": "mine.json", "mimeType": "application/json", "buffer": file})
    expect(widget(page, "demand_0")).to_contain_text(scenario.topics[0].name + " (")
    settle(page)


def test_the_market_survives_a_restart_on_its_page_in_a_lab_and_when_too_large_for_a_link(visit):
    port, markets = free_port(), (MINE, MINE, too_large_for_a_link())
    with server_process(port) as (address, _):
        on_market, in_lab, large = pages = [visit(address) for _ in markets]
        for page, scenario in zip(pages, markets, strict=True):
            open_from_a_file(page, scenario)
            expect(page.get_by_text("too large for a link")).to_have_count(int(page is large))
        press(in_lab, "Labs")
        press(in_lab, "Search as a dialogue")
    for page in pages:
        page.wait_for_selector("[data-test-connection-state=CONNECTED]", state="detached")
    with server_process(port):
        for page, scenario in zip(pages, markets, strict=True):
            page.wait_for_selector("[data-test-connection-state=CONNECTED]", timeout=90_000)
            settle(page)
            if page is in_lab:
                page.get_by_role("link", name="Market").click()
                settle(page)
            nudge(page, "demand_0", -1)
            picker = page.get_by_role("combobox", name="Example or recent market")
            expect(picker).to_have_value(f"Yours: {scenario.title}")
        for page in (on_market, in_lab):
            assert in_address(page) == changed(MINE, ("topics", 0, "demand"), 119.0)
            expect(widget(page, "demand_0")).to_contain_text("119")
        large.reload()
        settle(large)
        expect(widget(large, "demand_0")).to_contain_text("0.99")
        other = large.context.new_page()
        other.goto(large.url)
        expect(widget(other, "complaint")).to_contain_text("too large for a link")


def test_on_a_phone_a_refused_edit_shows_over_the_menu(visit):
    page = visit("/", 390, 844)
    page.get_by_test_id("stExpandSidebarButton").click()
    press(page, "Add, remove and rename")
    widget(page, "name_publishers_0").get_by_role("textbox").fill("StarWatch")
    page.keyboard.press("Enter")
    message = widget(page, "complaint").get_by_text("Two publishers")
    expect(message).to_be_in_viewport()
    assert is_on_top(message)
