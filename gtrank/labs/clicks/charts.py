"""Learning curves, the safeguards' table and the chart of fresh documents."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import plotly.graph_objects as go

from gtrank.basics.arrays import Floats, Ints
from gtrank.basics.estimates import Estimate, estimate, margins
from gtrank.labs.clicks.effects import Effect, Outcomes, effect
from gtrank.labs.clicks.fresh import Fresh
from gtrank.labs.clicks.sentences import against_production, safeguard_names, signed, verdict
from gtrank.labs.clicks.users import User
from gtrank.report.chart import BLUE, GREEN, GREY, ORANGE, PINK, RED, Chart, axis, band, figure

STYLES: dict[User, tuple[str, str]] = {
    "perfect": (GREEN, "square"),
    "navigational": (BLUE, "circle"),
    "informational": (ORANGE, "diamond"),
    "misleading": (RED, "x"),
}
EFFECT_HEADINGS = {
    "honest_final": "Ranker, honest",
    "honest_shown": "Lists, honest",
    "misled_final": "Ranker, misled",
    "misled_shown": "Lists, misled",
}


class _Curves:
    """Curves over the same counts of queries, gathered with their numbers."""

    def __init__(self, queries: Ints) -> None:
        self.x = queries.tolist()
        self.traces: list[go.Scatter] = []
        self.columns: dict[str, Iterable[object]] = {"Queries": self.x}

    def add(self, name: str, repeats: Floats, colour: str, symbol: str = "", **line: Any) -> None:
        """The mean of `repeats` (repeats x counts) inside its 95% interval."""
        mean, half = repeats.mean(axis=0), margins(repeats)
        self.traces.append(band(self.x, (mean - half).tolist(), (mean + half).tolist(), colour))
        marker = {"symbol": symbol, "size": 7, "maxdisplayed": 6} if symbol else None
        self.line(name, mean, colour, marker, **line)
        self.columns[f"{name}: 95% margin"] = half.tolist()

    def line(self, name: str, values: Floats, colour: str, marker: dict[str, Any] | None = None, **line: Any) -> None:
        self.columns[name] = y = values.tolist()
        mode = "lines+markers" if marker else "lines"
        self.traces.append(
            go.Scatter(x=self.x, y=y, name=name, mode=mode, marker=marker, line={"color": colour} | line)
        )

    def chart(self, title: str, y: dict[str, Any]) -> Chart:
        x = axis("Queries so far", range=[0, self.x[-1] * 1.02], tickformat=",")
        drawn = figure(self.traces, x, y, height=360, hovermode="x unified", legend_traceorder="normal")
        return Chart(title, drawn, self.columns)


def _quality_axis() -> dict[str, Any]:
    return axis("Quality (nDCG@10)", range=[0, 1], hoverformat=".3f")


def learning_chart(outcomes: Outcomes, user: User, *, shown: bool) -> Chart:
    """Every kind of user, with `user` in bold: the learned ranker, or else the lists that were `shown`."""
    chosen = outcomes[user]
    curves = _Curves(chosen.queries[1:] if shown else chosen.queries)
    for kind, result in outcomes.items():
        values = result.shown if shown else result.learned
        curves.add(kind.capitalize(), values, *STYLES[kind], width=3.5 if kind == user else 1.2)
    reference = chosen.production_shown if shown else chosen.production
    curves.line("Old ranker", np.full(len(curves.x), reference.mean()), GREY, dash="dash")
    stands = verdict(against_production(chosen)[shown], "better than", "about as good as", "worse than")
    point = f"see lists {stands} before, on average" if shown else f"teach a ranker {stands} the old one"
    return curves.chart(f"{user.capitalize()} users {point}", _quality_axis())


def guarded_chart(guarded: Outcomes, free: Outcomes, honest: User, *, shown: bool, any_on: bool) -> Chart:
    """Honest and misleading users, with the safeguards (solid) and without (dotted)."""
    queries = free[honest].queries
    curves = _Curves(queries[1:] if shown else queries)
    kinds: tuple[User, User] = (honest, "misleading")
    for user in kinds:
        for outcomes, label, dash in [(guarded, "guarded", "solid")] * any_on + [(free, "unguarded", "dot")]:
            values = outcomes[user].shown if shown else outcomes[user].learned
            curves.add(f"{user.capitalize()}, {label}", values, *STYLES[user], dash=dash)
    subject = "the lists shown" if shown else "the learned ranker"
    if not any_on:
        return curves.chart(f"With no safeguard, the clicks alone steer {subject}", _quality_axis())
    change = effect(guarded, free, honest)
    guarding = verdict(change.misled_shown if shown else change.misled_final, "improves", "barely changes", "worsens")
    return curves.chart(f"When clicks mislead, guarding {guarding} {subject}", _quality_axis())


def effect_table(effects: Mapping[tuple[str, ...], Effect]) -> tuple[dict[str, list[str]], dict[str, list[Any]]]:
    """One row for each set of safeguards: as text for the screen, and as numbers for download."""
    text = {"Safeguard": [safeguard_names(names) for names in effects]}
    numbers: dict[str, list[Any]] = dict(text)
    for field, heading in EFFECT_HEADINGS.items():
        changes: list[Estimate] = [getattr(each, field) for each in effects.values()]
        text[heading] = [signed(change, 3) for change in changes]
        numbers[heading] = [change.mean for change in changes]
        numbers[f"{heading}: 95% margin"] = [change.margin for change in changes]
    return text, numbers


def fresh_chart(result: Fresh) -> Chart:
    curves = _Curves(result.queries)
    curves.line("Oracle", (result.oracle - result.never) * result.queries / result.queries[-1], GREY, dash="dash")
    curves.add("Thompson sampling", result.gains[1], GREEN, "circle")
    curves.add("Fixed share", result.gains[0], PINK, "square")
    curves.line("Never exploring", np.zeros(len(curves.x)), GREY, dash="dot")
    title = verdict(
        estimate(result.gains[1, :, -1] - result.gains[0, :, -1]),
        "Thompson sampling ends ahead of the fixed share",
        "Thompson sampling and the fixed share end about level",
        "The fixed share ends ahead of Thompson sampling",
        least=0.5,
    )
    scale = result.queries[-1] / 10
    low, high = min(result.gains.mean(axis=1).min(), -scale / 5), max(result.oracle - result.never, scale)
    return curves.chart(
        title, axis("Clicks gained over never exploring", range=[low * 1.1, high * 1.1], hoverformat=".1f")
    )
