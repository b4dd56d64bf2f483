"""The picture of who writes what and who gets the readers, topic by topic."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from gtrank.analysis.market.change import FEW
from gtrank.analysis.market.outcome import NOTICEABLE, Outcome
from gtrank.analysis.market.solution import Solution
from gtrank.analysis.market.traffic import Traffic, traffic
from gtrank.basics.arrays import Profile
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import listed
from gtrank.files.csv_export import by_column
from gtrank.model.documents import is_out, tactics_of
from gtrank.model.levers import DETECTION, without_boosts
from gtrank.model.scenario import AS_USUAL, Scenario
from gtrank.model.tolerances import TIE
from gtrank.report.drawing.chart import Bar, BarRows, Chart, Custom, Span
from gtrank.report.drawing.colours import GREY, colour
from gtrank.report.drawing.markup import render
from gtrank.report.drawing.names import publisher_labels
from gtrank.report.drawing.words import at_least, difference, number, percent, whole
from gtrank.report.market import choices

_NAMED_OF_MANY = 3  # pages under a topic of a large market
_TOPICS_OF_MANY = 5


@dataclass(frozen=True)
class _Page:
    """`share` is its clicks, and `score` what the ranker sees. `tactic` is a name, and empty for a page as usual."""

    publisher: int
    relevance: float
    share: float
    score: float
    appeal: float
    tactic: str

    @property
    def looks(self) -> float:
        """How high its false appeal takes it in the picture."""
        return min(1.0, self.relevance + max(self.appeal, 0))


@dataclass(frozen=True)
class _Topic:
    """`answer` is what the platform's answer is worth, and `note` says how appeal misleads the ranker."""

    pages: list[_Page]
    named: list[_Page]
    answer: float
    note: str


@dataclass(frozen=True)
class _Side:
    title: str
    flow: Traffic
    answered: float
    notes: list[str]
    topics: list[_Topic]

    @property
    def welfare(self) -> float:
        return self.flow.welfare


def _misled(pages: Sequence[_Page], names: Sequence[str]) -> str:
    """Why the ranker prefers a worse page, or else what it sees in a leader with appeal."""
    if not pages:
        return ""
    first, best = max(pages, key=lambda page: round(page.score, 9)), max(pages, key=lambda page: page.relevance)

    def seen(page: _Page) -> str:
        looks = f" (ranked as {number(page.score, 3)})" if abs(page.score - page.relevance) > TIE else ""
        return f"{names[page.publisher]}'s {number(page.relevance, 3)}{looks}"

    if best.relevance > first.relevance + TIE and (first.appeal > TIE or best.appeal < -TIE):
        return f"Quality: {seen(first)} {'beats' if first.score > best.score + TIE else 'ties with'} {seen(best)}"
    return f"Quality: {seen(first)} leads" if first.appeal > TIE else ""


def _side(title: str, scenario: Scenario, profile: Profile, found: Collection[int]) -> _Side:
    flow, topics, is_large = traffic(scenario, profile), [], len(profile) > FEW
    names = publisher_labels(scenario)
    used = [tactics_of(scenario, i, choice) if scenario.tactics else {} for i, choice in enumerate(profile)]
    for t, column in enumerate(np.array([flow.relevance, flow.clicks, flow.scores, flow.appeal]).T.tolist()):
        pages = [
            _Page(i, relevance, clicks, score, appeal, used[i][t].name if t in used[i] else "")
            for i, (relevance, clicks, score, appeal) in enumerate(column)
            if relevance > TIE
        ]
        pages.sort(key=lambda page: (-round(page.share, 9), -page.relevance))
        named = [page for k, page in enumerate(pages) if k < _NAMED_OF_MANY or page.publisher in found or not is_large]
        answer = scenario.answer.fidelity * float(flow.relevance[:, t].max())
        topics.append(_Topic(pages, named, answer, _misled(pages, names)))
    out = [i for i, choice in enumerate(profile) if is_out(scenario, i, choice)]
    # The blocks show the topics of a page, but not an item's name, nor a page that is worthless.
    has_names = scenario.kind == "catalogue" or (scenario.kind != "single" and not choices.has_long_pages(scenario))
    offers = [
        f"{names[i]}: {choices.page(scenario, i, choice)}"
        for i, choice in enumerate(profile)
        if i not in out and (i in found if is_large else has_names or flow.relevance[i].max() <= TIE)
    ]
    absent = listed((names[i] for i in sorted(out, key=lambda i: i not in found)), 4)
    notes = ["; ".join(offers), absent and f"Staying out: {absent}"]
    return _Side(title, flow, scenario.answer.share, [*filter(None, notes)], topics)


