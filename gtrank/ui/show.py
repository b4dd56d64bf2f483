"""The parts that every page is built from. Their text arguments are plain text unless said otherwise."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gtrank.basics.version import MAKER
from gtrank.files.csv_export import Columns, to_csv
from gtrank.report.drawing import to_plotly, to_svg
from gtrank.report.drawing.chart import Chart, Custom
from gtrank.report.drawing.markup import plot_tables
from gtrank.report.drawing.plot import Plot
from gtrank.report.parts import Basis, Figure, Kind, Part, Scene, Sentence, html
from gtrank.ui.workarounds import reuse

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit makes links, arrows and icons from text after it has read the backslashes; a word joiner stops that.
_REWRITTEN = re.compile(r"(?<=www)(?=\.)|(?<=\S)(?=@)|(?<=:)(?=[^\s\d])|(?<=[-<>~])(?=[->=])", re.IGNORECASE)


@dataclass(frozen=True)
class Html:
    """Long markup for `st.html`, which would search a plain string for indentation to remove."""

    text: str

    def _repr_html_(self) -> str:
        return self.text


class Drawn(dict[str, Part]):
    """A scene for visitors to share under its `name`, with the HTML of its charts, which is the slow part to make."""

    def __init__(self, scene: Scene, name: Hashable) -> None:
        super().__init__(scene)
        charts = {key: item for key, item in scene.items() if isinstance(item, Chart)}
        self.markup = {key: html(item) for key, item in charts.items() if not _for_plotly(item)}
        self.name = name


def _for_plotly(item: Chart) -> Plot | None:
    return item.figure if isinstance(item.figure, Plot) and item.figure.is_interactive else None


def escape(text: str) -> str:
    """Text that Markdown shows as typed."""
    return _PUNCTUATION.sub(r"\\\g<0>", _REWRITTEN.sub("\N{WORD JOINER}", text))


def answer(sentence: str) -> None:
    """The computed sentence that answers the page's question."""
    part(Sentence(sentence), "answer")


def basis(kind: Kind, note: str) -> None:
    """Say whether the numbers are exact, a bound, simulated (give the seed and the interval) or measured on data."""
    st.html(html(Basis(kind, note)))


def caption(text: str) -> None:
    reuse.draw(st.caption, escape(text))


def figures(items: Sequence[Figure]) -> None:
    """A row of key figures, two abreast on a phone."""
    part(list(items), "figures")


def chart(item: Chart, key: str, markup: str = "") -> None:
    """A chart under its title, to download as numbers or as a drawing. `markup` is its HTML, if that is known."""
    with st.container(key=f"chart_{key}", gap="xsmall"):
        if plot := _for_plotly(item):
            st.html(html(replace(item, figure=Custom(plot_tables(item)))))
            st.plotly_chart(to_plotly.figure(plot), key=key, config={"displayModeBar": False})
        else:
            reuse.draw(_keyed, key, markup or html(item))
        with st.container(key=f"saving_{key}", horizontal=True, vertical_alignment="center"):
            _numbers(item.columns, key)
            look = {"type": "tertiary", "mime": "image/svg+xml"}
            download("Figure as SVG", lambda: to_svg.svg(item), f"{key}.svg", f"svg_{key}", **look)


def part(item: Part, key: str) -> None:
    """In a container of its key, where a dragged slider's frames take its place. It is empty for an absent part."""
    if isinstance(item, Chart):
        chart(item, key)
    else:
        reuse.draw(_keyed, key, html(item))


def _keyed(key: str, markup: str) -> None:
    if markup:
        st.container(key=key).html(Html(markup))
    else:
        st.container(key=key).empty()  # a container with nothing in it is not drawn


def parts(scene: Scene, *keys: str) -> None:
    for key in keys:
        if isinstance(item := scene[key], Chart) and isinstance(scene, Drawn):
            chart(item, key, scene.markup.get(key, ""))
        else:
            part(item, key)


