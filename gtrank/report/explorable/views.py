"""The market's views as an interactive page lays them out, each with the scenes that the dashboard draws."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gtrank.basics.errors import InputError
from gtrank.files.market_views import EquilibriaView, ExposureView, MarketView, RobustnessView
from gtrank.files.settings import Settings
from gtrank.report.explorable.document import Layout
from gtrank.report.market.mistakes import out_of_reach
from gtrank.report.parts import Scene, Sentence
from gtrank.report.scenes import common, equilibria, exposure, market, mistakes
from gtrank.report.scenes.solved import Solved
from gtrank.solvers.budget import EFFORT
from gtrank.solvers.size import has_logit

SETTINGS: dict[str, type[Settings]] = {
    "market": MarketView,
    "equilibria": EquilibriaView,
    "robustness": RobustnessView,
    "exposure": ExposureView,
}


@dataclass(frozen=True)
class View:
    """`scene` takes the settings of its `page`. `curves` turn its marks into charts, which costs a sweep."""

    page: str
    scene: Callable[[Solved, Any], Scene]
    layout: Layout
    curves: Callable[[Solved, Any, Scene], Scene] = lambda at, settings, scene: {}


def _market(at: Solved, settings: MarketView) -> Scene:
    change = common.change(at)  # a caption only invites edits, which a file cannot take
    return market.market(at, settings.measure, ()) | {"change": change if isinstance(change, Sentence) else None}


def _robustness_curves(at: Solved, settings: RobustnessView, scene: Scene) -> Scene:
    return common.curve(at, scene, market.ROBUSTNESS, settings.edit) | market.trade_off(at, scene, settings.edit)


def _mistakes(at: Solved, settings: EquilibriaView) -> Scene:
    if not has_logit(at.scenario, EFFORT):
        raise InputError(out_of_reach(at.scenario))
    return mistakes.mistakes(mistakes.Erring.at(at, settings.noise))


def _dynamics(at: Solved, settings: EquilibriaView) -> Scene:
    if settings.rule == "replicator":
        return equilibria.populations(at, settings.start)
    return equilibria.dynamics(at, settings.start, settings.rule, settings.seed)


def _attention(at: Solved, settings: ExposureView) -> Scene:
    topic = settings.topic if settings.topic < len(at.scenario.topics) else 0
    return exposure.attention(at, topic, settings.floor, settings.queries, ())


def _beside(left: str, right: str) -> tuple[tuple[str, ...], ...]:
    return tuple(left.split()), tuple(right.split())


_CHANCES = _beside("chances", "tactic_chances")
VIEWS = {
    "market": View(
        "market",
        _market,
        (
            "figures",
            "lever_figures",
            _beside("tactic_use arrangement", "curve curve_caveat effort"),
            "change",
            "basis",
            "exposure",
            "accounts",
        ),
        lambda at, settings, scene: common.curve(at, scene, [settings.measure]),
    ),
    "equilibria": View(
        "equilibria",
        lambda at, settings: equilibria.groups(at, settings.page, ()),
        ("basis", "equilibria", _CHANCES, "matrix"),
    ),
    "moves": View(
        "equilibria",
        lambda at, settings: equilibria.who_moves(at, settings.arrangement, settings.mover, ()),
        (_beside("moves offers", "arrangement_picture"),),
    ),
    "mixed": View("equilibria", lambda at, settings: equilibria.mixed(at), ("basis", "mixed", _CHANCES, "prices")),
    "mistakes": View(
        "equilibria",
        _mistakes,
        ("noise_meaning", "figures", "basis", _beside("along_noise final_choices", "chances tactic_chances")),
    ),
    "dynamics": View(
        "equilibria",
        _dynamics,
        ("basis", "dynamics", "cycle", "account", _beside("first_shares", "second_shares"), "shares_welfare"),
    ),
    "robustness": View(
        "robustness",
        lambda at, settings: market.robustness(at, settings.edit, ()),
        ("figures", "basis", _beside("edits stand_in", "curve curve_caveat"), "trade_off", "trade_off_note"),
        _robustness_curves,
    ),
    "exposure": View(
        "exposure",
        lambda at, settings: exposure.shares(at, settings.arrangement, settings.topic, ()),
        ("figures", "lever_figures", "basis", _beside("exposure", "bands"), "by_topic", "stand_in"),
    ),
    "checks": View("exposure", lambda at, settings: exposure.checks(at), ("checks", "left_out", "basis", "shortfalls")),
    "potential": View(
        "exposure", lambda at, settings: exposure.potential(at, settings.start), ("basis", "potential", "account")
    ),
    "attention": View("exposure", _attention, ("figures", "basis", _beside("unfairness", "attention"))),
}