def _bar(side: _Side, place: int, names: Sequence[str]) -> Bar:
    """One side's blocks on one topic, for the SVG file."""
    topic = side.topics[place]
    spans = [Span(0, side.answered if topic.answer else 0, GREY, True, topic.answer)]
    for page in topic.pages:
        block = spans[-1].end, spans[-1].end + page.share, colour(page.publisher)
        spans += [Span(*block, True, page.looks)] if page.looks > page.relevance else []
        spans.append(Span(*block, height=page.relevance))
    pages = ", ".join(
        f"{isolated(names[page.publisher])} {whole(page.share)}" + (page.tactic and f" ({isolated(page.tactic)})")
        for page in topic.named
    )
    return Bar(spans, f"{side.title}: {pages or 'no page'}" + (topic.note and f". {topic.note}"))


def arrangements(title: str, *sides: tuple[str, Scenario, Profile], found: Collection[int] = ()) -> Chart:
    """Arrangements of one market side by side. Of many topics, those on which the sides differ most come first."""
    drawn, scenario = [_side(*side, found) for side in sides], sides[0][1]
    demand, names = drawn[0].flow.demand, scenario.publisher_names
    topics = list(zip(scenario.topic_names, demand.tolist(), strict=True))
    has_answers, has_tactics = any(side.answered for side in drawn), any(rules.tactics for _, rules, _ in sides)
    has_appeal = any(side.flow.appeal.max() > TIE for side in drawn)
    rows = [
        (side.title, topic, demand, names[page.publisher], page.relevance, page.share)
        + ((float(side.flow.shares[page.publisher, t]) - page.share,) if has_answers else ())
        + ((page.tactic or AS_USUAL.name, page.score) if has_tactics else ())
        for side in drawn
        for t, (topic, demand) in enumerate(topics)
        for page in side.topics[t].pages
    ]
    header = ["Arrangement", "Topic", "Demand", "Publisher", "Relevance", "Share of the topic"]
    header += ["Credit"] if has_answers else []
    header += ["Tactic", "Score seen by the ranker"] if has_tactics else []
    places, shown = list(range(len(topics))), len(topics)
    if len(topics) > FEW:
        gap = (demand * np.ptp([side.flow.by_topic for side in drawn], axis=0)).round(9)
        has_found = drawn[0].flow.relevance[list(found)].sum(axis=0) > 0
        places, shown = sorted(places, key=lambda t: (not has_found[t], -gap[t], -demand[t])), _TOPICS_OF_MANY
    is_list = any(len(rules.attention) > 1 for _, rules, _ in sides)
    key = (
        f"A block's width is a publisher's share of the topic's {'attention' if is_list else 'readers'}; its height "
        "is the page's quality. "
        + ("The striped block is the platform's own answer. " if has_answers else "")
        + ("Hatching above a block is false appeal: the ranker sees it, and readers do not. " if has_appeal else "")
        + "Empty space is satisfaction lost."
        + (" The topics with the largest difference come first." if shown < len(topics) and not found else "")
    )
    layout = {"places": places[:shown], "folded": places[shown:], "key": key}
    html = render("arrangement", sides=drawn, topics=topics, names=names, **layout)
    labels = [f"{topic}, {whole(share)} of readers" for topic, share in topics]
    bars = [(labels[t], [_bar(side, t, names) for side in drawn]) for t in places]
    notes = (f"{side.title}: {'. '.join([percent(side.welfare), *side.notes])}." for side in drawn)
    return Chart(title, Custom(html, BarRows(bars, 0, 1, "\n".join([*notes, key]))), by_column(header, rows))


def beside_the_best(
    solution: Solution, outcome: Outcome, label: str = "What happens", found: Collection[int] = ()
) -> Chart:
    """`outcome` is a single arrangement."""
    scenario, is_exact = solution.scenario, solution.optimum_exact
    best_possible = at_least(solution.optimum, not is_exact)
    has_gaps = difference(outcome.available, solution.optimum) >= NOTICEABLE
    is_misranked = difference(outcome.welfare, outcome.available) >= NOTICEABLE
    title = f"Readers do as well {'as they possibly could' if is_exact else 'as in the best arrangement found'}"
    if has_gaps and is_misranked:
        title = (
            f"Publishers' choices cut satisfaction from {best_possible} to {percent(outcome.available)}, "
            f"and the ranker to {percent(outcome.welfare)}"
        )
    elif has_gaps or is_misranked:
        cause = "Publishers' choices cut" if has_gaps else "The ranker cuts"
        title = f"{cause} satisfaction from {best_possible} to {percent(outcome.welfare)}"
    ideal = without_boosts(scenario.with_ranker("prp"))
    ideal = DETECTION.apply(ideal, 1) if scenario.has_appeal else ideal
    best = ("Best possible" if is_exact else "Best found", ideal, solution.optimal_profile)
    return arrangements(title, (label, scenario, outcome.profile), best, found=found)
