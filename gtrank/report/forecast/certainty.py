"""How sure a forecast is, and what would change its answer."""

from collections.abc import Iterable, Iterator, Sequence

from gtrank.analysis.forecast.assumptions import Variant
from gtrank.analysis.forecast.nearby import Spread, usual
from gtrank.analysis.forecast.outcome import break_even_fidelity
from gtrank.analysis.forecast.remedies import Comparison, leaders, places, wins, with_gaps_paid
from gtrank.basics.wording import counted, listed, mid_sentence
from gtrank.model.forecast.rules import Aim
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


def _instead(comparison: Comparison, best: Sequence[int]) -> str:
    """How these leaders differ from the comparison's own."""

    def named(options: Iterable[int]) -> str:
        titles = (sentences.title(comparison.options[k].forecast.remedy) if k else "doing nothing" for k in options)
        return listed(titles, 2)

    added = [k for k in best if k not in comparison.leaders]
    if added and set(best) > set(comparison.leaders):
        return f"{named(added)} {'do' if added[1:] else 'does'} just as well"
    return f"{named(best)} {'do' if best[1:] else 'does'} best"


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
        columns.append(Column("Best option", lambda row: listed((comparison.options[k].name for k in row[2]), 2, "or")))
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
    aim: Aim = "closures" if comparison.plan.aim == "readers" else "readers"
    checks = [(f"Judged by {sentences.AIMS[aim]}", leaders(comparison.spreads, aim))]
    checks += [(f"If {mid_sentence(_assumed(variant))}", variant.leaders) for variant in variants]
    if not (
        others := [f"{when}, {_instead(comparison, best)}." for when, best in checks if best != comparison.leaders]
    ):
        return f"It is the same under every assumption below, and by {sentences.AIMS[aim]} too."
    more = [f"It also differs in {counted(len(others) - 2, 'more check')}."] if others[2:] else []
    return " ".join((*others[:2], *more))


def what_would_change(comparison: Comparison, variants: Sequence[Variant]) -> Iterator[tuple[str, str]]:
    """Each with a few words to head it."""
    table, change, base = comparison.table, comparison.plan.change, comparison.base.forecast
    by = {variant.assumption: variant for variant in variants}
    if comparison.plan.remedies:
        yield "The best remedy", _of_remedies(comparison, variants)
    if any(option.forecast.credit_bill or option.forecast.support_bill for option in comparison.options):
        exact = ""
        if base.shortfall:
            exact = (
                f" Paying each outlet just its shortfall costs {amounts.money(table, base.shortfall)}, but is sure to "
                f"work only if all costs are known exactly; as it is, {sentences.closures(with_gaps_paid(comparison))}."
            )
        yield "The price", f"Remedies are ranked without regard to their bills, so weigh those too.{exact}"
    sizes = (variant for variant in variants if variant.assumption == "answer_share")
    if told := listed(
        f"{exact_percent(v.value)} puts {counted(int(v.spread.at_risk[0]), 'outlet')} at risk" for v in sizes
    ):
        yield "The size of the change", f"The {exact_percent(change.answer_share)} is an assumption: {told}."
    cut = by["cut"]
    yield "Cost cuts", f"If {mid_sentence(_assumed(cut))}, {sentences.closures(cut.spread)}."
    if (even := break_even_fidelity(base)) is not None:
        worth = "as well as" if change.answer_fidelity == 1 else f"{exact_percent(change.answer_fidelity)} as well as"
        told = f"An answer is assumed to serve a reader {worth} a visit does."
        if worse := by.get("answer_fidelity"):
            told += f" If it is a fifth worse, {sentences.for_readers(worse.spread)}."
        gap = (
            f"{whole(abs(even - 1))} {'better' if even > 1 else 'worse'} than" if abs(even - 1) > 1e-9 else "as good as"
        )
        yield "How good the answers are", f"{told} Readers break even if it is {gap} a visit."
    yield "What is left out", f"No price is put on the public value of local news. {UNTESTED}"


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
    yield "Credit is taken to be paid by the platform, and support by a public fund."
