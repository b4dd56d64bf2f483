from playwright.sync_api import expect

from gtrank.content.lesson_files import lessons
from gtrank.files import links, settings
from gtrank.files.market_views import Answered, LessonsView
from gtrank.report.classroom.lesson_scenes import scene
from gtrank.report.classroom.lessons import stage
from gtrank.report.drawing.chart import Table
from gtrank.report.scenes.lessons import sheet
from tests.browser.driver import (
    SETTLED,
    click_twice,
    free_port,
    in_address,
    nudge,
    press,
    server_process,
    settle,
    wait_out_double_click,
    widget,
)
from tests.markets import preset


def by_keyboard(page, target, key):
    target.focus()
    page.keyboard.press(key)
    settle(page)


def test_a_newcomer_completes_the_first_lesson_on_a_phone(visit):
    page = visit("/", 390, 844)
    press(page, "New here? Take the first lesson")
    for step, (guess, verdict) in enumerate([(0, "You predicted it"), (0, "Not quite"), (0, "You predicted it")], 1):
        expect(page.get_by_text(f"Step {step} of 3")).to_be_visible()
        if step > 1:  # an option with the focus is shaded, so it waits for Tab
            expect(widget(page, "question").get_by_role("radiogroup")).to_be_focused()
            page.keyboard.press("Tab")
            expect(widget(page, "question").get_by_role("radio").first).to_be_focused()
        by_keyboard(page, widget(page, "question").get_by_role("radio").nth(guess), "Space")
        if step == 3:
            nudge(page, "lesson_control", 20)
            expect(widget(page, "answer")).to_contain_text("readers get all they could")
        by_keyboard(page, widget(page, "reveal").get_by_role("button"), "Enter")
        expect(widget(page, "why")).to_contain_text(verdict)
        expect(widget(page, "next").get_by_role("button")).to_be_focused()
        if step < 3:
            wait_out_double_click(page)
            page.keyboard.press("Enter")
            settle(page)
    expect(widget(page, "finished")).to_be_visible()
    other = visit(page.url)
    expect(widget(other, "why")).to_contain_text("from 57.4% to 94.7%")
    press(other, "Open this in the sandbox")
    expect(other.locator(".gt-figure-value:not(.gt-frame *)").first).to_have_text("94.7%")


def test_presentation_has_large_type_few_controls_and_a_code(visit):
    page = visit()
    by_keyboard(page, widget(page, "frame-presentation").locator("input"), "Space")
    expect(widget(page, "preset")).to_have_count(0)
    assert page.evaluate("parseFloat(getComputedStyle(document.documentElement).fontSize)") > 20
    press(page, "Share")
    expect(widget(page, "frame-share-code").locator("img")).to_be_visible()
    assert widget(page, "frame-share-link").inner_text().strip() == page.url.removesuffix("&present=1")


def step(page, number):
    expect(page.get_by_text(f"Step {number} of")).to_be_visible()
    settle(page)


def test_back_and_forward_go_by_steps_after_a_reload_and_keep_the_scoreboard(visit):
    page = visit("/lessons")
    click_twice(page, "next", 500)
    step(page, 2)
    press(page, "Be a publisher")
    click_twice(page, "offer_0", 500)
    expect(page.get_by_text("Round 2: what do you offer?")).to_be_visible()
    expect(page.locator(".gt-play:visible")).to_have_count(0)
    nudge(page, "randomness", 1)
    wait_out_double_click(page)
    by_keyboard(page, widget(page, "offer_1").get_by_role("button"), "Enter")
    page.reload()
    expect(widget(page, "games").locator("tbody tr")).to_have_count(2)
    settle(page)
    for go, number in ((page.go_back, 2), (page.go_back, 1), (page.go_forward, 2)):
        go()
        step(page, number)
    page.go_forward()
    expect(widget(page, "games").locator("tbody tr")).to_have_count(2)
    expect(page.get_by_text("Round 2: what do you offer?")).to_be_visible()


