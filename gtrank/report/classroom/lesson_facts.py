"""The facts that a lesson's templates can use, all computed by the engine."""

from collections.abc import Iterable
from functools import cached_property, lru_cache, partial

from gtrank.analysis.market.curves import Sweep, overview
from gtrank.analysis.market.outcome import Outcome, is_equilibrium, mixed_outcome, moves, outcome_of, traffic_shares
from gtrank.analysis.market.play import first_instinct
from gtrank.analysis.market.solution import Solution, headline
from gtrank.analysis.market.tactics import effort, use
from gtrank.analysis.market.traffic import traffic
from gtrank.basics.arrays import Profile
from gtrank.basics.errors import InputError
from gtrank.model.documents import choice_names, is_out, topics_of
from gtrank.model.edits import with_tactics
from gtrank.model.identity import Shift
from gtrank.model.measures import EDIT
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import GAIN
from gtrank.solvers.budget import PAGE_EFFORT

_FROM_THE_OUTCOME = ("welfare", "available", "breadth", "robustness", "consistency", "exposure_gap", "profit")

# Every step's templates and every run of its page ask for these again.
_solved = lru_cache(maxsize=64)(partial(headline, effort=PAGE_EFFORT))
_swept = lru_cache(maxsize=16)(overview)


class Facts:
    """A market in a fixed arrangement, or else in its worst equilibrium. docs/lessons.md lists the attributes.

    `earlier` puts the publishers where they were in other facts, as in an A/B test.
    """

    edit = EDIT

    def __init__(self, scenario: Scenario, arrangement: Profile | None = None, earlier: "Facts | None" = None) -> None:
        self.scenario, self.solution = scenario, _solved(scenario)
        self.arrangement = arrangement and _fitted(scenario, arrangement)
        outcome = outcome_of(scenario, self.arrangement) if self.arrangement else self.solution.worst
        if earlier:
            outcome = _carried(earlier.outcome, Shift(earlier.scenario, scenario))
        if outcome is None:
            raise InputError("No equilibrium of the market is known at this setting.")
        self.outcome: Outcome = outcome
        vars(self).update({name: getattr(outcome, name) for name in _FROM_THE_OUTCOME})
        self.randomness, self.focus = scenario.ranker.randomness, scenario.documents.focus
        self.answer, self.attention = scenario.answer.model_dump(), scenario.attention_shares
        self.positions, self.detection = len(scenario.attention), scenario.detection
        self.tactics = {tactic.name: tactic.model_dump(exclude={"name"}) for tactic in scenario.tactics}
        self.is_mixed = bool(outcome.strategies)
        self.optimum, self.count = self.solution.optimum, self.solution.pure.count
        self.price_of_anarchy = self.solution.leading.price_of_anarchy
        self.best_welfare = self.solution.leading.best_welfare
        self.choice, self.payoff = self._by_publisher(outcome.choices), self._by_publisher(outcome.payoff)
        self.clicks, self.credit = self._by_publisher(outcome.clicks), self._by_publisher(outcome.credit)
        self.exposure, self.fair_share = (self._by_publisher(part.tolist()) for part in traffic_shares(outcome))
        self.boost = self._by_publisher(publisher.boost for publisher in scenario.publishers)
        self.quality = self._by_publisher(self._by_topic(publisher.best) for publisher in scenario.publishers)
        self.cost = self._by_publisher(self._by_topic(publisher.costs) for publisher in scenario.publishers)
        chosen = list(enumerate(outcome.profile))
        self.out = [scenario.publisher_names[i] for i, choice in chosen if is_out(scenario, i, choice)]
        covered = (topics_of(scenario, i, choice) for i, choice in chosen)
        self.topics = self._by_publisher([scenario.topic_names[t] for t in topics] for topics in covered)
        self.demand = self._by_topic(topic.demand for topic in scenario.topics)
        self.satisfaction = self._by_topic(outcome.by_topic)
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
    def use(self) -> dict[str, dict[str, float]]:
        found, names = use(self.scenario, self.outcome), self.scenario.publisher_names
        return {tactic: dict(zip(names, chances, strict=True)) for tactic, chances in found.items()}

    @property
    def users(self) -> dict[str, list[str]]:
        return {tactic: [name for name in by if by[name] > GAIN] for tactic, by in self.use.items()}

    @cached_property
    def effort(self) -> dict[str, float]:
        return {kind: sum(amounts) for kind, amounts in effort(self.scenario, self.outcome)._asdict().items()}

    @cached_property
    def is_equilibrium(self) -> bool:
        return is_equilibrium(self.scenario, self.outcome.profile)

    @property
    def solution_without_tactics(self) -> Solution:
        return _solved(with_tactics(self.scenario, ()))

    @property
    def curve(self) -> Sweep:
        return _swept(self.scenario.with_ranker(randomness=0.0))

    @property
    def best_randomness(self) -> float:
        return max(self.curve.points, key=lambda point: round(point.worst_welfare or 0, 9)).randomness

    @property
    def peak_welfare(self) -> float:
        return max(point.worst_welfare or 0 for point in self.curve.points)


def _carried(outcome: Outcome, shift: Shift) -> Outcome:
    """The same choices, or the same chances of them, after a control has changed the rules or what can be chosen."""
    scenario, instinct = shift.new, first_instinct(shift.new)

    def moved(publisher: int, choice: int) -> int:
        return instinct[publisher] if (same := shift.choice(publisher, choice)) is None else same

    if not outcome.strategies:
        return outcome_of(scenario, tuple(moved(i, choice) for i, choice in enumerate(outcome.profile)))
    strategies = [[0.0] * len(names) for names in choice_names(scenario)]
    for i, strategy in enumerate(outcome.strategies):
        for choice in (choice for choice, chance in enumerate(strategy) if chance):
            strategies[i][moved(i, choice)] += strategy[choice]
    return mixed_outcome(scenario, tuple(map(tuple, strategies)))


def _fitted(scenario: Scenario, profile: Profile) -> Profile:
    """A publisher that was out comes in once its cost is 0, since it can no longer stay out."""
    parts = zip(profile, choice_names(scenario), first_instinct(scenario), strict=True)
    return tuple(choice if choice < len(names) else instinct for choice, names, instinct in parts)
