"""The facts that a lesson's templates can use, all computed by the engine."""

from collections.abc import Iterable
from functools import cached_property, lru_cache, partial

from gtrank.analysis.market.curves import Sweep, overview
from gtrank.analysis.market.outcome import Outcome, is_equilibrium, moves, outcome_of, traffic_shares
from gtrank.analysis.market.solution import headline
from gtrank.analysis.market.traffic import traffic
from gtrank.basics.arrays import Profile
from gtrank.basics.errors import InputError
from gtrank.model.documents import choice_names
from gtrank.model.measures import EDIT
from gtrank.model.scenario import Scenario
from gtrank.solvers.budget import PAGE_EFFORT

_FROM_THE_OUTCOME = ("welfare", "available", "breadth", "robustness", "consistency", "exposure_gap")

# Every step's templates and every run of its page ask for these again.
_solved = lru_cache(maxsize=64)(partial(headline, effort=PAGE_EFFORT))
_swept = lru_cache(maxsize=16)(overview)


class Facts:
    """A market in a fixed arrangement, or else in its worst equilibrium. docs/lessons.md lists the attributes."""

    edit = EDIT

    def __init__(self, scenario: Scenario, arrangement: Profile | None = None) -> None:
        self.scenario, self.arrangement = scenario, arrangement
        self.solution = _solved(scenario)
        outcome = outcome_of(scenario, arrangement) if arrangement else self.solution.worst
        if outcome is None or not (arrangement or self.solution.leading.complete):
            raise InputError("This market's worst equilibrium is not known for certain; use a smaller one in a lesson.")
        self.outcome: Outcome = outcome
        vars(self).update({name: getattr(outcome, name) for name in _FROM_THE_OUTCOME})
        self.randomness, self.focus = scenario.ranker.randomness, scenario.documents.focus
        self.optimum, self.count = self.solution.optimum, self.solution.pure.count
        self.price_of_anarchy = self.solution.leading.price_of_anarchy
        self.best_welfare = self.solution.leading.best_welfare
        self.choice = self._by_publisher(outcome.choices)
        self.payoff = self._by_publisher(outcome.payoff)
        self.exposure, self.fair_share = (self._by_publisher(own.tolist()) for own in traffic_shares(outcome))
        self.quality = self._by_publisher(self._by_topic(publisher.best) for publisher in scenario.publishers)
        self.demand = self._by_topic(topic.demand for topic in scenario.topics)
        flow = traffic(scenario, outcome.profile)
        self.readers = self._by_topic(flow.demand.tolist())
        self.relevance, self.shown, self.shapley = (
            self._by_publisher(map(self._by_topic, rows.tolist()))
            for rows in (flow.relevance, flow.shares, flow.fair_shares)
        )

    def _by_publisher(self, values: Iterable[object]) -> dict[str, object]:
        return dict(zip(self.scenario.publisher_names, values, strict=True))

    def _by_topic(self, values: Iterable[object]) -> dict[str, object]:
        return dict(zip(self.scenario.topic_names, values, strict=True))

    @cached_property
    def offers(self) -> dict[str, object]:
        pairs = zip(choice_names(self.scenario), moves(self.scenario, self.outcome.profile), strict=True)
        return self._by_publisher(
            {names[choice]: offer for choice, offer in move.offers.items()} for names, move in pairs
        )

    @cached_property
    def is_equilibrium(self) -> bool:
        return is_equilibrium(self.scenario, self.outcome.profile)

    @property
    def curve(self) -> Sweep:
        return _swept(self.scenario.with_ranker(randomness=0.0))

    @property
    def best_randomness(self) -> float:
        return max(self.curve.points, key=lambda point: round(point.worst_welfare or 0, 9)).randomness

    @property
    def peak_welfare(self) -> float:
        return max(point.worst_welfare or 0 for point in self.curve.points)
