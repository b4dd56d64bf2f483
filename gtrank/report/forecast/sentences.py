"""What a forecast and its remedies say, in words that need no economics."""

from collections.abc import Callable, Iterator

import numpy as np

from gtrank.analysis.forecast.nearby import MARKETS, Option, Spread, usual
from gtrank.analysis.forecast.outcome import Forecast, carried
from gtrank.analysis.forecast.remedies import NOTICEABLE, Comparison, harm, to_those_not_at_risk
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, listed
from gtrank.model.forecast.entry import Market
from gtrank.model.forecast.outlets import EVERYONE, Outlets
from gtrank.model.forecast.rules import Change, Plan, Prominence, Remedy
from gtrank.model.order import falling
from gtrank.report.drawing.words import capital, exact_percent, whole
from gtrank.report.forecast import amounts
from gtrank.report.forecast.amounts import between, money, names

AIMS = {"readers": "what readers get", "closures": "how many outlets stay open"}
REMEDY_SHARES = {"answer_credit": "Credit for answers", "flatten": "Randomness"}


def title(remedy: Remedy) -> str:
    return f"“{isolated(remedy.name)}”"


def whom(table: Outlets, targets: list[str] | tuple[str, ...]) -> str:
    def named(target: str) -> str:
        if target == EVERYONE and target not in table.names:
            return "all outlets"
        if len(rows := table.groups.get(target, ())) > 1:
            return f"the {len(rows)} {isolated(target)} outlets"
        return names(table, table.targets[target])

    return listed(map(named, targets), 4)


def _by_amount(table: Outlets, pairs: Prominence, phrase: Callable[[str, float, list[int]], str]) -> list[str]:
    """A phrase for each amount, from those who get it, the amount, and their rows."""
    getting: dict[float, list[str]] = {}
    for name, amount in pairs:
        getting.setdefault(amount, []).append(name)
    rows = {amount: [row for name in targets for row in table.targets[name]] for amount, targets in getting.items()}
    return [phrase(whom(table, targets), amount, rows[amount]) for amount, targets in getting.items()]


def _prominence(table: Outlets, pairs: Prominence, before: np.ndarray) -> list[str]:
    """Each phrase follows "the platform"."""

    def phrase(who: str, advantage: float, rows: list[int]) -> str:
        if len(old := set(before[rows].tolist())) > 1:
            return f"gives {who} {whole(advantage)} of an ordinary outlet's weight in its ranking"
        if advantage == 1 < min(old):
            return f"stops favouring {who}"
        change = advantage / min(old) - 1
        return f"gives {who} {whole(abs(change))} {'less' if change < 0 else 'more'} weight in its ranking"

    return _by_amount(table, pairs, phrase)


def the_change(table: Outlets, change: Change) -> str:
    """A clause, or nothing when no rule changes."""
    parts = [f"AI answers take {exact_percent(change.answer_share)} of visits"] if change.answer_share else []
    if moved := _prominence(table, change.prominence, table.columns.advantage):
        parts.append(f"the platform {listed(moved, 3)}")
    return " and ".join(parts)


def what_it_does(table: Outlets, change: Change, remedy: Remedy) -> str:
    """A remedy, as a clause."""
    platform = _prominence(table, remedy.prominence, Market(table, change).advantage)
    if remedy.answer_credit:
        part = "all" if remedy.answer_credit == 1 else exact_percent(remedy.answer_credit)
        platform.insert(0, f"pays outlets for {part} of the visits that its answers take")
    if remedy.flatten:
        platform.append(f"ranks {exact_percent(remedy.flatten)} more at random")
    paid = tuple(pair for pair in remedy.support if pair[1])
    fund = _by_amount(
        table,
        paid,
        lambda who, sum, rows: (
            f"{who} {money(table, sum)}{' each while they stay' if rows[1:] else ' while it stays'} open"
        ),
    )
    parts = [
        f"{subject} {listed(acts, 3)}"
        for subject, acts in (("the platform", platform), ("a public fund pays", fund))
        if acts
    ]
    return ", and ".join(parts) or "nothing is done"


