"""Policy: from a question and a spreadsheet to a brief that can be defended."""

from gtrank.files.policy_view import PolicyView
from gtrank.ui import shell
from gtrank.ui.market import method
from gtrank.ui.policy import asking, briefing, comparing, designing, mapping, own_market, studying, tipping, worst_case
from gtrank.ui.policy.page import open_policy

VIEWS = {
    "market": ("Your market", own_market.view),
    "compare": ("Compare", comparing.view),
    "curve": ("Tipping points", tipping.view),
    "map": ("Map", mapping.view),
    "study": ("Does it hold up?", studying.view),
    "hunt": ("How bad can this rule get?", worst_case.view),
    "design": ("Advice", designing.view),
    "brief": ("The brief", briefing.view),
}

form = shell.open_page("policy", PolicyView)
if form.value.view == "question":
    asking.view(form)
else:
    page = open_policy(form)
    form.views({"question": "Another question"} | {key: name for key, (name, _) in VIEWS.items()})
    VIEWS[form.value.view][1](page)
    method(
        "prp",
        "reward",
        "equilibrium",
        "welfare",
        "ab_test",
        "tipping_point",
        "price_of_anarchy",
        "consistency",
        "exposure_gap",
        "tactics",
        "detection",
        "effort",
        "noise",
        "uncertainty",
        "minimums",
    )
