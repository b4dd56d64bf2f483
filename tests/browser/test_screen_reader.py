"""What a screen reader is told. Other tests run axe-core on the pages that they have open."""

from playwright.sync_api import expect

from gtrank.report.explorable import market
from tests.browser.axe import serious_findings
from tests.browser.driver import grab, new_visitor, press, settle, widget
from tests.markets import preset

# Whatever enters a live region, from the page's first moment.
LISTEN = """window.heard = [];
new MutationObserver((records) => {
    for (const { target, addedNodes } of records) {
        if (target.closest?.("[aria-live=polite]")) heard.push(...[...addedNodes].map((node) => node.textContent));
    }
}).observe(document, { subtree: true, childList: true });"""


def heard(page, count):
    page.wait_for_function(f"() => heard.length >= {count}")
    return page.evaluate("heard.splice(0)")


def sentence(page, key):
    return widget(page, key).locator(".gt-sentence").inner_text()


def test_a_changed_result_is_announced_once_when_its_control_comes_to_rest(browser, server):
    with new_visitor(browser) as context:
        page = context.new_page()
        page.add_init_script(LISTEN)
        page.goto(server)
        settle(page)
        at_first, drag = sentence(page, "answer"), grab(page, "randomness")
        drag(0.5)
        expect(widget(page, "answer").locator(".gt-frame")).to_contain_text("85.1%")
        drag(0.2)
        assert serious_findings(page, within="[data-following]") == []  # it also outlasts the wait for rest
        page.mouse.up()
        settle(page)
        assert heard(page, 1) == [sentence(page, "answer")] != [at_first]
        expect(widget(page, "chart_arrangement").get_by_role("heading", level=2)).to_have_count(1)
        expect(page.get_by_role("cell", name="Town Crier 100% of the topic, quality 0.8.")).to_have_count(2)
        expect(page.get_by_role("table", name="Satisfaction against Randomness")).to_have_count(1)
        press(page, "Cost of competition")  # it changes a chart, and not the answer
        assert serious_findings(page) == []

        press(page, "New here? Take the first lesson")
        assert heard(page, 1) == [sentence(page, "story")]
        widget(page, "question").locator("[role=radiogroup] label").first.click()
        settle(page)
        assert heard(page, 1) == [sentence(page, "answer")]
        press(page, "Show me why")
        verdict, scene = heard(page, 2)
        assert (verdict.startswith("You predicted it: She moves to A."), scene) == (True, sentence(page, "answer"))
        assert serious_findings(page) == []
        levels = page.locator(":is(h2, h3, h4, [role=heading]):visible").evaluate_all(
            "all => all.map(h => h.ariaLevel)"
        )
        assert set(levels) == {"2"}
        assert page.evaluate("heard") == []


def test_an_exported_file_has_no_serious_finding_though_axe_would_see_one(browser, tmp_path):
    file = tmp_path / "market.html"
    file.write_text(market.page(market.Shown.plain("market", preset("newsroom")), most=3), encoding="utf-8")
    with new_visitor(browser) as context:
        page = context.new_page()
        page.goto(file.as_uri())
        expect(page.get_by_role("slider")).to_be_enabled()
        page.evaluate("document.querySelector('main').append(document.createElement('button'))")
        assert [finding[:2] for finding in serious_findings(page)] == [("button-name", "<button></button>")]
