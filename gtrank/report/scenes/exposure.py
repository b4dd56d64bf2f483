"""The views of the Exposure page."""

from functools import partial

from gtrank.analysis.market import play
from gtrank.analysis.market.axioms import Audit
from gtrank.analysis.market.outcome import Outcome, is_profile, outcome_of
from gtrank.analysis.market.traffic import Rota, rota, traffic
from gtrank.basics.arrays import Profile
from gtrank.basics.errors import InputError
from gtrank.content.glossary import term, tip
from gtrank.model.rankers import RANKERS
from gtrank.model.tolerances import TIE
from gtrank.report.drawing.names import topic_labels
from gtrank.report.drawing.words import difference, percent, signed
from gtrank.report.market import accounts, dynamics, fairness, market_pictures, market_text
from gtrank.report.market.measures import Baseline
from gtrank.report.parts import Basis, Caption, Figure, Scene, Sentence
from gtrank.report.scenes import common
from gtrank.report.scenes.solved import Solved


def own_arrangement(at: Solved, wanted: Profile) -> Outcome | None:
    """The visitor's own, when it fits and differs from what happens."""
    is_own = is_profile(at.scenario, wanted) and wanted != at.arrangement().profile
    return outcome_of(at.scenario, wanted) if is_own else None


def shares(at: Solved, wanted: Profile, topic: int, found: tuple[int, ...]) -> Scene:
    scenario, arranged = at.scenario, own_arrangement(at, wanted)
    single = arranged or at.arrangement()
    overall = arranged or at.overall or single
    figures = partial(common.key_figures, at.solution) if arranged else partial(common.figures, at)
    aside = f"The bands and the table are for one arrangement. {at.stand_in}."
    return {
        "answer": Sentence(("In your arrangement: " if arranged else "") + market_text.fairness(scenario, overall)),
        "figures": figures(overall, ("exposure_gap", "welfare"), Baseline.of(at.prp)),
        "lever_figures": accounts.figures(scenario, *(at.sample if at.sample and not arranged else [single])),
        "basis": None if arranged else common.basis(at, has_changes=True),
        "exposure": market_pictures.exposure_bars(scenario, overall, found),
        "bands": market_pictures.shapley_bands(scenario, single.profile, topic if topic < len(scenario.topics) else 0),
        "by_topic": market_pictures.exposure_by_topic(scenario, single.profile, found),
        "stand_in": Caption(aside) if at.stand_in and not arranged else None,
    }


def _audits(at: Solved) -> tuple[list[Audit], list[str]]:
    """Those of the rankers that work on this market, and why any other does not."""
    found, faults = [], []
    for name in RANKERS:
        try:
            found.append(at.results.audited(at.scenario.with_ranker(name)))
        except InputError as error:
            if not found:  # what fails under the PRP is the market's fault
                raise
            faults.append(f"{error} It is left out.")
    return found, faults


def checks(at: Solved) -> Scene:
    found, faults = _audits(at)
    basis = Basis("exact", "Every combination of pages on every topic was checked, under your other rules.")
    if any(None in audit.holds.values() for audit in found):
        basis = Basis("bound", "This market is too large to check in full. A question mark means no failure was found.")
    return {
        "answer": Sentence(fairness.verdict(found)),
        "checks": fairness.checklist(found),
        "shortfalls": fairness.shortfalls(found, at.scenario.ranker.name),
        "left_out": Caption(" ".join(faults)) if faults else None,
        "basis": basis,
    }


def potential(at: Solved, start: Profile) -> Scene:
    fair = play.with_potential(at.scenario)
    start = start if is_profile(fair, start) else play.first_instinct(fair)
    run = at.results.played(fair, start, "best_response")
    return {
        "answer": Sentence(fairness.settling(run)),
        "basis": Basis("exact", tip("potential")),
        "potential": dynamics.potential_chart(run),
        "account": dynamics.account(run, has_potential=True),
    }


def _rotas(at: Solved, topic: int, floor: float, queries: int) -> tuple[Rota, Rota] | None:
    """Taking turns, and always the best first. None when no page covers the topic."""
    relevance = traffic(at.scenario, at.arrangement().profile).relevance[:, topic].tolist()
    return (rota(relevance, floor, queries), rota(relevance, 1.0, queries)) if max(relevance) > TIE else None


def attention(at: Solved, topic: int, floor: float, queries: int, found: tuple[int, ...]) -> Scene:
    name = topic_labels(at.scenario)[topic]
    if (both := _rotas(at, topic, floor, queries)) is None:
        empty = f"No page covers {name} in this arrangement, so there is no attention to share. Try another topic."
        return {"answer": Sentence(empty), **dict.fromkeys(("figures", "basis", "unfairness", "attention"))}
    turns, leaders = both
    figures = (
        (term("consistency").name, tip("consistency"), turns.consistency, leaders.consistency),
        ("Quality shown, against the best page", tip("quality_floor"), turns.quality, leaders.quality),
    )
    return {
        "answer": Sentence(fairness.turn_taking(name, turns, leaders)),
        "figures": [
            Figure(label, percent(a), hint, f"{signed(difference(b, a))} from best result first")
            for label, hint, a, b in figures
        ],
        "basis": Basis("exact", f"{tip('attention')} {fairness.rota_scope(at.scenario)}"),
        "unfairness": fairness.unfairness_chart(turns, leaders),
        "attention": fairness.attention_bars(at.scenario, turns, found),
    }
