"""An exported lesson, opened from disk."""

from click.testing import CliRunner
from playwright.sync_api import expect

from gtrank.cli import main
from gtrank.location import app_folder
from tests.browser.axe import serious_findings


def test_an_impatient_student_goes_through_it_on_a_phone_and_in_a_sandboxed_frame(browser, tmp_path):
    lesson = app_folder() / "examples/zufall.toml"
    assert not CliRunner().invoke(main, ["explorable", str(lesson), "-o", f"{tmp_path}/a.html", "--steps=10"]).exit_code
    (tmp_path / "slides.html").write_text('<iframe sandbox="allow-scripts" src="a.html" width="320" height="700">')
    with browser.new_context(viewport={"width": 320, "height": 640}) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto((tmp_path / "a.html").as_uri())
        step = page.locator(".gt-step:visible")

        def button(name):
            return step.get_by_role("button", name=name)

        expect(step).to_contain_text("Schritt 1 von 2")
        assert "47,4" not in step.inner_text()
        step.get_by_label("Sie bleibt bei B").check()
        expect(step.get_by_text("Mit B gewinnt Ada 47,4 von 100 Lesern.")).to_be_visible()
        assert "Antwort" not in step.inner_text()
        button("Zeig mir, warum").dblclick()
        expect(page.locator("main > [role=status]")).to_contain_text("Nicht ganz. Die Antwort: Sie wechselt zu A.")
        expect(step.locator("[data-key=answer]")).to_have_text("Mit A gewinnt Ada 52,6 von 100 Lesern.")
        button("Nächster Schritt").dblclick()
        expect(step.get_by_role("heading", name="Auch der Zweite")).to_be_focused()
        expect(step.get_by_role("slider")).to_have_count(0)
        step.get_by_label("Besser", exact=True).check()
        button("Zeig mir, warum").press("Enter")
        expect(button("Noch einmal vorhersagen")).to_be_focused()
        page.reload()
        expect(step.get_by_text("Richtig vorhergesagt: Besser.")).to_be_visible()
        expect(step.locator(".gt-figure-value")).to_have_text("94,7 %")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert serious_findings(page) == []
        button("Noch einmal vorhersagen").click()
        step.get_by_label("Nicht besser").check()
        expect(step.get_by_role("slider")).to_have_attribute("aria-valuetext", "0,00")
        page.go_back()
        expect(step.get_by_text("Nicht ganz.")).to_be_visible()
        page.goto((tmp_path / "slides.html").as_uri())
        step = page.frames[1].locator(".gt-step:visible")
        button("Nächster Schritt").click()
        expect(step).to_contain_text("Schritt 2 von 2")
        assert errors == []
