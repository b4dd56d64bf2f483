"""Every view of the shared scenario answers its question, on ordinary markets and on the corner cases."""

from typing import get_args

import pytest

from gtrank.files import links
from gtrank.files.market_views import EquilibriaView, ExposureView, LessonsView, MarketView, RobustnessView
from gtrank.files.policy_view import PolicyView
from tests.markets import awkward, large, preset, restless
from tests.parts import texts
from tests.reference import market

TABBED = {"equilibria": EquilibriaView, "exposure": ExposureView, "policy": PolicyView, "lessons": LessonsView}
VIEWS = [("market", MarketView(measure="price_of_anarchy")), ("robustness", RobustnessView(edit=0.2))]
VIEWS += [
    (page, model(view=view))
    for page, model in TABBED.items()
    for view in get_args(model.model_fields["view"].annotation)
]
VIEWS += [("equilibria", EquilibriaView(view="dynamics", rule=rule)) for rule in ("fictitious_play", "no_regret")]
SCENARIOS = {
    "awkward names": awkward,
    "several topics": lambda: preset("unique-information", "shapley"),
    "no pure equilibrium": lambda: preset("endless-chase"),
    "three who never settle": restless,
    "one of each": lambda: market([1], [[0.5]], "softmax", 0.3),
    "nothing on offer": lambda: market([1, 0], [[0, 0], [0, 0]], "lottery", 1),
    "beyond the budget": lambda: large(8, 5, "shapley", documents={"max_topics": 2}),
}


@pytest.fixture(autouse=True)
def small_studies(monkeypatch, coarse_policy):
    monkeypatch.setattr("gtrank.analysis.policy.study.USUAL_MARKETS", 20)


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_view_answers(open_page, name):
    token = links.to_token(SCENARIOS[name]())
    for page, settings in VIEWS:
        app = open_page(page, settings, s=token)
        assert not app.error, (page, settings, app.error[0].value)
        sentence = texts(app)[0].value
        assert sentence.endswith("."), (page, settings)
        assert "nan" not in sentence.split()
        assert "None" not in sentence
