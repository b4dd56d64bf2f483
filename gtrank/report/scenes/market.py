"""The Market and Robustness pages."""

from dataclasses import replace

from gtrank.analysis.market.outcome import replayed
from gtrank.analysis.market.traffic import edit_effects
from gtrank.basics.wording import mid_sentence
from gtrank.model.levers import RANDOMNESS
from gtrank.model.measures import Measure
from gtrank.report.market import accounts, market_pictures, market_text
from gtrank.report.market.arrangement import beside_the_best
from gtrank.report.market.measures import HEADLINE, Baseline
from gtrank.report.parts import Caption, Marks, Scene, Sentence
from gtrank.report.scenes import common
from gtrank.report.scenes.solved import Solved

ROBUSTNESS: tuple[Measure, ...] = ("robustness", "consistency")


def market(at: Solved, measure: Measure, found: tuple[int, ...]) -> Scene:
    scenario, outcome, single = at.scenario, at.outcome, at.arrangement()
    picture = beside_the_best(at.solution, single, "One moment" if at.stand_in else "What happens", found)
    return {
        "answer": Sentence(market_text.story(at.solution, outcome)),
        "figures": common.key_figures(at.solution, outcome, HEADLINE, Baseline.of(at.prp)),
        "lever_figures": accounts.figures(scenario, outcome) if outcome else [],
        "basis": common.basis(at, has_changes=True),
        "arrangement": replace(picture, title=at.stand_in) if at.stand_in else picture,
        "exposure": market_pictures.exposure_bars(scenario, outcome or single, found),
        "accounts": accounts.table(scenario, outcome, found) if outcome and accounts.are_telling(scenario) else None,
        "curve": common.on_the_curve(at, [measure], outcome),
    }


def robustness(at: Solved, edit: float, found: tuple[int, ...]) -> Scene:
    scenario, effects = at.scenario, edit_effects(at.scenario, at.arrangement(edit).profile, edit)
    shown, against = (
        replayed(outcome, under, edit) if outcome else None
        for outcome, under in ((at.outcome, scenario), (at.prp.worst, at.prp.scenario))
    )
    x, y = ([shown.robustness] * 2, [shown.welfare, shown.breadth]) if shown else ([], [])
    answer = market_text.fragility(scenario, effects, edit)
    if at.stand_in:
        averaged = "Publishers keep moving, so robustness is an average over their moves. At one moment of many"
        answer = f"{averaged if at.outcome else 'In the best arrangement'}, {mid_sentence(answer)}"
    baseline = Baseline(at.prp, against)
    return {
        "answer": Sentence(answer),
        "figures": common.key_figures(at.solution, shown, (*ROBUSTNESS, "welfare", "breadth"), baseline),
        "basis": common.basis(at, has_changes=True),
        "edits": market_pictures.edit_bars(scenario, effects, found),
        "stand_in": Caption(f"{at.stand_in}.") if at.stand_in else None,
        "curve": common.on_the_curve(at, ROBUSTNESS, shown),
        "trade_off": Marks(x, y, RANDOMNESS.key),
    }