def question(table: Outlets, plan: Plan) -> str:
    change = the_change(table, plan.change)
    asked = f"What happens to these outlets if {change}" if change else "What happens to these outlets"
    return asked + (", and what would help?" if plan.remedies else "?")


def today(table: Outlets, found: Forecast) -> str:
    total, size = (
        table.columns.total,
        f"{counted(len(table.outlets), 'outlet')} on {counted(len(table.topics), 'topic')}",
    )
    largest = f"{names(table, [int(total.argmax())])} has the most, {whole(total.max() / total.sum())}"
    earned = f", which earn them {money(table, sum(found.end.revenue))}" if table.has_money else ""
    return f"Today the platform sends {amounts.visits(total.sum())} visits to {size}{earned}; {largest}."


def first_blow(found: Forecast) -> str:
    table, count = found.outlets, len(found.at_risk)
    if not count:
        return "every outlet can still cover its costs" if not carried(table) else "no outlet is pushed into a new loss"
    who = isolated(found.at_risk[0]) if count == 1 else f"{count:,} of the {len(table.outlets):,} outlets"
    costs = "its costs" if count == 1 else "their costs"
    return f"{who} can no longer cover {costs}, by {money(table, sum(found.gaps))}{'' if count == 1 else ' in all'}"


def closures(spread: Spread) -> str:
    low, high = usual(spread.closures)
    if not low:
        return f"up to {counted(int(high), 'outlet')} may close" if high else "no outlet is likely to close"
    return f"{between((low, high))} {'outlet is' if high == 1 else 'outlets are'} likely to close"


def for_readers(spread: Spread) -> str:
    """In step with `amounts.readers`, so that a loss and what is left add up to 100%."""
    low, high = (round(index, 1) - 100 for index in usual(spread.readers))

    def points(*ends: float) -> str:
        return between((ends[0], ends[-1]), lambda end: f"{abs(end):.1f}%")

    if low < 0 < high:
        return f"readers may lose {points(low)} or gain {points(high)} of what they get today"
    if low < 0:
        return f"readers lose {points(high, low) if high else 'up to ' + points(low)} of what they get today"
    if high > 0:
        return f"readers gain {points(low, high) if low else 'up to ' + points(high)} on what they get today"
    return "readers get as much as today"


def _condition(found: Forecast) -> str:
    change = the_change(found.outlets, found.change)
    return f"If {change}" if change else "With no rule changed"


def finding(option: Option) -> str:
    """The one sentence."""
    found, spread = option.forecast, option.spread
    return f"{_condition(found)}, {first_blow(found)}; {closures(spread)}, and {for_readers(spread)}."


def on_own_figures(found: Forecast) -> str:
    """For one forecast, with no range."""
    table, remedy = found.outlets, found.remedy
    also = "" if remedy.is_empty else f", and {what_it_does(table, found.change, remedy)}"
    end = f"{len(found.closed):,} closed, and readers get {amounts.readers(found.readers)} of what they get today"
    doubt = "Who closes can turn on a small error in costs." if found.settles else "The outlets do not settle."
    return (
        f"{_condition(found)}{also}, {first_blow(found)}. That ends with {end}. {doubt if found.closed else ''}".strip()
    )


def likeliest(option: Option) -> list[int]:
    """Those that close more often than not, the likeliest first, and then the largest."""
    chances, table = option.spread.chances, option.forecast.outlets
    order = falling(list(zip(chances, table.columns.total, strict=True)), table.names)
    return [row for row in order if chances[row] > 0.5]


def three_sentences(comparison: Comparison) -> tuple[str, str, str]:
    base, table = comparison.base, comparison.table
    rows = likeliest(base)
    who = f" ({'above all ' if rows[1:] else ''}{names(table, rows[:3])})" if rows else ""
    start = "If nothing is done, " if comparison.plan.remedies else "In the end, "
    return (
        f"{_condition(base.forecast)}, {first_blow(base.forecast)}.",
        f"{start}{closures(base.spread)}{who}, and {for_readers(base.spread)}.",
        advice(comparison),
    )


def _bills(found: Forecast) -> list[str]:
    table = found.outlets
    credit = money(table, found.credit_bill) if table.has_money else f"the price of {money(table, found.credit_bill)}"
    bills = (
        (found.credit_bill, f"the platform's bill is {credit}"),
        (found.support_bill, f"the fund's bill is {money(table, found.support_bill)}"),
    )
    return [text for amount, text in bills if amount]


