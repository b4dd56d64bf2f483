"""Sliders with the button still down."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

import gtrank
from gtrank.files import links
from gtrank.files.market_views import LessonsView
from gtrank.files.policy_view import PolicyView
from gtrank.model.levers import demand
from tests.browser.driver import figure, grab, in_address, messages_sent, press, select, settle, widget
from tests.markets import AWKWARD_NAMES, awkward, preset

PARTS = ("answer", "odds", "figures", "change", "basis", "chart_arrangement", "chart_exposure")
METRO = ".st-key-chart_arrangement [data-who='name 1 0']:visible"
# Counts the flights that start from now on.
FLIGHTS = """() => { const animate = Element.prototype.animate; window.flown = new Set();
    Element.prototype.animate = function (...all) { flown.add(this.dataset.who); return animate.apply(this, all) } }"""


def on_screen(page):
    return [" ".join(widget(page, key).inner_text().replace("\u2060", "").split()) for key in PARTS]


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def diamond(page):
    return centre(page.locator(":is(.gt-marks, .gt-area) > .gt-diamond:visible"))


def welfare(page):
    return page.locator(".st-key-figures .gt-figure-value:visible").first


def is_truth(page):
    of_a_drag = ".gt-frame, [data-following], [data-covered], [data-dragging-on], [data-replaced]"
    expect(page.locator(of_a_drag)).to_have_count(0)


@pytest.mark.parametrize("size", [(1440, 900), (390, 844)])
def test_metro_daily_moves_with_the_button_down_and_letting_go_changes_nothing(visit, size):
    page = visit("/", *size)
    at_first, drag = on_screen(page), grab(page, "randomness")
    sent = messages_sent(page)
    page.evaluate(FLIGHTS)
    drag(0.11)
    expect(welfare(page)).not_to_have_text("68.5%")
    expect(page.locator(METRO)).to_have_attribute("data-topic", "0")
    drag(0.12)
    expect(page.locator(METRO)).to_have_attribute("data-topic", "1")
    assert page.evaluate("flown.has('name 1 0') && flown.has('block 1 0') && !flown.has('name 2 0')")
    expect(widget(page, "saving_arrangement").locator(".stElementContainer").first).to_have_css("opacity", "0.3")
    drag(0)
    is_truth(page)
    assert on_screen(page) == at_first
    drag(0.3)
    expect(welfare(page)).to_have_text("86.5%")
    dragged, marked = on_screen(page), diamond(page)
    if size[0] > 400:
        assert Image.open(io.BytesIO(page.screenshot())).getpixel(marked)[:3] == (0xD5, 0x5E, 0)
    assert sent == []
    page.mouse.up()
    is_truth(page)
    settle(page)
    assert sent
    assert on_screen(page) == dragged
    assert diamond(page) == pytest.approx(marked, abs=4)


def test_no_frame_outlives_undo_or_its_market(visit):
    page = visit(reduced_motion="reduce")
    page.evaluate(FLIGHTS)
    grab(page, "randomness")(0.3)
    page.mouse.up()
    expect(figure(page, 0)).to_have_text("86.5%")
    widget(page, "undo").get_by_role("button").click()
    expect(welfare(page)).to_have_text("68.5%")
    is_truth(page)
    assert page.evaluate("flown.size") == 0
    select(page, "preset", "Two authors")
    grab(page, "randomness")(0.3)
    worst = gtrank.solve(preset("two-authors", randomness=0.3)).outcome
    expect(page.locator(".gt-figure-value").first).to_have_text(f"{worst.welfare:.1%}")
    page.mouse.up()
    is_truth(page)


def test_play_sweeps_until_it_is_stopped_and_keys_and_fingers_move_the_slider(visit):
    page = visit("/", 390, 844, has_touch=True)
    slider, button = widget(page, "randomness").get_by_role("slider"), widget(page, "randomness").locator(".gt-play")
    button.focus()
    page.keyboard.press("Enter")
    sent = messages_sent(page)
    expect(page.locator(METRO)).to_have_attribute("data-topic", "1")
    assert not [message for message in sent if "request" not in message]
    expect(button).to_have_accessible_name("Stop: Randomness")
    expect(slider).to_have_attribute("aria-description", re.compile("From 0.11 to 0.12: .*Metro Daily"))
    page.keyboard.press("Enter")
    is_truth(page)
    settle(page)
    stopped = in_address(page).ranker.randomness
    assert 0.12 <= stopped == float(slider.input_value()) < 1
    expect(button).to_be_focused()
    slider.focus()
    page.keyboard.press("Home")
    expect(figure(page, 0)).to_have_text("68.5%")
    is_truth(page)
    track, session = (
        widget(page, "randomness").locator(".gt-track-marks").bounding_box(),
        page.context.new_cdp_session(page),
    )
    for kind, values in (("touchStart", [0]), ("touchMove", [0.15]), ("touchMove", [0.3]), ("touchEnd", [])):
        if kind == "touchEnd":
            expect(page.locator(".gt-figure-value").first).to_have_text("86.5%")
        points = [{"x": track["x"] + track["width"] * value, "y": track["y"] + track["height"] / 2} for value in values]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(figure(page, 0)).to_have_text("86.5%")
    is_truth(page)
    slider.fill("0")  # as a phone's screen reader does
    expect(figure(page, 0)).to_have_text("68.5%")
    is_truth(page)


def test_a_finger_scrolls_while_play_goes_on_and_a_tap_stops_it(visit):
    page = visit("/", 390, 844, has_touch=True)
    button, session = widget(page, "randomness").locator(".gt-play"), page.context.new_cdp_session(page)
    button.tap()
    for kind, heights in (("touchStart", [760]), *(("touchMove", [y]) for y in range(740, 300, -60)), ("touchEnd", [])):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 8, "y": y} for y in heights]})
    expect(button).not_to_be_in_viewport()
    expect(page.locator(METRO)).to_have_attribute("data-topic", "1")
    expect(button).to_have_text("Stop")
    page.touchscreen.tap(8, 400)
    expect(button).to_have_text("Play")
    is_truth(page)
    settle(page)
    assert 0.12 <= in_address(page).ranker.randomness < 1


def test_ticks_come_back_to_the_lever_that_was_let_go_and_advice_has_no_play(visit):
    page = visit(links.link("", "policy", preset("answers"), PolicyView(question="answers", view="curve")))
    grab(page, "policy_credit")(0.6)
    page.mouse.up()
    is_truth(page)
    settle(page)
    expect(widget(page, "policy_credit").locator(".gt-track-marks i")).not_to_have_count(0)
    expect(page.locator("[data-testid=stMain] .gt-play:visible")).to_have_count(3)
    press(page, "Advice")
    expect(page.locator(".gt-play:visible")).to_have_count(0)


def test_a_lever_dims_the_curve_and_names_stay_text(visit):
    page = visit(links.link("", "market", awkward()))
    press(page, "The platform's own answer")
    grab(page, "side_share")(0.4)
    expect(widget(page, "in_force")).to_contain_text("answers for 40% of readers")
    expect(widget(page, "lever_figures").locator(".gt-figure")).to_have_count(2)
    expect(page.locator(".st-key-chart_exposure .gt-frame")).to_contain_text(AWKWARD_NAMES[0])
    expect(page.locator(".gt-frame :is(script, a, img)")).to_have_count(0)
    expect(page.locator(".stElementContainer:has(.gt-plot)")).to_have_css("opacity", "0.3")
    expect(page.locator(".gt-marks .gt-diamond")).to_be_visible()


def test_the_desk_and_a_lesson_follow(visit):
    page = visit(links.link("", "policy", preset("newsroom"), PolicyView(view="compare")))
    grab(page, "randomness")(0.3)
    expect(widget(page, "answer")).to_contain_text("goes from 68.5% to 86.5%", use_inner_text=True)
    expect(welfare(page)).to_have_text("86.5%")  # where the page, with nothing to compare yet, has no figures
    page.context.close()
    page = visit(links.link("", "lessons", preset("newsroom"), LessonsView(lesson="1-best-first", step=2, guess=0)))
    grab(page, "control")(0.3)
    expect(page.locator(".gt-frame [data-who='name 1 0']")).to_have_attribute("data-topic", "1")
    expect(widget(page, "task").locator(".stElementContainer").first).to_have_css("opacity", "1")


def test_a_finger_on_a_demand_sees_the_page_through_the_sidebar(visit):
    between_steps = demand(1, 100, 1).apply(preset("newsroom"), 30.4)
    page = visit(links.link("", "market", between_steps), 390, 844, has_touch=True)
    page.get_by_test_id("stExpandSidebarButton").tap()
    slider, session = widget(page, "demand_1"), page.context.new_cdp_session(page)
    slider.hover()
    track = slider.locator(".gt-track-marks[data-state=ready]").bounding_box()

    def touch(kind, *values):
        points = [
            {"x": track["x"] + track["width"] * value / 100, "y": track["y"] + track["height"] / 2} for value in values
        ]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", 30)
    is_truth(page)
    touch("touchMove", 60)
    touch("touchMove", 90)
    worst = gtrank.solve(demand(1, 100, 1).apply(between_steps, 90)).outcome
    expect(welfare(page)).to_have_text(f"{worst.welfare:.1%}")
    expect(widget(page, "demand_0").locator("label").first).to_be_hidden()
    expect(slider.locator("label").first).to_have_css("opacity", "0.3")
    dragged = on_screen(page)
    touch("touchEnd")
    is_truth(page)
    expect(widget(page, "demand_0")).to_be_visible()
    assert on_screen(page) == dragged


def test_a_frame_of_another_value_says_so_and_with_none_the_page_waits(visit):
    def coarsely(route):
        if not (response := route.fetch()).ok:  # a busy server declines an idle request
            return route.fulfill(response=response)
        part = response.json()
        kept = {step: frame for step, frame in part["frames"].items() if int(step) % 20 == 0}
        return route.fulfill(json=part | {"frames": kept, "tips": [[0, 20, "From 0.00 to 0.20: somebody moves."]]})

    page = visit()
    page.route("**/dragging/frames/**", coarsely)
    main, drag = page.get_by_test_id("stMain"), grab(page, "quality_0_0")
    drag(0.43)
    expect(main).to_have_attribute("data-other-value", re.compile("Shown for 0.40"))
    band, track = (
        widget(page, "quality_0_0").locator(f".gt-track-marks{inner}").bounding_box() for inner in (" i", "")
    )
    assert (band["x"], band["width"]) == pytest.approx((track["x"], track["width"] / 5), abs=1)
    drag(0.4)
    expect(page.locator("[data-other-value]")).to_have_count(0)
    page.mouse.up()
    is_truth(page)
    settle(page)
    page.unroute_all(behavior="ignoreErrors")
    page.route(
        "**/dragging/frames/**", lambda route: route.fulfill(json={"state": "too large", "frames": {}, "tips": []})
    )
    grab(page, "randomness")(0.5)
    note = "Too large to follow: updates on release"
    expect(widget(page, "randomness").locator(".gt-track-marks")).to_have_attribute("data-note", note)
    expect(widget(page, "answer").locator(".stElementContainer")).to_have_css("opacity", "0.3")
    expect(widget(page, "randomness").locator(".gt-play")).to_be_hidden()
    page.mouse.up()
    is_truth(page)