def test_on_a_slow_connection_and_after_a_lost_one_each_tap_counts_once(browser):
    port, held = free_port(), []

    def connect(route):
        upstream = route.connect_to_server()
        upstream.on_message(lambda message: held.append((route, message)) if held else route.send(message))

    with browser.new_context(viewport={"width": 390, "height": 700}, has_touch=True) as context:
        page = context.new_page()
        page.route_web_socket("**/_stcore/stream", connect)
        tap = widget(page, "next").get_by_role("button").locator("visible=true").tap
        with server_process(port) as (address, _):
            page.goto(f"{address}/lessons?at=6-own-brand.1")
            settle(page)
            held.append(None)  # the phone hears nothing from here on
            for _ in range(2):
                tap()
                page.wait_for_timeout(1500)
            for route, message in held[1:]:
                route.send(message)
            held.clear()
            settle(page)
            step(page, 2)
        page.wait_for_selector("[data-test-connection-state=CONNECTED]", state="detached")
        with server_process(port):
            page.wait_for_selector("[data-test-connection-state=CONNECTED]", timeout=90_000)
            settle(page)
            tap()
            step(page, 3)
            expect(page.get_by_role("heading", level=1)).to_be_in_viewport(ratio=1)


def every_step(visit, width, height, query="", told_by=id):
    """The page at each step of each lesson, with a guess made and the control at its goal; of steps alike, at one."""
    found = ((lesson, n) for lesson in lessons()[0].values() for n in range(len(lesson.steps)))
    distinct = {told_by(own := stage(lesson, n)): ((lesson.key, n), own) for lesson, n in found}
    places, steps = zip(*distinct.values(), strict=True)
    first, *others = (
        Answered(lesson=key, step=n, guess=0, control=own.adjustment.goal)
        for (key, n), own in zip(places, steps, strict=True)
    )
    page = visit(f"/lessons?v={settings.to_token(LessonsView(**dict(first), answered=others))}{query}", width, height)
    for (key, number), own in zip(places, steps, strict=True):
        page.evaluate("url => history.replaceState({}, '', url)", f"?at={key}.{number + 1}{query}")
        page.evaluate("dispatchEvent(new PopStateEvent('popstate', {state: {}}))")  # quicker than a new visit
        expect(page.get_by_role("heading", level=1)).to_have_text(own.step.title)
        page.wait_for_function(SETTLED)
        yield page


def tables(own):
    facts = own.at(own.adjustment.goal)
    return sheet(facts.scenario), *(str(chart) for chart in scene(own, facts)[1:] if isinstance(chart.figure, Table))


def test_on_a_phone_no_lesson_cuts_off_a_column(visit):
    fits = "[...document.querySelectorAll('.gt-scroll')].every(own => own.scrollWidth <= own.clientWidth)"
    for page in every_step(visit, 320, 640, told_by=tables):
        expect(widget(page, "lesson_picture")).to_be_attached()
        for width in (390, 430, 320):
            page.set_viewport_size({"width": width, "height": 640})
            page.wait_for_function(fits, timeout=3000)


def test_on_a_projector_every_question_and_picture_and_the_whole_code_are_on_screen(visit):
    for page in every_step(visit, 1024, 768, "&present=1"):
        expect(widget(page, "frame-presentation").locator("input")).to_be_checked()
        for width, height in ((1280, 720), (1024, 768)):
            page.set_viewport_size({"width": width, "height": height})
            for key in ("question", "lesson_control", "lesson_picture"):
                expect(widget(page, key)).to_be_in_viewport(ratio=0.99, timeout=2000)
    page.set_viewport_size({"width": 1280, "height": 600})
    press(page, "Share")
    expect(widget(page, "frame-share-code").locator("img")).to_be_in_viewport(ratio=1)
    assert widget(page, "frame-share-link").inner_text().strip().endswith("/lessons?at=9-effort.4")


def test_the_sandbox_has_a_way_back_and_after_a_reload_so_has_the_browser(visit):
    ours = preset("backfire", "lottery", 0.3)
    page = visit(links.link("", "lessons", ours, LessonsView(lesson="7-ai-answers", step=1)) + "&present=1")
    for reload in (False, True):
        press(page, "Open this in the sandbox")
        expect(widget(page, "frame-set-aside")).to_contain_text("has replaced the one you had")
        assert in_address(page).answer.share == 0.35
        if reload:
            page.reload()
            settle(page)
            page.go_back()
        else:
            press(page, "Back to the lesson and my market")
        step(page, 2)
        assert in_address(page) == ours
