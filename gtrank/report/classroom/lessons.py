"""A lesson's step made real: its control, its sentences and its right answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from gtrank.analysis.market.outcome import moves, outcome_of
from gtrank.analysis.market.traffic import edit_effects
from gtrank.basics.arrays import Profile
from gtrank.basics.errors import InputError, nearest, quoted
from gtrank.basics.user_text import isolated
from gtrank.content.lesson_files import Lesson, Step
from gtrank.model.documents import choice_names
from gtrank.model.edits import changed
from gtrank.model.measures import EDIT
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import Scenario
from gtrank.report.classroom.lesson_facts import Facts
from gtrank.report.classroom.lesson_templates import Templates
from gtrank.report.drawing import words
from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.markup import Picture
from gtrank.report.drawing.names import publisher_labels
from gtrank.report.market import curves, market_pictures, market_text


@dataclass(frozen=True)
class Dial:
    """A step's control: a slider from 0 to `top`, or a choice among `names`, whose value is a position."""

    label: str
    start: float
    goal: float
    top: float = 1.0
    step: float = 0.01
    names: tuple[str, ...] = ()
    path: tuple[int | str, ...] = ()  # the scenario's key that it sets
    values: tuple[str, ...] = ()  # what each name stands for there
    mover: int | None = None  # or the publisher whose choice it sets

    def holds(self, value: float) -> bool:
        return value in range(len(self.names)) if self.names else 0 <= value <= self.top


@dataclass(frozen=True)
class Stage:
    """A step with its templates filled. `right` is the position of the one option whose condition holds."""

    step: Step
    scenario: Scenario
    arrangement: Profile | None
    dial: Dial
    text: str
    question: str
    options: tuple[str, ...]
    right: int
    task: str
    why: str

    def at(self, value: float) -> Facts:
        return _facts(self.scenario, self.arrangement, self.dial, value)


def _position(names: Sequence[str], name: object, noun: str) -> int:
    if name not in names:
        known = words.listed(map(quoted, names))
        raise InputError(f"The {noun} {quoted(name)} is not one of {known}{nearest(name, names)}.")
    return names.index(name)


def _dial(step: Step, scenario: Scenario, arrangement: Profile | None) -> Dial:
    control, kind = step.control, step.control.kind
    publisher, subject = isolated(control.publisher), isolated(control.topic)
    if kind in ("ranker", "reward"):
        labels = {name: r.label for name, r in RANKERS.items()} if kind == "ranker" else words.REWARDS
        ends = (scenario.ranker.name if kind == "ranker" else scenario.reward, str(control.goal))
        _position(list(labels), control.goal, kind)
        path = ("ranker", "name") if kind == "ranker" else ("reward",)
        return Dial(kind.capitalize(), 0, 1, names=tuple(labels[end] for end in ends), path=path, values=ends)
    if kind == "choice":
        who = _position(scenario.publisher_names, control.publisher, "publisher")
        if arrangement is None:
            raise InputError('A step with a choice control needs an "arrangement".')
        names = choice_names(scenario)[who]
        goal = _position(names, control.goal, "choice")
        return Dial(f"{publisher} offers", arrangement[who], goal, names=tuple(map(isolated, names)), mover=who)
    number = float(control.goal)
    if kind == "randomness":
        return Dial("Randomness", scenario.ranker.randomness, number, path=("ranker", "randomness"))
    if kind == "focus":
        return Dial("Focus", scenario.documents.focus, number, path=("documents", "focus"))
    topic = _position(scenario.topic_names, control.topic, "topic")
    if kind == "demand":
        top, notch = words.round_scale(1.5 * max(number, *(t.demand for t in scenario.topics)))
        start = scenario.topics[topic].demand
        return Dial(f"Demand for {subject}", start, number, top, notch, path=("topics", topic, "demand"))
    who = _position(scenario.publisher_names, control.publisher, "publisher")
    if (quality := scenario.publishers[who].quality) is None:
        raise InputError(f"{quoted(control.publisher)} has a catalogue, and so no quality to control.")
    label = f"Quality of {publisher} on {subject}"
    return Dial(label, quality[topic], number, path=("publishers", who, "quality", topic))


