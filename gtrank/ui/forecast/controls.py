"""The controls of a forecast's table, change and remedies."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import count
from typing import Any

import streamlit as st

from gtrank.analysis.forecast.outcome import forecast
from gtrank.basics.errors import validated
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted
from gtrank.content.catalogue import forecast_sample
from gtrank.content.glossary import term, tip
from gtrank.files.csv_export import rows_to_csv
from gtrank.files.forecast_file import write_forecast
from gtrank.files.visits.writing import to_rows, write_visits_workbook
from gtrank.model.edits import replaced
from gtrank.model.forecast.entry import Market
from gtrank.model.forecast.outlets import EVERYONE, Outlets, advantage_limits
from gtrank.model.forecast.rules import MOST_REMEDIES, Plan, Prominence, Remedy
from gtrank.model.identity import Path
from gtrank.model.scenario import LONGEST_NAME
from gtrank.report.drawing.words import capital, exact_percent
from gtrank.report.forecast import amounts, sentences
from gtrank.report.scenes.forecast import Dragged
from gtrank.ui import show, widgets
from gtrank.ui.dragging import declare
from gtrank.ui.forecast import importing, state

_REMOVED = "_removed_remedy"


def _plan() -> Plan:
    return state.form().value.plan


def _write(path: Path, value: object) -> None:
    field = next(step for step in reversed(path) if isinstance(step, str))
    changed = validated(Plan, replaced(_plan(), path, value).model_dump(), lambda _: f"the {field}")
    state.form().update(plan=changed)


def _share(label: str, key: str, path: Path, value: float, high: float = 1.0, **options: Any) -> None:
    limits = (0.0, high, 0.01)
    widgets.slider(show.escape(label), key, value, partial(_write, path), *limits, format="percent", **options)
    if not options.get("disabled"):
        declare.slider(key, value, limits, _dragged(_plan(), [path]), key, exact_percent)


def _times(label: str, key: str, value: float, write: widgets.Write, subject: Dragged, *room_for: float) -> None:
    """An advantage's slider."""
    limits = widgets.scale(key, (value, *room_for), advantage_limits(value, *room_for))

    def release(new: float) -> None:
        write(new)
        widgets.keep_scale(key, (new, *room_for), limits)

    widgets.slider(show.escape(label), key, value, release, *limits, format="×%.2f", help=tip("forecast.advantage"))
    declare.slider(key, value, limits, subject, key, amounts.times)


def _dragged(plan: Plan, paths: Iterable[Path]) -> Dragged:
    return Dragged.of(state.table(), state.in_view(plan), tuple(paths))


def assumption(field: str, high: float = 1.0, **options: Any) -> None:
    """One of the change's shares."""
    about, value = term(f"forecast.{field}"), getattr(_plan().change, field)
    _share(about.name, field, ("change", field), value, high, help=about.help, **options)


def target_names(table: Outlets) -> dict[str, str]:
    return {
        name: f"{isolated(name)} ({counted(len(rows), 'outlet')})" if name in table.groups else isolated(name)
        for name, rows in table.targets.items()
    }


def _advantage(table: Outlets, picker: Any, slider: Any) -> None:
    """One outlet's or group's at a time."""
    plan, today, form = _plan(), table.columns.advantage, state.form()
    names = {name: label for name, label in target_names(table).items() if name != EVERYONE} or target_names(table)
    usual = (form.value.favoured, *(name for name, _ in plan.change.prominence), table.names[int(today.argmax())])
    who = next(name for name in usual if name in names)
    with picker:
        key, label = widgets.listing_key("favoured", names), "Give or take away an advantage"
        widgets.choice(label, key, who, lambda new: form.update(favoured=new), names)
    rows, path = table.targets[who], ("change", "prominence")

    def others() -> Prominence:
        return tuple(pair for pair in _plan().change.prominence if pair[0] != who)

    def write(new: float) -> None:
        _write(path, others() if (today[rows] == new).all() else (*others(), (who, new)))

    value = dict(plan.change.prominence).get(who, float(Market(table, plan.change).advantage[rows[0]]))
    subject = _dragged(replaced(plan, path, (*others(), (who, value))), [(*path, len(others()), 1)])
    with slider:
        key, label = widgets.listing_key("advantage", [who]), f"Its advantage (today ×{today[rows].max():g})"
        _times(label, key, value, write, subject, *today[rows])


def the_change(table: Outlets) -> None:
    share, picker, slider = st.columns([4, 2, 3], gap="medium")
    with share:
        assumption("answer_share")
    _advantage(table, picker, slider)
    with st.container(key="more_of_the_change", horizontal=True, vertical_alignment="center"):
        if not table.has_money:
            assumption("margin", width=360)
        if prominence := _plan().change.prominence:
            told = sentences.the_change(table, _plan().change.model_copy(update={"answer_share": 0}))
            show.caption(f"{capital(told)}.")
            label = f"Back to today's {'advantages' if prominence[1:] else 'advantage'}"
            widgets.button(label, "same_advantages", _write, ("change", "prominence"), (), type="tertiary")


def add_remedy(remedy: Remedy, name: str) -> None:
    """Under `name`, or that with a number if it is taken."""
    taken = {other.name for other in _plan().remedies}
    free = next(found for k in count(1) if (found := name if k == 1 else f"{name[:90]} {k}") not in taken)
    _write(("remedies",), (*_plan().remedies, remedy.model_copy(update={"name": free})))


def _remove(remedy: Remedy) -> None:
    st.session_state[_REMOVED] = next((other for other in _plan().remedies if other.name == remedy.name), remedy)
    _write(("remedies",), tuple(other for other in _plan().remedies if other.name != remedy.name))


def _bring_back() -> None:
    if remedy := st.session_state.pop(_REMOVED, None):
        add_remedy(remedy, remedy.name)


