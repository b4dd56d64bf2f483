from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import gtrank
from gtrank.content.glossary import tip
from gtrank.files import links
from tests.browser.axe import serious_findings
from tests.browser.driver import settle, widget
from tests.markets import awkward

SVG = "{http://www.w3.org/2000/svg}"


def saved(page, key):
    with page.expect_download() as download:
        widget(page, f"chart_{key}").get_by_text("Figure as SVG").click()
    assert download.value.suggested_filename == f"{key}.svg"
    drawing = ElementTree.parse(download.value.path()).getroot()
    assert drawing.findtext(f"{SVG}desc") == f"gtrank {gtrank.__version__}"
    assert not {part.tag for part in drawing.iter()} & {f"{SVG}foreignObject", f"{SVG}script"}
    return drawing


def help_shown(mark):
    return mark.evaluate("mark => getComputedStyle(mark, '::after').content.replace(/^none$/, '')")


def test_charts_and_pictures_download_as_plain_svg(visit):
    page = visit(f"/?s={links.to_token(awkward())}")
    curve = saved(page, "curve")
    assert {"Randomness", "Satisfaction", "100%"} <= {text.text for text in curve.iter(f"{SVG}text")}
    assert max(len(path.get("d").split()) for path in curve.iter(f"{SVG}path") if path.get("fill") == "none") == 2 * 101
    assert "<script>t</script>" in "".join(saved(page, "arrangement").itertext())
    solid = [box for box in saved(page, "exposure").iter(f"{SVG}rect") if float(box.get("height")) > 5]
    widths = [max(float(box.get("width")) for box in solid if box.get("fill") == own) for own in ("#2f83c4", "#e69f00")]
    exposure = gtrank.solve(awkward()).outcome.exposure
    assert widths[0] / widths[1] == pytest.approx(exposure[0] / exposure[1], rel=0.02)
    page.get_by_role("link", name="Robustness").click()
    page.wait_for_selector(".js-plotly-plot .trace")
    settle(page)
    expect(widget(page, "chart_trade_off").get_by_role("table")).to_contain_text("Readers covered (breadth)")
    expect(widget(page, "chart_trade_off").get_by_role("img")).to_have_count(0)
    assert serious_findings(page) == []
    assert "Readers covered (breadth)" in [text.text for text in saved(page, "trade_off").iter(f"{SVG}text")]


def test_a_key_figures_help_opens_by_pointer_touch_and_keyboard(visit):
    page = visit(width=390, has_touch=True)
    first, second = page.locator(".gt-help").all()[:2]
    assert not help_shown(first)
    first.hover()
    assert tip("welfare") in help_shown(first)
    page.mouse.move(0, 0)
    first.tap()
    assert help_shown(first)
    page.mouse.move(0, 0)
    page.keyboard.press("Tab")
    assert (help_shown(first), tip("price_of_anarchy") in help_shown(second)) == ("", True)