def table(columns: Columns, key: str, formats: dict[str, str] | None = None, typed: Columns | None = None) -> None:
    """A table, with its numbers to download. `formats` maps a column to a number format such as "%.2f" or "percent".

    `typed` is what downloads, when `columns` holds values that are already worded.
    """
    listed = {name: list(values) for name, values in columns.items()}
    shown: dict[str, list[Any]] = dict(listed)
    config = {}
    for name, form in (formats or {}).items():
        # Streamlit's own "percent" lines up only with a step, at which it cuts the digits off.
        config[name] = st.column_config.NumberColumn(format="%.2f%%" if form == "percent" else form)
        if form == "percent" and name in shown:
            shown[name] = [share and 100 * share for share in shown[name]]
    with st.container(gap="xsmall"):
        st.dataframe(shown, key=key, hide_index=True, column_config=config, placeholder="–")
        _numbers(typed or listed, key)


def download(label: str, make: Callable[[], bytes | str], file_name: str, key: str, **options: Any) -> None:
    """A download that is made only on a click, in another thread: `make` must not touch Streamlit.

    `held_clicks.js` holds the click until the button has been drawn with whatever was typed before it.
    """
    st.download_button(label, make, file_name, key=key, on_click="ignore", icon=":material/download:", **options)


def _numbers(columns: Columns, key: str) -> None:
    file_name = f"{key} ({MAKER}).csv"
    download("Numbers as CSV", lambda: to_csv(columns), file_name, f"csv_{key}", type="tertiary", mime="text/csv")


def extras(label: str, key: str) -> DeltaGenerator:
    """A fold for the lesser controls. Presentation mode hides it."""
    return st.container(key=f"extras_{key}").expander(label)


def method(markdown: str) -> None:
    """The fold that ends every page: formula, assumptions and source, in Markdown."""
    reuse.draw(_method, markdown)


def _method(markdown: str) -> None:
    extras("How this is computed", "method").markdown(markdown)


def problem(sentence: str) -> None:
    """Show what is wrong with some input, here."""
    st.error(escape(sentence), icon=":material/error:")


def complain(sentence: str) -> None:
    """From a callback: show what is wrong with some input at the top of the next run."""
    st.session_state["_complaint"] = sentence


def notify(sentence: str) -> None:
    """From a callback: say what was done at the top of the next run."""
    st.session_state["_notice"] = sentence


def complaints(repeats: bool = False) -> bool:
    """What callbacks left to say, after the last run's messages if it `repeats` them. True if input was refused."""
    fresh = {slot: st.session_state[slot] for slot in ("_complaint", "_notice") if slot in st.session_state}
    earlier = st.session_state.get("_last_messages", {}) if repeats else {}
    messages = st.session_state["_last_messages"] = earlier | fresh
    # The slot is always there, so that a message does not shift and remount the rest of the page.
    with st.container(key="complaint"):
        if sentence := messages.get("_complaint"):
            problem(sentence)
        if sentence := messages.get("_notice"):
            st.info(escape(sentence), icon=":material/info:")
    for slot in fresh:  # only now, since a newer request can stop this run at any step
        del st.session_state[slot]
    return "_complaint" in messages


def document(page: str, name: str) -> None:
    """A preview of a printable page of our own making."""
    st.iframe(page, height=900, alt=name)


def script(code: str) -> None:
    """Run our own JavaScript, once for each change of its text. Never pass it anything of a user's."""
    st.html(f"<script>{code}</script>", unsafe_allow_javascript=True)


def bring_into_view(key: str, news: Hashable) -> None:
    """Scroll as little as it takes to show the container `key`, once for each change of `news`."""
    scroll = f"document.querySelector('.st-key-{key}')?.scrollIntoView({{block: 'nearest'}})"
    script(f"/* {hash(news)} */ setTimeout(() => {scroll}, 300)")
