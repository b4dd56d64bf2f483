"""Pictures of one arrangement: who writes what, who gets the traffic, and who deserves it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from gtrank.analysis.market.outcome import NOTICEABLE, Move, Outcome, traffic_shares
from gtrank.analysis.market.solution import Solution
from gtrank.analysis.market.traffic import bands, traffic
from gtrank.basics.arrays import Floats, Profile
from gtrank.basics.user_text import isolated
from gtrank.files.csv_export import by_column
from gtrank.model.documents import choice_names, named
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import GAIN, TIE
from gtrank.report.drawing.chart import GREY, colour
from gtrank.report.drawing.markup import Bar, Picture, Span, bars, grid, one, render
from gtrank.report.drawing.names import publisher_labels, topic_labels
from gtrank.report.drawing.words import difference, listed, number, percent, points

_MOST_OFFERS = 12


@dataclass(frozen=True)
class _Page:
    publisher: int
    relevance: float
    share: float


@dataclass(frozen=True)
class _Side:
    title: str
    welfare: float
    offers: str
    pages: list[list[_Page]]


def _side(title: str, scenario: Scenario, profile: Profile) -> _Side:
    flow = traffic(scenario, profile)
    pages = [
        sorted(
            (_Page(i, *pair) for i, pair in enumerate(zip(relevance, shares, strict=True)) if pair[0] > TIE),
            key=lambda page: -page.relevance,
        )
        for relevance, shares in zip(flow.relevance.T.tolist(), flow.shares.T.tolist(), strict=True)
    ]
    chosen = zip(
        publisher_labels(scenario), map(isolated, named(scenario, profile)), flow.relevance.max(axis=1), strict=True
    )
    # The blocks show a single-topic choice, unless the page is worthless and so has no block.
    offers = "; ".join(f"{name}: {choice}" for name, choice, top in chosen if scenario.kind != "single" or top <= TIE)
    return _Side(title, flow.welfare, offers, pages)


def arrangements(title: str, *sides: tuple[str, Scenario, Profile]) -> Picture:
    """Arrangements of one market side by side, topic by topic."""
    drawn, (_, scenario, profile) = [_side(*side) for side in sides], sides[0]
    topics = list(zip(scenario.topic_names, traffic(scenario, profile).demand.tolist(), strict=True))
    rows = [
        (side.title, topic, demand, scenario.publisher_names[page.publisher], page.relevance, page.share)
        for side in drawn
        for (topic, demand), pages in zip(topics, side.pages, strict=True)
        for page in pages
    ]
    header = ("Arrangement", "Topic", "Demand", "Publisher", "Relevance", "Share of the topic")
    columns = by_column(header, rows)
    return Picture(title, render("arrangement", sides=drawn, topics=topics, names=scenario.publisher_names), columns)


def beside_the_best(solution: Solution, outcome: Outcome, label: str = "What happens") -> Picture:
    """`outcome` is a single arrangement."""
    scenario = solution.scenario
    losses = {
        "what is written": difference(outcome.available, solution.optimum),
        "what is shown": difference(outcome.welfare, outcome.available),
    }
    lost = listed(f"{points(loss)} to {cause}" for cause, loss in losses.items() if loss >= NOTICEABLE)
    title = f"Readers lose {lost}" if lost else "Readers do as well as they possibly could"
    best = ("Best possible", scenario.with_ranker("prp"), solution.optimal_profile)
    return arrangements(title, (label, scenario, outcome.profile), best)


def paired_rows(
    scenario: Scenario, form: Callable[[float], str], **pair: Sequence[float]
) -> list[tuple[str, list[Bar]]]:
    """Two bars for each publisher, a solid and a hatched one, each labelled with its keyword and its value."""
    sides = list(enumerate(pair.items()))
    return [
        (name, [one(0, own[i], colour(i), f"{word} {form(own[i])}", k > 0) for k, (word, own) in sides])
        for i, name in enumerate(publisher_labels(scenario))
    ]


def exposure_bars(scenario: Scenario, outcome: Outcome) -> Picture:
    exposure, deserved = (shares.tolist() for shares in traffic_shares(outcome))
    rows = paired_rows(scenario, percent, gets=exposure, fair=deserved)
    title = (
        f"{percent(outcome.exposure_gap)} of the traffic would have to move to give everyone a fair share"
        if outcome.exposure_gap >= NOTICEABLE
        else "Traffic matches the fair shares"
    )
    top = 0.5 if len(rows) > 3 and max(*exposure, *deserved) <= 0.5 else 1.0
    scale = (
        f"Share of all traffic, from 0 to {top:.0%}. Solid: traffic (exposure). Hatched: fair share (Shapley value)."
    )
    columns = {
        "Publisher": scenario.publisher_names,
        "Exposure": outcome.exposure,
        "Shapley value": outcome.shapley,
        "Share of exposure": exposure,
        "Share of Shapley value": deserved,
    }
    return Picture(title, bars(rows, 0, top, scale), columns)


def exposure_by_topic(scenario: Scenario, profile: Profile) -> Picture:
    flow = traffic(scenario, profile)
    rows = [
        (topic, scenario.publisher_names[i], flow.relevance[i, t], flow.shares[i, t], flow.fair_shares[i, t])
        for t, topic in enumerate(scenario.topic_names)
        for i in np.argsort(-flow.relevance[:, t], kind="stable")
        if flow.relevance[i, t] > TIE
    ]
    header = ("Topic", "Publisher", "Relevance", "Shown to", "Shapley value")
    shown = [
        (isolated(topic), isolated(name), number(s), percent(share), f"{value:.3f}")
        for topic, name, s, share, value in rows
    ]
    columns = by_column(header, rows)
    return Picture("Topic by topic: how often each page is shown, and what it adds", grid(header, shown), columns)


def shapley_bands(scenario: Scenario, profile: Profile, topic: int) -> Picture:
    flow, names, subject = traffic(scenario, profile), publisher_labels(scenario), topic_labels(scenario)[topic]
    found = bands(flow.relevance[:, topic])
    rows = []
    for band in found:
        edges = np.linspace(band.low, band.high, len(band.members) + 1).tolist()
        spans = [Span(low, high, colour(i)) for i, low, high in zip(band.members, edges, edges[1:], strict=False)]
        start, end = round(band.low, 6), round(band.high, 6)
        text = f"{number(end - start)} ÷ {len(band.members)} = {band.each:.3f}"
        rows.append(
            (f"{number(start)} to {number(end)}: {listed((names[i] for i in band.members), 3)}", [Bar(spans, text)])
        )
    for i in np.flatnonzero(flow.relevance[:, topic] > TIE).tolist():
        value = float(flow.fair_shares[i, topic])
        rows.append((f"Total for {names[i]}", [one(0, value, colour(i), f"{value:.3f}", True)]))
    columns = {
        "From": [band.low for band in found],
        "To": [band.high for band in found],
        "Shared by": [listed(scenario.publisher_names[i] for i in band.members) for band in found],
        "Each gets": [band.each for band in found],
    }
    title = f"On {subject}, each band is split among the pages that reach it"
    return Picture(
        title if found else f"No page covers {subject}", bars(rows, 0, 1, "Relevance, from 0 to 1."), columns
    )


def edit_bars(scenario: Scenario, effects: Floats) -> Picture:
    up, down = effects.T.tolist()
    rows = paired_rows(scenario, percent, up=up, down=down)
    strongest = [
        n for n, own in zip(publisher_labels(scenario), effects, strict=True) if own.max() >= effects.max() - GAIN
    ]
    title = (
        f"The most traffic moves with an edit by {listed(strongest, 3)}"
        if effects.max() > GAIN
        else "No edit moves traffic"
    )
    top = 0.5 if effects.max() <= 0.5 else 1.0
    scale = f"Share of all traffic that changes hands, from 0 to {top:.0%}. Solid: a better page. Hatched: a worse one."
    columns = {"Publisher": scenario.publisher_names, "Edit up": up, "Edit down": down}
    return Picture(title, bars(rows, 0, top, scale), columns)


def offer_bars(scenario: Scenario, move: Move) -> Picture:
    """What one publisher would earn by each of its choices."""
    name, choices = publisher_labels(scenario)[move.publisher], choice_names(scenario)[move.publisher]
    best_first = sorted(move.offers, key=lambda choice: (choice != move.choice, -move.offers[choice]))
    rows = []
    for choice in sorted(best_first[:_MOST_OFFERS]):
        offer, present = move.offers[choice], choice == move.choice
        text = f"{offer:.3f}{' now' * present}"
        bar = one(0, offer, colour(move.publisher) if present else GREY, text, not present)
        rows.append((isolated(choices[choice]), [bar]))
    better = isolated(choices[move.best])
    title = f"{name} would earn more with {better}" if move.gain else f"{name} can do no better by moving"
    scale = (
        f"Payoff, from 0 to 1, if the others stay put.{' The best choices are shown.' * (len(choices) > _MOST_OFFERS)}"
    )
    return Picture(
        title, bars(rows, 0, 1, scale), {"Choice": [choices[c] for c in move.offers], "Payoff": [*move.offers.values()]}
    )
