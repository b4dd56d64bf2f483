"""The debrief: one page to print or hand out, with what the class did beside the theory."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted
from gtrank.content.provenance import credit, heading
from gtrank.labs.contest.analysis import MEASURES, analyse
from gtrank.labs.contest.report.sentences import about_competition
from gtrank.report.drawing.chart import Bar, BarRows, Chart, Custom, Span, table
from gtrank.report.drawing.colours import BLUE
from gtrank.report.drawing.markup import render
from gtrank.report.drawing.words import capital, percent
from gtrank.report.market import market_text
from gtrank.report.market.inputs import inputs_table, whole_rules
from gtrank.rooms.records import Display, Record, VoteRound, finished
from gtrank.rooms.report import contest_report, damage, fit_report, topic_report, vote_report
from gtrank.rooms.report.topic_report import Step

_QUESTIONS = (
    "Did you choose what was best for you, or for readers? When were the two the same?",
    "Which role's choice mattered most to readers, and what would have changed it?",
    "Which rule would you set as the platform, and who would object?",
)


@dataclass(frozen=True)
class Section:
    title: str
    paragraphs: list[str]
    pictures: list[Chart] = field(default_factory=list)
    questions: tuple[str, ...] = ()


def _by_round(steps: list[Step]) -> list[Chart]:
    def equilibria(step: Step) -> str:
        if step.worst is None or step.best is None:
            return "none known"
        span = percent(step.worst) + ("" if step.is_unique else f" to {percent(step.best)}")
        notes = {"mixed": step.solution.basis == "mixed", "found": not step.solution.leading.complete}
        return f"{span} ({told})" if (told := ", ".join(note for note, holds in notes.items() if holds)) else span

    def bar(step: Step) -> Bar:
        spans = [Span(0, step.welfare, BLUE), Span(step.welfare, step.solution.optimum, BLUE, hollow=True)]
        known = None if step.worst is None or step.best is None else (step.worst, step.best)
        return Bar(spans, step.shown_welfare, known)

    scale = "From 0 to 100%. Hatched: up to the best possible. The black mark spans the equilibria."
    picture = BarRows([(f"Round {step.round.turn}", [bar(step)]) for step in steps], 0, 1, scale)
    rows = [
        (
            step.round.turn,
            capital("; ".join(step.changes)),
            step.shown_welfare,
            equilibria(step),
            step.shown_optimum,
            "{} of {}".format(*topic_report.best_responders(step.round)),
        )
        for step in steps
    ]
    header = ("Round", "Change of rule", "The class", "Equilibrium", "Best possible", "Chose best")
    return [Chart("Readers' satisfaction by round", picture, {}), table("The figures", header, rows)]


def _mistakes(steps: list[Step]) -> list[Section]:
    """Of the rounds in which students moved: the last in full, and the noise of each."""
    if not (played := [(step, fit_report.fit_of(step)) for step in steps if any(map(any, step.round.result.counts))]):
        return []
    last, pictures = played[-1], list(fit_report.charts(*played[-1]).values())
    if len(played) > 1:
        rows = [(step.round.turn, fit_report.short(found)) for step, found in played]
        pictures.append(table("The noise that fits each round best", ("Round", "Noise, in readers in 100"), rows))
    told = [fit_report.sentence(*last), fit_report.basis(*last)]
    return [Section(f"Mistakes in round {last[0].round.turn}", told, pictures)]


def _topics(record: Record, steps: list[Step]) -> list[Section]:
    first, last = steps[0].round.scenario, steps[-1]
    theory = f"The theory, under the last round's rules: {market_text.story(last.solution, last.solution.worst)}"
    told = [topic_report.summary(last), topic_report.who_moved(last), theory, topic_report.basis(last)]
    pictures = [*_by_round(steps), topic_report.choices(last), topic_report.leaders(record, [s.round for s in steps])]
    market = Chart(isolated(heading(first)) or "Demands and qualities", Custom(inputs_table(first)), {})
    return [
        Section("The topic game", told, pictures, _QUESTIONS),
        *_mistakes(steps),
        Section("The market in round 1", [whole_rules(first), credit(first)], [market]),
    ]


def _contest(record: Record, rounds: contest_report.Contest) -> Section:
    summary = analyse(contest_report.competition(record, rounds)).overall
    rows = [
        (MEASURES[name].label, format(value.mean, MEASURES[name].form), value.span(MEASURES[name].form))
        for name, value in summary.pooled.items()
    ]
    measures = table("Means over all rounds", ("Measure", "Mean", "95% interval, over groups"), rows)
    pictures = [measures, contest_report.winners(record, rounds), topic_report.leaders(record, rounds)]
    told = [about_competition(summary), contest_report.setting_of(rounds)]
    return Section(f"Writing contest: “{rounds[0].setup.query}”", told, pictures)


def _vote(vote: VoteRound, before: VoteRound | None) -> Section:
    told = replace(vote, display=Display(shown=True, answered=True))
    lines = [vote_report.summary(told, before), vote.setup.why]
    return Section(f"Vote: {isolated(vote.setup.question)}", lines, [vote_report.tally(told, before)])


def debrief(record: Record) -> str:
    """It gives every vote's tally and answer. Hidden texts stay hidden, and a ranker that was not revealed, secret.

    It is made to hand out, so players go by their nicknames.
    """
    record = replace(record, room=replace(record.room, typed_names=False))
    room, steps = record.room, topic_report.steps(record.room)
    sections = _topics(record, steps) if steps else []
    contests = (finished(rounds) for rounds in room.contests)
    sections += [_contest(record, rounds) for rounds in contests if rounds and contest_report.groups(rounds[-1])]
    before = {vote: vote_report.earlier(room.votes, vote) for vote in finished(room.votes)}
    # A first vote that was repeated is shown beside the second.
    sections += [_vote(vote, first) for vote, first in before.items() if first or vote not in before.values()]
    if notice := damage.notice(room):
        sections.insert(0, Section("Some of the room's data is damaged", [notice]))
    present = sum(not player.removed for player in record.players.values())
    facts = (
        f"Room {room.code}",
        f"{datetime.fromtimestamp(room.created, UTC):%Y-%m-%d}",
        counted(present, "player"),
        *(["a rehearsal with robot students"] if room.is_rehearsal else []),
    )
    return render("debrief", facts=facts, sections=sections)
