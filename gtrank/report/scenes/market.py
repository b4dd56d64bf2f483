"""The Market and Robustness pages."""

from dataclasses import replace
from typing import cast

from gtrank.analysis.market.change import FEW
from gtrank.analysis.market.learning import averaged
from gtrank.analysis.market.outcome import for_edit
from gtrank.analysis.market.traffic import edit_effects
from gtrank.basics.wording import mid_sentence
from gtrank.model.levers import RANDOMNESS
from gtrank.model.measures import Measure
from gtrank.report.market import accounts, curves, market_pictures, market_text, tactics
from gtrank.report.market.arrangement import beside_the_best
from gtrank.report.market.measures import HEADLINE, Baseline
from gtrank.report.parts import Caption, Marks, Scene, Sentence
from gtrank.report.scenes import common
from gtrank.report.scenes.solved import Solved

ROBUSTNESS: tuple[Measure, ...] = ("robustness", "consistency")


def market(at: Solved, measure: Measure, found: tuple[int, ...]) -> Scene:
    scenario, outcome, single = at.scenario, at.outcome, at.arrangement()
    picture = beside_the_best(at.solution, single, "One moment" if at.stand_in else "What happens", found)
    scene = (
        _of_tactics(at, found) if scenario.tactics else {"answer": Sentence(market_text.story(at.solution, outcome))}
    )
    return scene | {
        "figures": common.figures(at, at.overall, HEADLINE, Baseline.of(at.prp)),
        "lever_figures": accounts.figures(scenario, *at.sample),
        "basis": common.basis(at, has_changes=True),
        "arrangement": replace(picture, title=at.stand_in) if at.stand_in else picture,
        "exposure": market_pictures.exposure_bars(scenario, at.overall or single, found),
        "accounts": accounts.table(scenario, outcome, found) if outcome and accounts.are_telling(scenario) else None,
        "curve": common.on_the_curve(at, [measure], outcome),
    }


def _of_tactics(at: Solved, found: tuple[int, ...]) -> Scene:
    is_all_in_the_picture = not at.stand_in and len(at.scenario.publishers) <= FEW
    return {
        "answer": Sentence(tactics.story(at.solution, at.sample, at.without_tactics)),
        "tactic_use": None if is_all_in_the_picture else tactics.use_bars(at.solution, at.sample, found),
        "effort": tactics.effort_bars(at.scenario, at.sample, found),
    }


def robustness(at: Solved, edit: float, found: tuple[int, ...]) -> Scene:
    scenario, effects = at.scenario, edit_effects(at.scenario, at.arrangement(edit).profile, edit)
    shown = averaged([for_edit(outcome, scenario, edit) for outcome in at.sample])
    against = at.prp.worst and for_edit(at.prp.worst, at.prp.scenario, edit)
    settled = shown if at.outcome else None
    x, y = ([settled.robustness] * 2, [settled.welfare, settled.breadth]) if settled else ([], [])
    answer = market_text.fragility(scenario, effects, edit)
    if at.stand_in:
        moving = "Publishers keep moving, so robustness is an average over their moves. At one moment of many"
        answer = f"{moving if shown else 'In the best arrangement'}, {mid_sentence(answer)}"
    baseline = Baseline(at.prp, against)
    return {
        "answer": Sentence(answer),
        "figures": common.figures(at, shown, (*ROBUSTNESS, "welfare", "breadth"), baseline),
        "basis": common.basis(at, has_changes=True),
        "edits": market_pictures.edit_bars(scenario, effects, found),
        "stand_in": Caption(f"{at.stand_in}.") if at.stand_in else None,
        "curve": common.on_the_curve(at, ROBUSTNESS, settled),
        "trade_off": Marks(x, y, RANDOMNESS.key),
    }


def trade_off(at: Solved, scene: Scene, edit: float) -> Scene:
    """The chart that the marks of `robustness` lie on."""
    now = cast(Marks, scene["trade_off"])
    return {
        "trade_off": curves.trade_off(at.results.curve(at.scenario, edit), now.x, now.y),
        "trade_off_note": Caption(
            "Each mark is one level of randomness: its worst known stable outcome, or else a mixed equilibrium."
        ),
    }
