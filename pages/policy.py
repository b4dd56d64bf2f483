"""Policy: from a spreadsheet to a brief that can be defended."""

from gtrank.files.market_views import PolicyView
from gtrank.ui import shell
from gtrank.ui.market import method, open_market
from gtrank.ui.policy import briefing, comparing, designing, mapping, own_market, studying

VIEWS = {
    "market": ("Your market", own_market.view),
    "compare": ("Compare", comparing.view),
    "design": ("Design the ranker", designing.view),
    "map": ("Map", mapping.view),
    "study": ("Does it hold up?", studying.view),
    "brief": ("The brief", briefing.view),
}

form = shell.open_page("policy", PolicyView)
market = open_market("Should this platform randomise its rankings?")
form.views({key: name for key, (name, _) in VIEWS.items()})
VIEWS[form.value.view][1](market, form)
method("prp", "equilibrium", "welfare", "price_of_anarchy", "breadth", "consistency", "exposure_gap", "uncertainty")
