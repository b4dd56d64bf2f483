"""Writing, editing and opening the workbook of a policy question."""

import io
from functools import cache

import openpyxl

from gtrank.analysis.policy.assessment import assemble
from gtrank.files.markets.reading import read
from gtrank.files.markets.source import parse
from gtrank.files.policy_view import PolicyView
from gtrank.files.saved_question import saved_question
from gtrank.model.edits import changed
from gtrank.report.policy.results_workbook import workbook
from tests.markets import preset

_OWN_BEFORES = {
    "randomise": (
        preset("newsroom", "prp"),
        {"before": {"ranker": {"name": "lottery", "randomness": 0.35}}, "seed": 4, "consistency": 0.5},
    ),
    "own-brand": (
        changed(preset("own-brand"), ("publishers", 1, "boost"), 0.4),
        {"favoured": 0, "uncertainty": 0.2, "moved": ("reward", "boost-0")},
    ),
    "prominence": (preset("prominence"), {"before": {"attention": (7, 3, 1)}, "axis": "positions"}),
    "answers": (
        changed(preset("answers"), ("answer", "credit"), 0.5),
        {"before": {"answer": {"share": 0.4, "fidelity": 0.9}}, "fairness": 0.6},
    ),
    "pay": (preset("contribution"), {"before": {"reward": "exposure"}, "robustness": 0.25}),
    "detection": (changed(preset("arms-race"), ("detection",), 0.9), {"before": {"detection": 0.6}, "seed": 2}),
}


def changed_inquiry(question):
    """The question, with a Before and settings that are not its defaults."""
    after, settings = _OWN_BEFORES[question]
    return PolicyView(question=question, **settings).inquiry(after)


@cache
def written(inquiry):
    return workbook(assemble(inquiry))


def summary(data):
    return list(openpyxl.load_workbook(io.BytesIO(data))["Summary"].values)


def edited(data, sheet, label, column, value):
    """With one cell changed, in the row that begins with `label`."""
    book, out = openpyxl.load_workbook(io.BytesIO(data)), io.BytesIO()
    next(row for row in book[sheet] if row[0].value == label)[column].value = value
    book.save(out)
    return out.getvalue()


def reopened(data):
    """What the workbook asks, and the notices."""
    source = parse(data, "w.xlsx")
    after = read(source).opened().scenario
    view, notices = saved_question(source, after)
    return view and view.inquiry(after), notices
