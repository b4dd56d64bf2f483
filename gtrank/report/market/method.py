"""What each of the market's pages asks, and the terms that say how it is answered."""

from collections.abc import Sequence

from gtrank.content.glossary import Term, term
from gtrank.model.scenario import Scenario

SOURCE = "The game follows Tennenholtz and Kurland, “Rethinking Search Engines and Recommendation Systems”."
QUESTIONS = {
    "market": "What do readers get once publishers adapt to the ranker?",
    "equilibria": "Where do publishers settle?",
    "robustness": "How much traffic can one small edit move?",
    "exposure": "Does each publisher get its fair share of traffic?",
}
TERMS = {
    "market": "equilibrium reward welfare optimum price_of_anarchy robustness exposure_gap",
    "equilibria": "equilibrium reward idle mixed floor noise dynamics",
    "robustness": "robustness consistency breadth idle",
    "exposure": "exposure shapley_value exposure_gap requirements potential dynamics attention quality_floor",
}


def terms(keys: Sequence[str], scenarios: Sequence[Scenario]) -> list[Term]:
    """Those of the rules that are on in any of the scenarios, and then those of `keys`."""
    on = (key for scenario in scenarios for key in _rules_on(scenario))
    return [term(key) for key in dict.fromkeys((*on, *keys, "basis"))]


def _rules_on(scenario: Scenario) -> list[str]:
    return [
        scenario.ranker.name,
        *(["positions"] if len(scenario.attention) > 1 else []),
        *(["boost"] if scenario.has_boosts else []),
        *(["share", "fidelity", "credit"] if scenario.answer.share else []),
        *(["cost"] if scenario.has_costs else []),
        *(["tactics", "effort"] if scenario.tactics else []),
        *(["detection"] if scenario.has_appeal else []),
    ]
