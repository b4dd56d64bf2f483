"""Making a brief quickly, and reading its first page."""

import html
import re
from dataclasses import replace
from unittest.mock import patch

from gtrank.analysis.policy import allowance, assumptions
from gtrank.analysis.policy.assessment import assemble
from gtrank.files.policy_view import PolicyView
from gtrank.report.policy.brief import brief
from tests.markets import asked

_FEW = {"steps": 4, "refinements": 2, "mixed": 2, "settings": 4, "design_steps": 2, "rounds": ((2, 2),), "markets": 2}
_COARSE = {
    size: replace(getattr(allowance, size), has_unrelated=False, **_FEW)
    for size in ("QUICK", "MEDIUM", "LARGE", "HUGE", "GAMING")
}


def coarse_brief(scenario, question, **settings):
    """For tests of its words and layout, and not of its figures."""
    with patch.multiple(allowance, **_COARSE), patch.object(assumptions, "_EFFORT", 0.01):
        return brief(assemble(asked(scenario, question, **settings), 0.03), PolicyView())


def page_one(page):
    section = str(page)[page.index("<section") : page.index("</section>")]
    return html.unescape(re.sub(r"<[^>]*>", "", section.replace("<td", " <td")))