def _facts(scenario: Scenario, arrangement: Profile | None, dial: Dial, value: float) -> Facts:
    if dial.mover is not None and arrangement:
        return Facts(scenario, (*arrangement[: dial.mover], int(value), *arrangement[dial.mover + 1 :]))
    return Facts(changed(scenario, dial.path, dial.values[int(value)] if dial.values else value), arrangement)


@lru_cache(maxsize=128)
def stage(lesson: Lesson, number: int) -> Stage:
    """Raises InputError, naming the step, when a template or a name is wrong or not exactly one option is right."""
    try:
        return _stage(lesson.steps[number], lesson.markets[number])
    except InputError as error:
        raise InputError(f"{where(lesson, number)}: {str(error).rstrip('.')}.") from None


def where(lesson: Lesson, number: int) -> str:
    return f"In step {number + 1} of {isolated(lesson.key + '.toml')}"


def _stage(step: Step, market: Scenario) -> Stage:
    scenario = changed(market.with_ranker(step.ranker, step.randomness), ("reward",), step.reward or market.reward)
    if step.arrangement and len(step.arrangement) != len(scenario.publishers):
        raise InputError(f"The arrangement needs one choice for each of the {len(scenario.publishers)} publishers.")
    pairs = zip(choice_names(scenario), step.arrangement, strict=False)
    arrangement = tuple(_position(names, choice, "choice") for names, choice in pairs) or None
    if step.show == "bands":
        _position(scenario.topic_names, step.topic, "topic")
    dial = _dial(step, scenario, arrangement)
    if step.show == "offers" and dial.mover is None:
        raise InputError('A step that shows "offers" needs a choice control.')
    facts = {
        name: _facts(scenario, arrangement, dial, value) for name, value in (("start", dial.start), ("goal", dial.goal))
    }
    templates = Templates(facts)
    filled, true = templates.filled, [templates.holds(option.when) for option in step.options]
    if sum(true) != 1:
        raise InputError(f"Exactly one option must be right, but the engine finds {sum(true)}.")
    options = tuple(filled(option.text) for option in step.options)
    texts = filled(step.text), filled(step.question), options, true.index(True), filled(step.task), filled(step.why)
    return Stage(step, scenario, arrangement, dial, *texts)


def scene(current: Stage, facts: Facts) -> tuple[str, Chart | Picture]:
    """The sentence and the picture that follow the control."""
    scenario, outcome, show = facts.scenario, facts.outcome, current.step.show
    if show in ("exposure", "bands"):
        picture = market_pictures.exposure_bars(scenario, outcome)
        if show == "bands":
            picture = market_pictures.shapley_bands(
                scenario, outcome.profile, scenario.topic_names.index(current.step.topic)
            )
        return market_text.fairness(scenario, outcome), picture
    if show == "edits":
        effects = edit_effects(scenario, outcome.profile, EDIT)
        return market_text.fragility(scenario, effects, EDIT), market_pictures.edit_bars(scenario, effects)
    if facts.arrangement:
        found = moves(scenario, facts.arrangement)
        sentence = market_text.who_moves(scenario, found)
        if show == "offers" and current.dial.mover is not None:
            who = current.dial.mover
            sentence = (
                f"With {isolated(outcome.choices[who])}, {publisher_labels(scenario)[who]} wins "
                f"{words.whole(outcome.exposure[who])} of all readers, for a payoff of {outcome.payoff[who]:.3f}."
            )
            return sentence, market_pictures.offer_bars(scenario, found[who])
    else:
        sentence = market_text.story(facts.solution, outcome)
    if show == "curve":
        return sentence, curves.against_randomness(facts.curve, ["welfare"], facts.randomness, [outcome.welfare])
    label = "This arrangement" if facts.arrangement else "One moment" if outcome.strategies else "What happens"
    return sentence, market_pictures.beside_the_best(facts.solution, outcome_of(scenario, outcome.profile), label)