def _aimed(place: int, field: str, label: str, usual: Callable[[], float], amount: Callable[..., None]) -> None:
    """Whom a remedy's prominence or support goes to, and how much: one control if all get the same."""
    table, path, key = state.table(), ("remedies", place, field), f"remedy_{place}_{field}"
    pairs, names = getattr(_plan().remedies[place], field), target_names(table)

    def now() -> dict[str, float]:
        return dict(getattr(_plan().remedies[place], field))

    def aim(chosen: list[str]) -> None:
        first = next(iter(now().values()), None)
        _write(path, tuple((name, now().get(name, usual() if first is None else first)) for name in chosen))

    def setter(whose: list[str]) -> widgets.Write:
        return lambda new: _write(path, tuple((name, new if name in whose else old) for name, old in now().items()))

    tie = widgets.bound(widgets.listing_key(key, names), [name for name, _ in pairs], aim)
    st.multiselect(label, list(names), format_func=names.__getitem__, placeholder="Nobody", **tie)
    if len({value for _, value in pairs}) == 1:
        amount("", f"{key}_amount", pairs[0][1], setter(list(dict(pairs))), range(len(pairs)))
    else:
        for number, (name, value) in enumerate(pairs):
            amount(f": {isolated(name)}", f"{key}_amount_{number}", value, setter([name]), [number])


def _remedy(place: int, remedy: Remedy) -> None:
    table, change, path, key = state.table(), _plan().change, ("remedies", place), f"remedy_{place}"

    def advantage(whose: str, key: str, value: float, write: widgets.Write, places: Sequence[int]) -> None:
        _times(f"Advantage{whose}", key, value, write, _dragged(_plan(), ((*path, "prominence", k, 1) for k in places)))

    def support(whose: str, key: str, value: float, write: widgets.Write, places: Sequence[int]) -> None:
        unit = f" ({table.currency})" if table.currency else ""
        label = show.escape(f"For each outlet{unit}{whose}")
        widgets.money(label, key, value, write, table.currency, help=tip("forecast.support"))

    def usual_support() -> float:
        gaps = sorted(filter(None, forecast(table, change).gaps))
        return float(f"{gaps[len(gaps) // 2]:.1g}") if gaps else 0.0

    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        tie = widgets.bound(f"{key}_name", remedy.name, lambda new: _write((*path, "name"), new))
        st.text_input("Name of the remedy", remedy.name, max_chars=LONGEST_NAME, **tie)
        widgets.once("Remove", f"{key}_remove", _remove, remedy, type="tertiary")
    for field, label in sentences.REMEDY_SHARES.items():
        is_idle = field == "answer_credit" and not change.answer_share
        value, hint = getattr(remedy, field), tip(f"forecast.{field}")
        _share(label, f"{key}_{field}", (*path, field), value, help=hint, disabled=is_idle)
    _aimed(place, "prominence", "Prominence for", lambda: 1.5, advantage)
    if table.has_money:
        _aimed(place, "support", "Support for", usual_support, support)


def remedies() -> None:
    listed = _plan().remedies
    with st.container(key="remedy_cards"):
        for place, remedy in enumerate(listed):
            with st.container(border=True, gap="xsmall"):
                _remedy(place, remedy)
    with st.container(horizontal=True, vertical_alignment="center"):
        is_full = len(listed) == MOST_REMEDIES
        widgets.once("Add a remedy", "add_remedy", add_remedy, Remedy(), "New remedy", disabled=is_full)
        if removed := st.session_state.get(_REMOVED):
            label = show.escape(f"Bring back {sentences.title(removed)}")
            widgets.once(label, "bring_back", _bring_back, type="tertiary", disabled=is_full)
        if is_full:
            show.caption(f"The table has room for {MOST_REMEDIES} remedies.")
        if not state.table().has_money:
            show.caption("Support is money, so it needs a table with revenue and costs.")


def _name(table: Outlets) -> str:
    return isolated(table.title) or "your table"


def data(table: Outlets) -> None:
    """Whose numbers these are, and the ways in and out."""
    sample, saved = forecast_sample(), state.saved()
    template = sample.table.model_copy(update={"title": ""})
    with st.container(key="forecast_data", horizontal=True, vertical_alignment="center"):
        size = f"{counted(len(table.outlets), 'outlet')}, {counted(len(table.topics), 'topic')}"
        whose = "An invented sample: no name or figure is real" if state.is_sample() else f"Using {_name(table)}"
        st.caption(show.escape(f"{whose} ({size})."), width="content")
        about = {"type": "tertiary", "mime": "application/json", "help": "One file with your table and remedies."}
        show.download("Save", lambda: write_forecast(saved), "forecast.json", "save_forecast", **about)
        if earlier := state.held().get("earlier"):
            label = show.escape(f"Back to “{_name(earlier.saved.table)}”")
            widgets.once(label, "earlier_table", state.go_back, type="tertiary")
        if saved != sample:
            widgets.once(
                "Start again from the sample", "sample", state.adopt, sample.table, sample.plan, type="tertiary"
            )
    declare.steady("forecast_data")
    with show.extras("Use your own table, or open a saved forecast", "visits"):
        show.caption(
            "A row for each outlet, and a column of visits for each topic. Revenue, Costs, Other income and Group are "
            "optional. An export of keywords and positions works too. Your numbers stay out of the address bar and "
            "the server's logs, and only this tab keeps them."
        )
        with st.container(horizontal=True):
            show.download("CSV template", lambda: rows_to_csv(to_rows(template)), "visits.csv", "visits_csv")
            show.download(
                "xlsx template", lambda: write_visits_workbook(template, None, {}), "visits.xlsx", "visits_xlsx"
            )
        importing.controls()
    importing.report()
