"""The views of Forecast that follow a slider."""

from dataclasses import dataclass

from gtrank.analysis.forecast.nearby import Option, option, usual
from gtrank.analysis.forecast.remedies import Comparison, compare
from gtrank.content.glossary import tip
from gtrank.model.edits import replaced
from gtrank.model.forecast.outlets import Outlets
from gtrank.model.forecast.rules import Plan, Remedy
from gtrank.model.identity import Path
from gtrank.report.drawing.words import exact_percent
from gtrank.report.forecast import amounts, pictures, sentences, tables
from gtrank.report.forecast.amounts import between
from gtrank.report.forecast.certainty import UNTESTED
from gtrank.report.parts import Basis, Caption, Figure, Scene, Sentence
from gtrank.report.scenes.results import Results

QUESTIONS = {
    "change": "Who can still cover their costs after the change?",
    "remedies": "Which remedy works, and who pays for it?",
}


def compared(table: Outlets, plan: Plan, results: Results) -> Comparison:
    def remembered(table: Outlets, plan: Plan, remedy: Remedy) -> Option:
        return results.run("Trying nearby markets", (table, plan, remedy), lambda _: option(table, plan, remedy))

    return compare(table, plan, remembered)


def _with(plan: Plan, paths: tuple[Path, ...], value: float) -> Plan:
    for path in paths:
        plan = replaced(plan, path, value)
    return plan


@dataclass(frozen=True)
class Dragged:
    """A table and its plan, but for the number that stands at each of the `paths`."""

    table: Outlets
    plan: Plan
    paths: tuple[Path, ...]

    @classmethod
    def of(cls, table: Outlets, plan: Plan, paths: tuple[Path, ...]) -> "Dragged":
        return cls(table, _with(plan, paths, 0.0), paths)

    def at(self, value: float, results: Results) -> Comparison:
        return compared(self.table, _with(self.plan, self.paths, value), results)


def _footing(comparison: Comparison) -> Scene:
    change = comparison.plan.change
    worth = f"An answer is taken to be worth {exact_percent(change.answer_fidelity)} of a visit to a reader."
    remarks = " ".join((*([worth] if change.answer_share else []), *sentences.about_the_table(comparison), UNTESTED))
    note = f"Outlets at risk and their shortfall follow from the table. {sentences.ranges(comparison.plan)}"
    return {"basis": Basis("simulated", note), "remarks": Caption(remarks)}


def change(comparison: Comparison, moment: pictures.Moment) -> Scene:
    table, base = comparison.table, comparison.base
    found, spread = base.forecast, base.spread
    at_risk = f"{len(found.at_risk):,} of {len(table.outlets):,}"
    closures, readers = between(usual(spread.closures)), between(usual(spread.readers), amounts.readers)
    return {
        "answer": Sentence(sentences.finding(base)),
        "figures": [
            Figure("Outlets at risk", at_risk, tip("forecast.at_risk"), leads=True),
            Figure("They fall short by", amounts.money(table, sum(found.gaps)), tip("forecast.shortfall")),
            Figure("Likely to close", closures, tip("forecast.closures")),
            Figure("Readers get, of today", readers, tip("forecast.readers")),
        ],
        "visits": pictures.visits_change(comparison, moment),
        "profit": pictures.profit_change(comparison, moment),
        "groups": tables.groups(comparison, [base]),
        **_footing(comparison),
    }


def remedies(comparison: Comparison) -> Scene:
    has_any = bool(comparison.plan.remedies)
    told = sentences.advice(comparison) if has_any else "Add a remedy below, to set it beside today and the change."
    return {
        "answer": Sentence(told),
        "remedies": tables.remedies(comparison),
        "payers": tables.payers(comparison) if has_any else None,
        "groups": tables.groups(comparison, comparison.options),
        **_footing(comparison),
    }
