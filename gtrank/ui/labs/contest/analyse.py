"""Measure a real competition."""

import streamlit as st

from gtrank.basics.wording import listed
from gtrank.files.csv_export import Columns
from gtrank.files.text import Files
from gtrank.labs.contest import analyse, read_competition
from gtrank.labs.contest.analysis import MEASURES, Analysis, Summary, ranked_games
from gtrank.labs.contest.competition import MOST_BYTES, Competition
from gtrank.labs.contest.readers import added
from gtrank.labs.contest.report import charts, sentences
from gtrank.labs.contest.simulation import sample_competition
from gtrank.report.parts import Figure
from gtrank.solvers.budget import Progress
from gtrank.ui import show, widgets, work
from gtrank.ui.labs.contest.controls import Page
from gtrank.ui.upload import Uploader

_HEADLINES = ("gain_toward_winner", "control", "kendall_distance", "top_change", "rbo")
_TEXT_HEADLINES = ("likeness", "unique_lost", "texts_changed")
_QUICK_DOCUMENTS, _QUICK_CHARACTERS = 3000, 3_000_000


def _read(files: Files, progress: Progress) -> Competition:
    ranked_games(competition := read_competition(files, progress=progress))
    return competition


_UPLOADER = Uploader("contest", "competition", _read, MOST_BYTES, added, lambda found: found.unused_files)


def view(page: Page) -> None:
    page.form.include("Games", "competition_ranker")
    page.form.include_files(_UPLOADER)
    with page.top:
        upload = _UPLOADER.current(on_other_data=lambda: page.form.update(competition_ranker=""))
    games = page.controls.container()
    with page.controls:
        _UPLOADER.draw("Your own competition", folder="Or its whole folder", help=page.form.tip("competition"))
        show.caption("A CSV of query, round, author, text and position; or .trectext and .position files.")
        show.caption("Files that you choose together are one competition. The next one takes its place.")
        show.download("Sample CSV", lambda: sample_competition().to_csv(), "competition.csv", "sample_csv")
    with page.results:
        competition, source = (upload.content, upload.digest) if upload else (sample_competition(), "sample")
        texts = [len(entry.text or "") for entry in competition.entries]
        is_quick = len(texts) <= _QUICK_DOCUMENTS and sum(texts) <= _QUICK_CHARACTERS
        analysis = work.on_request("Measuring", source, lambda report: analyse(competition, report), is_quick=is_quick)
        if analysis is None:
            page.answer(f"Press Start to measure these {len(texts):,} documents.")
            return
        with games:
            summary = _chosen(page, analysis)
        sentence = ("" if upload else "This sample is simulated. ") + sentences.about_competition(summary)
        found = summary.pooled
        headlines = [name for name in _HEADLINES if name in found] or [n for n in _TEXT_HEADLINES if n in found]
        figures = [_figure(page, summary, name) for name in headlines]
        used = upload and [name for name in upload.names if name not in competition.unused_files]
        origin = f"from {listed(used, 4)}" if used else "among simulated rivals, seed 1"
        note = f"{sentences.size(summary)}, {origin}. Means over all rounds, with 95% intervals."
        page.present(sentence, figures, {"measured" if upload else "simulated": note})
        if analysis.notes:
            st.container(key="notes").info(show.escape(" ".join(analysis.notes)))
        page.charts(**charts.by_round(summary))
        if found and analysis.by_ranker:
            _table("The rankers side by side", charts.rankers_table(analysis), "rankers")
        if found:
            _table("Every measure by round, with its 95% interval", charts.measures_table(summary), "measures")


def _table(title: str, columns: Columns, key: str) -> None:
    st.markdown(f"**{title}**")
    show.table(columns, key, {name: "%.3f" for name in columns if name.startswith(("Mean", "Ranker"))})


def _chosen(page: Page, analysis: Analysis) -> Summary:
    if not analysis.by_ranker:
        return analysis.overall
    names = {"": "All rankers"} | {name: f"Ranker {name}" for name in analysis.by_ranker}
    key, ranker, write = page.form.tie("competition_ranker", "Games")
    widgets.choice("Games", key, ranker if ranker in names else "", write, names)
    return analysis.by_ranker.get(ranker, analysis.overall) if ranker else analysis.overall


def _figure(page: Page, summary: Summary, name: str) -> Figure:
    value, measure = summary.pooled[name], MEASURES[name]
    return page.figure(measure.label, format(value.mean, measure.form), name, change=f"({value.span(measure.form)})")
