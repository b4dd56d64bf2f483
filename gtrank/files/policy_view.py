"""The settings of the Policy page, as its links hold them."""

from collections.abc import Callable
from typing import Annotated, Literal, Self

from pydantic import Field

from gtrank.analysis.market.compare import rules_key
from gtrank.analysis.policy.assessment import Inquiry
from gtrank.analysis.policy.axes import axes
from gtrank.analysis.policy.before import Before
from gtrank.analysis.policy.design import Minimums
from gtrank.analysis.policy.questions import QUESTIONS, Question, QuestionKey, most_boosted
from gtrank.analysis.policy.study import UNCERTAINTY
from gtrank.files.market_views import Position, Positions, Seed, mark
from gtrank.model.edits import inputs
from gtrank.model.identity import Shift
from gtrank.model.levers import boost, levers
from gtrank.model.measures import Measure
from gtrank.model.scenario import Ranking, Scenario

AxisKey = Annotated[str, Field(max_length=20)]
MOST_MOVED = 6


class PolicyView(Positions):
    """With no `question` chosen, it is whether to randomise; `baseline` is then Before's ranker.

    Where `favoured`, `axis` or `moved` is unset, or names what is gone, the question decides. The map runs `up` a
    lever, or else along the input `varied`.
    """

    view: Literal["question", "market", "compare", "curve", "design", "map", "study", "brief", "hunt"] = "question"
    question: QuestionKey | None = None
    favoured: Position | None = None
    baseline: Ranking = Ranking()
    before: Before = Before()
    axis: AxisKey = ""
    moved: Annotated[tuple[AxisKey, ...], Field(max_length=MOST_MOVED)] | None = None
    consistency: float = Field(0.0, ge=0, le=1)
    robustness: float = Field(0.0, ge=0, le=1)
    fairness: float = Field(0.0, ge=0, le=1)
    may_close_more: bool = False
    against: Literal["consistency", "robustness", "fairness"] = "consistency"
    measure: Measure = "welfare"
    up: AxisKey = ""
    varied: Position = 0
    uncertainty: float = Field(UNCERTAINTY, ge=0.01, le=0.5)
    seed: Seed = 0
    hunt_publishers: int = Field(2, ge=2, le=5)
    hunt_topics: int = Field(2, ge=2, le=5)

    @property
    def asked(self) -> Question:
        return QUESTIONS[self.question or "randomise"]

    def inquiry(self, after: Scenario) -> Inquiry:
        question, known = self.asked, axes(after)
        is_there = self.favoured is not None and self.favoured < len(after.publishers)
        favoured = self.favoured or 0 if is_there else most_boosted(after)
        start = Before(ranker=self.baseline) if question.lever == "ranker" else question.without(after, favoured)
        moved = tuple(axis for key, axis in known.items() if key in (self.moved or ()))
        return Inquiry(
            question,
            favoured,
            self.before.over(start).on(after),
            after,
            known.get(self.axis) or question.axis(favoured),
            moved or question.movable(favoured),
            Minimums(self.consistency, self.robustness, self.fairness),
            self.uncertainty,
            self.seed,
            self.may_close_more,
        )

    def holding(self, before: Scenario, after: Scenario) -> Self:
        """These settings, with whatever more it takes for Before to have the rules of `before`."""
        held = Before.between(self.inquiry(after).before, before).over(self.before)
        return self.model_copy(update={"before": held})

    def is_vacuous(self, after: Scenario) -> bool:
        """Whether Before would have the same rules."""
        return rules_key(self.inquiry(after).before) == rules_key(after)

    def asking(self, question: QuestionKey) -> Self:
        """A new question keeps the minimums, the uncertainty and the seed."""
        kept = self.model_dump(include={"consistency", "robustness", "fairness", "uncertainty", "seed"})
        return type(self)(question=question, view="compare", **kept)

    def for_another_market(self) -> Self:
        """Without what names a publisher or an input by its position, so that the question decides those anew."""
        return self.model_copy(update={"favoured": None, "varied": 0} | self._axes(_unless_a_boost))

    def asked_of_table(self, table: Scenario, old: Scenario) -> tuple[Scenario, Self]:
        """After and the settings, once a bare table with its own boosts replaces `old`, for which these were made.

        The favoured publisher stays so by name, with its boost, unless the table boosts only others.
        """
        view, favoured = self.for_another_market(), most_boosted(table)
        if self.asked.lever != "boost":
            return (self.asked.trial(table, favoured) if view.is_vacuous(table) else table), view
        last = old.publishers[self.inquiry(old).favoured]
        if last.name in table.publisher_names:
            namesake = table.publisher_names.index(last.name)
            if not table.has_boosts:
                table, favoured = boost(namesake).apply(table, last.boost), namesake
            elif table.publishers[namesake].boost:
                favoured = namesake
        return self.asked.asked_of(table, favoured), view.model_copy(update={"favoured": favoured})

    def following(self, shift: Shift) -> Self:
        if _is_another_market(shift):
            return self.for_another_market()
        # A renaming moves no position, but Before holds names.
        moved = super().following(shift).model_copy(update={"before": self.before.following(shift)})
        if self.favoured is not None and _has_passed_on_its_boost(shift, self.favoured):
            return moved.model_copy(update={"favoured": None})
        return moved

    def _axes(self, key: Callable[[str], str]) -> dict[str, object]:
        """Each lever under its new `key`, which is empty for one that is gone."""
        moved = self.moved and tuple(filter(None, map(key, self.moved)))
        return {"axis": key(self.axis), "up": key(self.up), "moved": moved}

    def _moved(self, shift: Shift) -> dict[str, object]:
        def key(old: str) -> str:
            if (lever := levers(shift.old).get(old)) is None:
                return old
            return now.key if (now := lever.following(shift)) else ""

        paths = [shift.path(entry.path) for entry in inputs(shift.old)[self.varied : self.varied + 1]]
        return {
            "varied": next((place for place, entry in enumerate(inputs(shift.new)) if entry.path in paths), 0),
            "favoured": None if self.favoured is None else shift.publisher(self.favoured),
            **self._axes(key),
        }


def _unless_a_boost(key: str) -> str:
    return "" if key.startswith("boost") else key


def _is_another_market(shift: Shift) -> bool:
    """Whether several names and some numbers were replaced. `Shift` takes that for renaming, in lists of one length."""
    old, new = shift.old, shift.new
    lists = (old.publisher_names, new.publisher_names), (old.topic_names, new.topic_names)
    replaced = sum(min(len({*was} - {*now}), len({*now} - {*was})) for was, now in lists)
    return replaced > 1 and mark(old) != mark(new)


def _has_passed_on_its_boost(shift: Shift, publisher: int) -> bool:
    """Whether it lost its boost just as another gained one, as when Undo takes back a file or a choice of publisher."""
    changes = {
        i: (bool(boost(i).value(shift.old)), bool(boost(now).value(shift.new)))
        for i in range(len(shift.old.publishers))
        if (now := shift.publisher(i)) is not None
    }
    return changes.get(publisher) == (True, False) and (False, True) in changes.values()
