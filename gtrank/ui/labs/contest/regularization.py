"""Refit a linear ranker with a stronger or weaker penalty."""

import numpy as np
import streamlit as st

from gtrank.files.text import Files
from gtrank.labs.contest import read_features, regularize
from gtrank.labs.contest.analysis import MEASURES
from gtrank.labs.contest.competition import MOST_BYTES
from gtrank.labs.contest.features import GradedRounds, sample_letor
from gtrank.labs.contest.regularization import PENALTIES, Fit
from gtrank.labs.contest.report import charts, sentences
from gtrank.report.parts import Figure
from gtrank.solvers.budget import Progress
from gtrank.ui import show, widgets, work
from gtrank.ui.labs.contest.controls import Page
from gtrank.ui.upload import Uploader

_NAMES = {name: MEASURES[name].label for name in sentences.ROBUSTNESS}
_QUICK_DOCUMENTS, _QUICK_PAIR_VALUES = 4000, 500_000


def _read(files: Files, progress: Progress) -> GradedRounds:
    ((name, data),) = files.items()
    return read_features(data, name, progress=progress)


_UPLOADER = Uploader("contest", "features", _read, MOST_BYTES)


def view(page: Page) -> None:
    page.form.include_files(_UPLOADER)
    with page.top:
        upload = _UPLOADER.current()
    penalty, measure = min(PENALTIES, key=lambda step: abs(step - page.settings.penalty)), page.settings.robustness
    with page.controls:
        label = "Penalty on large weights (regularization)"
        key, _, write = page.form.tie("penalty", label)
        tie = widgets.bound(key, penalty, write)
        st.select_slider(label, PENALTIES, penalty, "{:,g}".format, help=page.form.tip("penalty"), **tie)
        page.form.choice("robustness", "Measure of robustness", _NAMES, "radio", term="change_normalised")
        with _UPLOADER.fold():
            _UPLOADER.draw("A competition in LETOR format", help=page.form.tip("features"))
            show.download("Sample LETOR file", sample_letor, "competition-features.txt", "sample_letor")
    with page.results:
        data = upload and upload.content
        result = work.on_request(
            "Fitting a ranker for each penalty",
            upload and upload.digest,
            lambda progress: regularize(data or read_features(sample_letor(), "the sample"), progress=progress),
            is_quick=not data
            or (len(data.grades) <= _QUICK_DOCUMENTS and data.pairs * data.features.shape[1] <= _QUICK_PAIR_VALUES),
        )
        if result is None:
            page.answer("Press Start to fit a ranker to your file for each penalty.")
            return
        fit = result.at(penalty)
        sentence = ("" if upload else "This sample is generated. ") + sentences.about_penalty(result, fit, measure)
        median = f"{np.median(fit.smallest_edit):.3f}"
        edit = page.figure("Smallest edit to swap a pair", median, "smallest_edit", change="Median; a lower bound")
        quality = _figure(page, fit, "ndcg", "Ranking quality (nDCG)", ".3f")
        figures = [_figure(page, fit, measure, _NAMES[measure], MEASURES[measure].form), quality, edit]
        sample = "generated (seed 1) to show the trade-off; it was far weaker in a real competition"
        origin = f"from {upload.names[0]}" if upload else sample
        note = f"{result.documents:,} documents for {result.queries:,} queries, {origin}. Shading shows 95% intervals."
        note = " ".join((note, *data.notes)) if data else note
        curves = charts.against_penalty(result, fit, measure)
        page.present(sentence, figures, {"measured" if upload else "simulated": note}, **curves)
        if measure != "rbo":
            show.caption(page.form.tip("change_normalised"))
        show.chart(edits := charts.smallest_edits(result, fit), "smallest_edits")
        if fold := widgets.fold("Every pair", "every_pair"):
            with fold:
                show.table(edits.columns, "pairs", {"Smallest edit": "%.3f", "Edit made": "%.3f"})


def _figure(page: Page, fit: Fit, name: str, label: str, form: str) -> Figure:
    value = fit.measures[name]
    return page.figure(label, format(value.mean, form), name, change=f"95% interval: {value.span(form)}")
