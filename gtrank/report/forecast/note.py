"""The note, as two printed pages of HTML, the workbook behind it, and the same findings for a terminal."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast

from gtrank.analysis.forecast.assumptions import Variant, variants
from gtrank.analysis.forecast.least import Least, least
from gtrank.analysis.forecast.remedies import Comparison
from gtrank.basics.user_text import exported, isolated
from gtrank.basics.version import MAKER
from gtrank.content.catalogue import forecast_sample
from gtrank.files.visits.writing import write_visits_workbook
from gtrank.files.workbook import Sheet
from gtrank.report.drawing.chart import BarRows, Chart, Table
from gtrank.report.drawing.markup import render
from gtrank.report.drawing.words import capital, number
from gtrank.report.forecast import certainty, pictures, sentences, tables
from gtrank.report.forecast import least as least_text
from gtrank.report.plain_text import aligned
from gtrank.solvers.budget import Progress, part_of, silent

_MOST_BARS, _MOST_ROWS, _MOST_GROUPS = 10, 20, 4  # what the two pages have room for
_LINE, _LINES = 120, 66  # the characters of a printed line, and the lines of a page
_KEY = (
    "The platform is the search engine or app that sends these outlets their visits. Visits and money are for the "
    "period of the table. An outlet is at risk when it cannot cover its costs. Not all of those close, since each "
    "closure leaves more visits for the rest. Readers lose when their first choice closes or is shown less: 98% means "
    "that their reading is worth 2% less to them than today. Brackets give the likely range."
)


@dataclass(frozen=True, eq=False)
class Findings:
    comparison: Comparison
    variants: tuple[Variant, ...]
    least: Least

    @classmethod
    def of(cls, comparison: Comparison, progress: Progress = silent) -> "Findings":
        others = variants(comparison, part_of(progress, 0, 0.4))
        return cls(comparison, others, least(comparison.table, comparison.plan, part_of(progress, 0.4, 0.6)))


def _fit(texts: Iterable[str], charts: Iterable[Chart | None], fixed: int) -> float:
    """How far to shrink a page that has `fixed` other lines, so that it prints as one."""
    lines: float = fixed + sum(math.ceil(len(text) / _LINE) for text in texts)
    for figure in (chart.figure for chart in charts if chart):
        rows = figure.rows if isinstance(figure, Table | BarRows) else ()
        room = _LINE + 20 if isinstance(figure, Table) else _LINE // 4
        widths = (sum(len(cell) + 3 for cell in row if isinstance(cell, str)) for row in rows)
        lines += 4 + sum(math.ceil(width / room) + 0.2 for width in widths)
    return round(min(1, (_LINES / lines) ** 0.7), 2)


def note(findings: Findings) -> str:
    comparison = findings.comparison
    table, plan = comparison.table, comparison.plan
    question, answer = sentences.question(table, plan), sentences.three_sentences(comparison)
    chart = pictures.who_falls_short(comparison, _MOST_BARS - max(0, 2 * (len(plan.remedies) - 3)))
    remedies = tables.remedies(comparison)
    in_words = [(name, f"{what} {who}") for name, what, who in cast(Table, tables.payers(comparison).figure).rows]
    changes = list(certainty.what_would_change(comparison, findings.variants))
    key = " ".join((_KEY, *sentences.about_the_table(comparison)))
    outlets, assumptions = tables.outlets(comparison, _MOST_ROWS), certainty.assumptions(comparison, findings.variants)
    groups = tables.groups(comparison, comparison.options[:1]) if len(table.groups) <= _MOST_GROUPS else None
    least, limits = least_text.finding(findings.least), " ".join(certainty.limits(comparison))
    first = (question, question, *answer, key, *(f"{name}. {text}" for name, text in (*in_words, *changes)))
    return render(
        "note",
        table=table,
        is_invented=table.outlets == forecast_sample().table.outlets,
        question=question,
        answer=answer,
        chart=chart,
        remedies=remedies,
        key=key,
        in_words=in_words,
        changes=changes,
        outlets=outlets,
        rows_left=max(0, len(table.outlets) - _MOST_ROWS),
        groups=groups,
        least=least,
        assumptions=assumptions,
        ranges=sentences.ranges(plan),
        limits=limits,
        theta=number(plan.change.theta),
        fit=(_fit(first, (chart, remedies), 12), _fit((least, limits), (outlets, groups, assumptions), 15)),
    )


def plain_text(comparison: Comparison) -> str:
    """For a terminal."""

    def lines(chart: Chart) -> str:
        assert isinstance(chart.figure, Table)
        return aligned([chart.figure.header, *([str(cell) for cell in row] for row in chart.figure.rows)])

    told = " ".join(sentences.three_sentences(comparison)[: 3 if comparison.plan.remedies else 2])
    payers = [f"{isolated(o.name)}: {sentences.who_pays(comparison.base, o)}" for o in comparison.options[1:]]
    groups = tables.groups(comparison, comparison.options)
    parts = [told, lines(tables.remedies(comparison)), "\n".join(payers), lines(groups) if groups else ""]
    remarks = (sentences.ranges(comparison.plan), *sentences.about_the_table(comparison), certainty.UNTESTED)
    return "\n\n".join(filter(None, (*parts, lines(tables.outlets(comparison)), " ".join(remarks))))


def _sheet(chart: Chart) -> Sheet:
    return [list(chart.columns), *zip(*chart.columns.values(), strict=True)]


def workbook(findings: Findings) -> bytes:
    comparison = findings.comparison
    table, plan = comparison.table, comparison.plan
    summary = [
        ("Question", sentences.question(table, plan)),
        *(("Answer", sentence) for sentence in sentences.three_sentences(comparison)),
        ("The least it takes", f"{least_text.finding(findings.least)} {least_text.tailored(findings.least)}".strip()),
        *certainty.what_would_change(comparison, findings.variants),
        *(("Assumed", text) for text in (*sentences.about_the_table(comparison), *certainty.limits(comparison))),
        ("Ranges", sentences.ranges(plan)),
        *([("Currency", table.currency)] if table.currency else []),
        ("Version", MAKER),
        ("To use again", "Open this file on gtrank's Forecast page. Only the table and the plan are read."),
    ]
    charts = {
        "Remedies": tables.remedies(comparison),
        "Who pays": tables.payers(comparison) if plan.remedies else None,
        "Outlets": tables.outlets(comparison),
        "Groups": tables.groups(comparison, comparison.options),
        "Order of remedies": certainty.ranking(comparison),
        "Assumptions": certainty.assumptions(comparison, findings.variants),
        **{f"Least {least_text.LEVERS[s.lever]}": least_text.chart(findings.least, s) for s in findings.least.scans},
    }
    sheets: dict[str, Sheet] = {"Summary": [("Item", "Text"), *((item, exported(text)) for item, text in summary)]}
    sheets |= {name: _sheet(chart) for name, chart in charts.items() if chart}
    frames = [option.forecast.table().reset_index().assign(option=option.name) for option in comparison.options]
    columns = ["option", *frames[0].columns[:-1]]
    rows = [
        row for frame in frames for row in frame[columns].astype(object).where(frame.notna(), None).to_numpy().tolist()
    ]
    sheets["Each outlet and option"] = [[capital(name.replace("_", " ")) for name in columns], *rows]
    return write_visits_workbook(table, plan, sheets)
