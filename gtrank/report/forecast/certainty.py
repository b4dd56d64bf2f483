"""How sure a forecast is, and what would change its answer."""

from collections.abc import Iterator, Sequence

from gtrank.analysis.forecast.assumptions import Variant
from gtrank.analysis.forecast.nearby import Spread, usual
from gtrank.analysis.forecast.outcome import break_even_fidelity
from gtrank.analysis.forecast.remedies import Comparison, leaders, places, wins
from gtrank.basics.wording import listed, mid_sentence
from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.words import exact_percent, number, whole
from gtrank.report.forecast import amounts, sentences
from gtrank.report.forecast.amounts import between, count
from gtrank.report.forecast.tables import Column, short_money, table

UNTESTED = "The model has not been tested against an observed change."


def finding(comparison: Comparison) -> str:
    spread, visits = comparison.base.spread, comparison.table.columns.total
    closing = between(usual(~spread.is_open @ visits / visits.sum()), whole)
    return (
        f"If each outlet's costs are off by up to {exact_percent(comparison.plan.uncertainty)}, the outlets at risk "
        f"number {between(usual(spread.at_risk))}, and the closures {between(usual(spread.closures))}; those that "
        f"close have {closing} of today's visits."
    )


def _assumed(variant: Variant) -> str:
    share = exact_percent(variant.value)
    habits = "cling to their own outlet" if variant.value < 4 else "swap outlets readily"
    return {
        "answer_share": f"Answers take {share} of visits",
        "answer_fidelity": f"An answer is worth {share} of a visit",
        "cut": f"Outlets cut costs by {share} before they close",
        "theta": f"Readers {habits}",
    }[variant.assumption]


def _best(comparison: Comparison, best: Sequence[int]) -> str:
    options = comparison.options
    return (
        "doing nothing"
        if best == (0,)
        else listed((sentences.title(options[k].forecast.remedy) for k in best), last="or")
    )


def assumptions(comparison: Comparison, variants: Sequence[Variant]) -> Chart:
    Entry = tuple[str, Spread, tuple[int, ...]]
    rows: list[Entry] = [("As assumed", comparison.base.spread, comparison.leaders)]
    for variant in variants:
        theta = f" (θ = {number(variant.value)})" if variant.assumption == "theta" else ""
        rows.append((_assumed(variant) + theta, variant.spread, variant.leaders))
    columns: list[Column[Entry]] = [
        Column("Assumption", lambda row: row[0]),
        Column("Outlets at risk", lambda row: int(row[1].at_risk[0]), count),
        Column("Short by", lambda row: float(row[1].gaps[0].sum()), short_money(comparison.table)),
        Column("Closures", lambda row: int(row[1].closures[0]), count, lambda row: usual(row[1].closures)),
        Column("Readers get", lambda row: float(row[1].readers[0]), amounts.readers, lambda row: usual(row[1].readers)),
    ]
    if comparison.plan.remedies:
        columns.append(Column("Best option", lambda row: " or ".join(comparison.options[k].name for k in row[2])))
    return table("The change with no remedy, under other assumptions", rows, columns)


def ranking(comparison: Comparison) -> Chart | None:
    if not comparison.plan.remedies:
        return None
    options, aim = comparison.options, comparison.plan.aim
    place, won = places(comparison.spreads, aim), wins(comparison.spreads, aim)
    columns: list[Column[int]] = [
        Column("Option", lambda k: options[k].name),
        Column("Place", lambda k: f"{place[k]}{' (tie)' if place.count(place[k]) > 1 else ''}"),
    ]
    for k, other in enumerate(options):
        shares = [None if row == k else share for row, share in enumerate(won[:, k].tolist())]
        columns.append(
            Column(f"Beats {other.name}", shares.__getitem__, lambda share: "" if share is None else whole(share))
        )
    title = f"How often each option beats another on the same markets, by {sentences.AIMS[aim]}"
    return table(title, sorted(range(len(options)), key=place.__getitem__), columns)


def _of_remedies(comparison: Comparison, variants: Sequence[Variant]) -> str:
    best, aim = comparison.leaders, comparison.plan.aim
    others = [
        f"if {mid_sentence(_assumed(v))}, it is {_best(comparison, v.leaders)}" for v in variants if v.leaders != best
    ]
    other_aim = "closures" if aim == "readers" else "readers"
    if (by_other := leaders(comparison.spreads, "closures" if aim == "readers" else "readers")) != best:
        others.insert(0, f"judged by {sentences.AIMS[other_aim]}, it is {_best(comparison, by_other)}")
    if others:
        more = f"; and so on, in {len(others) - 2} more of the checks" if others[2:] else ""
        told = f"The best option is not always the same: {'; '.join(others[:2])}{more}."
    else:
        told = f"The best option stays the same in all {len(variants)} checks, and by {sentences.AIMS[other_aim]} too."
    return f"{told} Bills play no part in that order, so whether a remedy is worth its bill is for you to weigh."


def what_would_change(comparison: Comparison, variants: Sequence[Variant]) -> Iterator[tuple[str, str]]:
    """Each with a few words to head it."""
    change, by = comparison.plan.change, {variant.assumption: variant for variant in variants}

    def at_risk(variant: Variant) -> str:
        return f"{count(variant.spread.at_risk[0])} at risk"

    if comparison.plan.remedies:
        yield "The choice of remedy", _of_remedies(comparison, variants)
    if sizes := [f"{exact_percent(v.value)} leaves {at_risk(v)}" for v in variants if v.assumption == "answer_share"]:
        yield "The size of the change", f"The {exact_percent(change.answer_share)} is an assumption: {listed(sizes)}."
    cut = by["cut"]
    yield (
        "Cost cuts",
        f"If {mid_sentence(_assumed(cut))}, that leaves {at_risk(cut)}, and {sentences.closures(cut.spread)}.",
    )
    if (even := break_even_fidelity(comparison.base.forecast)) is not None:
        told = f"An answer is taken to be worth {exact_percent(change.answer_fidelity)} of a visit to a reader."
        if worse := by.get("answer_fidelity"):
            told += f" At {exact_percent(worse.value)}, {sentences.for_readers(worse.spread)}."
        yield "How good the answers are", f"{told} They break even at {whole(even)}."
    yield (
        "What is not counted",
        f"Readers' loss counts only what they choose to read, not the public value of local news. {UNTESTED}",
    )


def limits(comparison: Comparison) -> Iterator[str]:
    yield (
        "The first blow is firm, and who closes is fragile: one closure hands visits to the rest, so a small error in "
        "costs can change who goes, and a harder blow can close fewer if a large outlet goes first."
    )
    if not comparison.table.has_advantages:
        yield (
            "The table gives no outlet an advantage, so today's ranking is taken to be the best for readers. No rule "
            "can then lift them above 100%, except an answer that is worth more than a visit."
        )
    yield "A closed outlet's readers all go to its rivals, outlets close whole, and nobody new enters."
    yield "Money is for the period of the table. Credit is taken to be paid by the platform."
