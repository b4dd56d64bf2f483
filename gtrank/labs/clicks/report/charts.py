"""Learning curves, the safeguards' table and the chart of fresh documents."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from gtrank.basics.arrays import Floats, Ints
from gtrank.basics.estimates import estimate, margins
from gtrank.files.csv_export import Columns
from gtrank.labs.clicks.fresh import Fresh
from gtrank.labs.clicks.learning import Outcomes
from gtrank.labs.clicks.report.sentences import against_production, effects, safeguard_names, verdict
from gtrank.labs.clicks.users import User
from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.colours import BLUE, GREEN, GREY, ORANGE, PINK, RED
from gtrank.report.drawing.plot import Axis, Band, Dash, Line, Plot, Symbol, numbers

STYLES: dict[User, tuple[str, Symbol]] = {
    "perfect": (GREEN, "square"),
    "navigational": (BLUE, "circle"),
    "informational": (ORANGE, "diamond"),
    "misleading": (RED, "x"),
}


class _Curves:
    """Curves over the same counts of queries, gathered with their numbers."""

    def __init__(self, queries: Ints) -> None:
        self.x = queries.tolist()
        self.layers: list[Band | Line] = []
        self.columns: dict[str, Iterable[object]] = {"Queries": self.x}

    def add(
        self, name: str, repeats: Floats, colour: str, symbol: Symbol | None, dash: Dash = "solid", width: float = 2
    ) -> None:
        """The mean of `repeats` (repeats x counts) inside its 95% interval."""
        mean, half = repeats.mean(axis=0), margins(repeats)
        self.layers.append(Band("", self.x, mean - half, mean + half, colour))
        self.layers.append(Line(name, self.x, mean, colour, dash, width, symbol, 6))
        self.columns |= {name: mean.tolist(), f"{name}: 95% margin": half.tolist()}

    def reference(self, name: str, values: Floats, dash: Dash) -> None:
        self.layers.append(Line(name, self.x, values, GREY, dash, 2))
        self.columns[name] = values.tolist()

    def quality_chart(self, title: str) -> Chart:
        """The axis fits the curves and their bands, in steps of 0.05 so that a small change leaves it still."""
        edges = [[layer.low, layer.high] if isinstance(layer, Band) else [layer.y] for layer in self.layers]
        twentieths = 20 * np.concatenate(list(map(numbers, edges)))
        low, high = max(np.floor(twentieths.min() - 0.1), -0.2), min(np.ceil(twentieths.max() + 0.1), 20.2)
        return self.chart(title, Axis("Quality (nDCG@10)", low / 20, high / 20, ".3f"))

    def chart(self, title: str, up: Axis) -> Chart:
        return Chart(title, Plot(self.layers, Axis("Queries so far", 0, self.x[-1] * 1.02), up, 360), self.columns)


def learning_chart(outcomes: Outcomes, user: User, shown: bool) -> Chart:
    """Every kind of user, with `user` in bold: the learned ranker, or else the lists that were `shown`."""
    chosen = outcomes[user]
    curves = _Curves(chosen.queries[1:] if shown else chosen.queries)
    for kind, result in outcomes.items():
        values = result.shown if shown else result.learned
        curves.add(kind.capitalize(), values, *STYLES[kind], width=3.5 if kind == user else 1.2)
    reference = chosen.production_shown if shown else chosen.production
    curves.reference("Old ranker", np.full(len(curves.x), reference.mean()), "dash")
    stands = verdict(against_production(chosen)[shown].paired, "better than", "about as good as", "worse than")
    point = f"see lists {stands} before, on average" if shown else f"teach a ranker {stands} the old one"
    return curves.quality_chart(f"{user.capitalize()} users {point}")


def guarded_chart(guarded: Outcomes, free: Outcomes, shown: bool, *, any_on: bool) -> Chart:
    """Honest and misleading users, with the safeguards (solid) and without (dotted, and broad so as not to hide)."""
    queries = free["misleading"].queries
    curves = _Curves(queries[1:] if shown else queries)
    sides: list[tuple[Outcomes, str, Dash, float]] = [(guarded, "guarded", "solid", 1.5), (free, "unguarded", "dot", 4)]
    for user in free:
        for outcomes, label, dash, width in sides if any_on else sides[1:]:
            values = outcomes[user].shown if shown else outcomes[user].learned
            curves.add(f"{user.capitalize()}, {label}", values, *STYLES[user], dash=dash, width=width)
    subject = "the lists shown" if shown else "the learned ranker"
    if not any_on:
        return curves.quality_chart(f"With no safeguard, the clicks alone steer {subject}")
    change = effects(guarded, free)["Lists, misled" if shown else "Ranker, misled"]
    guarding = verdict(change.paired, "improves", "barely changes", "worsens")
    return curves.quality_chart(f"When clicks mislead, guarding {guarding} {subject}")


def effect_table(guarded: Mapping[tuple[str, ...], Outcomes], free: Outcomes) -> tuple[Columns, Columns]:
    """One row for each set of safeguards: as text for the screen, and as numbers for download."""
    rows = [effects(outcomes, free) for outcomes in guarded.values()]
    text = {"Safeguard": [safeguard_names(names) for names in guarded]}
    numbers: dict[str, list[Any]] = dict(text)
    for heading in rows[0]:
        text[heading] = [str(row[heading]) for row in rows]
        numbers[heading] = [row[heading].paired.mean for row in rows]
        numbers[f"{heading}: 95% margin"] = [row[heading].paired.margin for row in rows]
    return text, numbers


def fresh_chart(result: Fresh) -> Chart:
    curves = _Curves(result.queries)
    curves.reference("Oracle", (result.oracle - result.never) * result.queries / result.queries[-1], "dash")
    curves.add("Thompson sampling", result.gains[1], GREEN, None, width=3)
    curves.add("Fixed share", result.gains[0], PINK, None, "dashdot", 3)
    curves.reference("Never exploring", np.zeros(len(curves.x)), "dot")
    title = verdict(
        estimate(result.gains[1, :, -1] - result.gains[0, :, -1]),
        "Thompson sampling ends ahead of the fixed share",
        "Thompson sampling and the fixed share end about level",
        "The fixed share ends ahead of Thompson sampling",
        least=0.5,
    )
    scale = result.queries[-1] / 10
    low, high = min(result.gains.mean(axis=1).min(), -scale / 5), max(result.oracle - result.never, scale)
    return curves.chart(title, Axis("Clicks gained over never exploring", low * 1.1, high * 1.1, ".1f"))