def advice(comparison: Comparison) -> str:
    plan, table = comparison.plan, comparison.table
    if not plan.remedies:
        return "No remedy has been tried."
    judged, best = f"Judged by {AIMS[plan.aim]}", [comparison.options[k] for k in comparison.leaders]
    if best[0] is comparison.base:
        subject = "no remedy is" if plan.remedies[1:] else f"{title(plan.remedies[0])} is not"
        return f"{judged}, {subject} clearly better than doing nothing."
    pick = min(best, key=lambda option: option.forecast.credit_bill + option.forecast.support_bill)
    name = title(pick.forecast.remedy)
    if best[1:]:
        tied = listed(title(option.forecast.remedy) for option in best)
        lead = f"{tied} work best and are too close to call; {name} has the lowest bill, and with it"
    else:
        lead = f"{name} {'works best' if plan.remedies[1:] else 'helps'}: with it"
    cost = listed(_bills(pick.forecast)) or "there is no bill"
    rows = harm(comparison.base, pick).endangered
    but = f", but it puts {names(table, rows, 3)} at greater risk" if rows else ""
    return f"{judged}, {lead} {closures(pick.spread)}, {for_readers(pick.spread)}, and {cost}{but}."


def who_pays(base: Option, option: Option) -> str:
    table, found = base.forecast.outlets, harm(base, option)
    parts = _bills(option.forecast)
    if 0.5 < (spare := to_those_not_at_risk(base.forecast, option.forecast)) < 1:
        parts[0] += f", of which {whole(spare)} goes to outlets that are not at risk"
    paid = np.flatnonzero(Market(table, base.forecast.change, option.forecast.remedy).support)
    if parts and (gone := sum(not option.forecast.end.is_open[row] for row in paid)) and option.forecast.support_bill:
        parts[-1] += f", as {gone:,} of them still {'closes' if gone == 1 else 'close'}"
    if found.losers:
        lost, first = money(table, found.revenue_lost), names(table, found.losers[:1])
        many = f"{len(found.losers):,} outlets lose {lost} to their rivals, and {first} loses most"
        parts.append(many if found.losers[1:] else f"{first} loses {lost} to its rivals")
    is_worse = option.spread.readers < base.spread.readers - NOTICEABLE
    if is_worse.mean() > 0.5:
        parts.append("readers get less than with no remedy")
    told = "; ".join(parts) or "nobody pays"
    told = f"{told if told.startswith(names(table, found.losers[:1]) or '.') else capital(told)}."
    closing = [row for row in found.endangered if base.spread.is_open[0, row] and not option.spread.is_open[0, row]]
    if closing:
        so = ", and readers lose by that" if is_worse[0] and is_worse.mean() <= 0.5 else ""
        told += f" On these figures it closes {names(table, closing, 3)}{so}."
    if others := [row for row in found.endangered if row not in closing]:
        told += f" {names(table, others, 3)} {'are' if others[1:] else 'is'} likelier to close."
    return told


def about_the_table(comparison: Comparison) -> Iterator[str]:
    """What shapes the result and cannot be seen in it."""
    table = comparison.table
    if not table.has_money:
        margin = exact_percent(comparison.plan.change.margin)
        yield f"The table has no accounts, so each outlet is taken to be able to lose {margin} of its visits."
    if rows := carried(table):
        verbs = ("lose", "Each is") if rows[1:] else ("loses", "It is")
        yield (
            f"{names(table, rows)} {verbs[0]} money today. {verbs[1]} taken to be carried at that loss and no further, "
            "so only a further loss counts as falling short."
        )
    if not all(option.spread.settles.all() for option in comparison.options):
        yield "In some of these markets the outlets do not settle, but keep closing and returning; one moment is shown."


def ranges(plan: Plan) -> str:
    return (
        f"A range holds 9 in 10 of {MARKETS} simulated markets, in which each outlet's costs are off by up to "
        f"{exact_percent(plan.uncertainty)} (seed {plan.seed})."
    )
