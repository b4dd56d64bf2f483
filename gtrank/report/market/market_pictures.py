"""Pictures of one arrangement: who gets the traffic, who deserves it, and who could move it.

In a large market the publishers who were `found` by a search come first, then the largest, and the rest are folded.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Any

import numpy as np

from gtrank.analysis.market.change import FEW
from gtrank.analysis.market.outcome import NOTICEABLE, Move, Outcome, traffic_shares
from gtrank.analysis.market.traffic import bands, traffic
from gtrank.basics.arrays import Floats, Profile
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import listed
from gtrank.files.csv_export import by_column
from gtrank.model.documents import choice_names, is_out, tactics_of
from gtrank.model.payoffs import Rules
from gtrank.model.scenario import AS_USUAL, Scenario
from gtrank.model.tolerances import GAIN, TIE
from gtrank.report.drawing.chart import SHOWN, Bar, BarRows, Chart, Span, Table, leading, plain_bar
from gtrank.report.drawing.colours import GREY, colour, faint
from gtrank.report.drawing.names import publisher_labels, topic_labels
from gtrank.report.drawing.words import capital, fixed, number, payoff, payoff_unit, percent, round_scale, whole
from gtrank.report.market import choices

_MOST_OFFERS = 12


def paired_rows(
    scenario: Scenario, form: Callable[[float], str], **pair: Sequence[float]
) -> list[tuple[str, list[Bar]]]:
    """Two bars for each publisher, a solid and a hatched one, each labelled with its keyword and its value."""
    sides = list(enumerate(pair.items()))
    return [
        (name, [plain_bar(0, values[i], colour(i), f"{word} {form(values[i])}", k > 0) for k, (word, values) in sides])
        for i, name in enumerate(publisher_labels(scenario))
    ]


def _top(scenario: Scenario, largest: float, usual: float) -> float:
    """The end of a scale: the `usual` one, or in a large market, whose shares are small, the next round number."""
    return usual if len(scenario.publishers) <= FEW else round_scale(max(largest, 0.01))[0]


def exposure_bars(scenario: Scenario, outcome: Outcome, found: Collection[int] = ()) -> Chart:
    exposure, deserved = (shares.tolist() for shares in traffic_shares(outcome))
    rows, has_credit = paired_rows(scenario, percent, gets=exposure, fair=deserved), sum(outcome.credit) > GAIN
    for i, (_, pair) in enumerate(rows if has_credit else ()):
        clicks = outcome.clicks[i] / sum(outcome.exposure)
        pair[0] = Bar([Span(0, clicks, colour(i)), Span(clicks, exposure[i], faint(colour(i), 0.45))], pair[0].text)
    title = f"{percent(outcome.exposure_gap)} of the traffic would have to move to give everyone a fair share"
    if not (any(exposure) and any(deserved)):
        title = "No page adds anything for readers" if any(exposure) else "No publisher gets any traffic"
    elif outcome.exposure_gap < NOTICEABLE:
        title = "Traffic matches the fair shares"
    sizes = list(map(max, exposure, deserved))
    top = _top(scenario, max(sizes), 0.5 if len(rows) > 3 and max(sizes) <= 0.5 else 1.0)
    solid = "Solid: clicks. Pale: credit for answers." if has_credit else "Solid: traffic (exposure)."
    scale = f"Share of all publishers' traffic, from 0 to {whole(top)}. {solid} Hatched: fair share (Shapley value)."
    columns = {
        "Publisher": scenario.publisher_names,
        "Exposure": outcome.exposure,
        **({"Clicks": outcome.clicks, "Credit": outcome.credit} if scenario.answer.share else {}),
        "Shapley value": outcome.shapley,
        "Share of exposure": exposure,
        "Share of Shapley value": deserved,
    }
    rows, shown = leading(rows, sizes, found)
    return Chart(title, BarRows(rows, 0, top, scale, shown), columns)


def exposure_by_topic(scenario: Scenario, profile: Profile, found: Collection[int] = ()) -> Chart:
    flow, is_list = traffic(scenario, profile), len(scenario.attention) > 1
    shares = {"Attention" if is_list else "Shown to": flow.shares}
    if scenario.answer.share:
        shares = {"Clicks": flow.clicks, "Credit": flow.shares - flow.clicks}
    pages = [
        (i, t)
        for t in range(len(scenario.topics))
        for i in np.argsort(-flow.relevance[:, t], kind="stable").tolist()
        if flow.relevance[i, t] > TIE
    ]
    numbers = (flow.relevance, *shares.values(), flow.fair_shares)
    rows: list[tuple[Any, ...]] = [
        (scenario.topic_names[t], scenario.publisher_names[i], *(values[i, t] for values in numbers)) for i, t in pages
    ]
    header = ("Topic", "Publisher", "Relevance", *shares, "Shapley value")
    drawn = [
        (isolated(topic), isolated(name), number(s), *map(percent, parts), f"{value:.3f}")
        for topic, name, s, *parts, value in rows
    ]
    plain = ("Topic", "Publisher", "Quality (relevance)", *shares, "Fair share (Shapley value)")
    if scenario.tactics:
        used = [tactics_of(scenario, i, choice) for i, choice in enumerate(profile)]
        ways = [(used[i].get(t, AS_USUAL).name, flow.scores[i, t]) for i, t in pages]
        rows = [(*row, *way) for row, way in zip(rows, ways, strict=True)]
        drawn = [(*row, isolated(name), number(score, 3)) for row, (name, score) in zip(drawn, ways, strict=True)]
        header, plain = ((*names, "Tactic", "Score seen by the ranker") for names in (header, plain))
    title, shown = "Topic by topic: the readers that each page gets, and what it adds", len(drawn)
    if len(drawn) > 2 * FEW:
        wanted = {row for row, (i, _) in enumerate(pages) if i in found}
        drawn, shown = leading(drawn, [flow.demand[t] * flow.shares[i, t] for i, t in pages], wanted)
        title, shown = f"{title}. The largest come first", max(shown, len(wanted))
    return Chart(title, Table(plain, drawn, shown), by_column(header, rows))


def shapley_bands(scenario: Scenario, profile: Profile, topic: int) -> Chart:
    flow, names, subject = traffic(scenario, profile), publisher_labels(scenario), topic_labels(scenario)[topic]
    found = bands(flow.relevance[:, topic], Rules.of(scenario).slots)
    is_weighted, rows = any(abs(band.weight - 1) > GAIN for band in found), []
    for band in found:
        edges = [band.low + k * band.each for k in range(len(band.members) + 1)]
        spans = [Span(low, high, colour(i)) for i, low, high in zip(band.members, edges, edges[1:], strict=False)]
        start, end = round(band.low, 6), round(band.high, 6)
        weight = f" × {number(band.weight, 3)}" if is_weighted else ""
        text = f"{number(end - start)}{weight} ÷ {len(band.members)} = {fixed(band.each, 3)}"
        label = f"{number(start)} to {number(end)}: {listed((names[i] for i in band.members), 3)}"
        rows.append((label, [Bar(spans, text)]))
    values, present = flow.fair_shares[:, topic].tolist(), np.flatnonzero(flow.relevance[:, topic] > TIE).tolist()
    totals = {
        i: (f"Total for {names[i]}", [plain_bar(0, values[i], colour(i), fixed(values[i], 3), True)]) for i in present
    }
    ordered, shown = [*rows, *totals.values()], None
    if len(totals) > FEW:  # the highest bands and their publishers first
        largest, half = [totals[i] for i in sorted(totals, key=lambda i: -values[i])], SHOWN // 2
        ordered = [*rows[::-1][:half], *largest[:half], *rows[::-1][half:], *largest[half:]]
        shown = len(rows[:half]) + half
    columns = {
        "From": [band.low for band in found],
        "To": [band.high for band in found],
        **({"Weight": [band.weight for band in found]} if is_weighted else {}),
        "Shared by": [listed((scenario.publisher_names[i] for i in band.members), len(names)) for band in found],
        "Each gets": [band.each for band in found],
    }
    title = f"On {subject}, pages split each band that they reach"
    weights = " A band's width is weighted by the share of readers that so many pages can serve"
    scale = "A page's quality on the topic (relevance), from 0 to 1."
    scale += f"{weights}, in the list or the answer." if is_weighted else ""
    return Chart(title if found else f"No page covers {subject}", BarRows(ordered, 0, 1, scale, shown), columns)


def edit_bars(scenario: Scenario, effects: Floats, found: Collection[int] = ()) -> Chart:
    up, down = effects.T.tolist()
    rows, shown = leading(paired_rows(scenario, percent, up=up, down=down), effects.max(axis=1).tolist(), found)
    names, most = publisher_labels(scenario), effects.max()
    strongest = [name for name, values in zip(names, effects, strict=True) if values.max() >= most - GAIN]
    title = f"The most traffic moves with an edit by {listed(strongest, 3)}" if most > GAIN else "No edit moves traffic"
    top = _top(scenario, most, 0.5 if most <= 0.5 else 1.0)
    scale = (
        f"Share of all traffic that changes hands, from 0 to {whole(top)}. Solid: a better page. Hatched: a worse one."
    )
    columns = {"Publisher": scenario.publisher_names, "Edit up": up, "Edit down": down}
    return Chart(title, BarRows(rows, 0, top, scale, shown), columns)


def offer_bars(scenario: Scenario, move: Move) -> Chart:
    """What one publisher would earn by each of its choices."""
    who = move.publisher
    name, names = publisher_labels(scenario)[who], choice_names(scenario)[who]
    best_first = sorted(move.offers, key=lambda choice: (choice != move.choice, -move.offers[choice]))
    drawn, rows = best_first[:_MOST_OFFERS], []
    for choice in drawn if choices.is_told_by_topic(scenario, who) else sorted(drawn):
        offer, present, label = move.offers[choice], choice == move.choice, choices.page(scenario, who, choice)
        if choices.is_told_by_topic(scenario, who) and not present:
            label = capital(choices.move(scenario, who, move.choice, choice))
        text = f"{payoff(offer)}{' now' if present else ''}"
        rows.append((label, [plain_bar(0, offer, colour(who) if present else GREY, text, not present)]))
    title = f"{name} would earn more with {choices.page(scenario, who, move.best)}"
    if not move.gain:
        title = f"{name} can do no better by moving"
    elif is_out(scenario, who, move.best):
        title = f"{name} makes a loss, and would do better to stay out"
    least, most = (end(move.offers[choice] for choice in drawn) for end in (min, max))
    low, publisher = -round_scale(-least)[0] if least < -GAIN else 0.0, scenario.publishers[who]
    has_cost = publisher.may_leave or any(way.cost > 0 for way in scenario.ways(publisher))
    high = round_scale(max(most, -low / 5, 0.01))[0] if has_cost else _top(scenario, most, 1.0)
    span = f"from {number(100 * low)} to {number(100 * high)}"
    scale = f"Payoff{' after costs' if has_cost else ''}, as {payoff_unit(scenario.reward)}, {span}."
    scale += " The others stay put."
    if scenario.is_wide:
        scale += " Shown are its best page, and the best of those that differ from its own on one topic."
    elif len(names) > _MOST_OFFERS:
        scale += " The best choices are shown."
    columns = {"Choice": [names[choice] for choice in move.offers], "Payoff": [*move.offers.values()]}
    return Chart(title, BarRows(rows, low, high, scale), columns)
