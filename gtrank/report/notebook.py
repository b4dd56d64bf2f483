"""Results in a notebook: as tables, and as the dashboard's figures."""

from collections.abc import Iterator, Sequence
from functools import singledispatch
from typing import Any

from markupsafe import Markup

from gtrank.analysis.forecast.outcome import Forecast
from gtrank.analysis.market.axioms import Audit
from gtrank.analysis.market.curves import Sweep, overview
from gtrank.analysis.market.mistakes import Logit
from gtrank.analysis.market.outcome import Outcome
from gtrank.analysis.market.solution import Extremes, Solution
from gtrank.analysis.policy.study import Study
from gtrank.analysis.research.dynamics import Play
from gtrank.analysis.research.profiles import Evaluation
from gtrank.basics.errors import InputError, quoted
from gtrank.basics.user_text import isolated
from gtrank.basics.version import MAKER
from gtrank.model.measures import Measure
from gtrank.model.scenario import Scenario
from gtrank.report import plain_text, research
from gtrank.report.drawing import markup, to_plotly
from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.plot import Plot
from gtrank.report.drawing.words import percent, ratio
from gtrank.report.forecast import pictures, sentences, tables
from gtrank.report.market import curves, fairness, market_text
from gtrank.report.market.measures import SHORT, value_of
from gtrank.report.policy import check_pictures, study_text

_ROWS_SHOWN = 21


def _page(*parts: str) -> Markup:
    """Sentences are escaped; tables are already markup."""
    return Markup("").join(Markup("<div>{}</div>").format(part) for part in (*parts, MAKER) if part)


def _table(rows: Sequence[Sequence[str]]) -> Markup:
    return markup.grid(rows[0], rows[1:], _ROWS_SHOWN)


def _tables(scenario: Scenario, outcome: Outcome, heading: str, found: Solution | None = None) -> Iterator[Markup]:
    return map(_table, plain_text.outcome_tables(scenario, outcome, heading, found))


@singledispatch
def html(result: object) -> Markup:
    raise NotImplementedError(type(result))


@html.register
def _solution(result: Solution) -> Markup:
    shown = _tables(result.scenario, result.worst, "Worst equilibrium", result) if result.worst else ()
    return _page(market_text.story(result, result.worst), *shown, market_text.basis(result))


@html.register
def _logit(result: Logit) -> Markup:
    return _page(research.logit_summary(result), *_tables(result.scenario, result.outcome, "On average"))


@html.register
def _evaluation(result: Evaluation) -> Markup:
    shown = _tables(result.scenario, result.outcome, "On average" if result.outcome.strategies else "Value")
    return _page(research.verdict(result), _table(research.reply_rows(result)), *shown)


@html.register
def _play(result: Play) -> Markup:
    return _page(research.play_summary(result), _table(research.play_rows(result)))


@html.register
def _sweep(result: Sweep) -> Markup:
    return _page(f"{curves.finding(result, 'welfare')}.", _table(plain_text.sweep_rows(result)), curves.caveat(result))


@html.register
def _extremes(result: Extremes) -> Markup:
    if not (result.worst and result.best):
        return _page(
            "There is no stable outcome (pure equilibrium)."
            if result.complete
            else "No stable outcome (pure equilibrium) was found."
        )
    ends, names = (result.worst, result.best), result.scenario.publisher_names
    rows = [["", *(f"{end} {'equilibrium' if result.complete else 'found'}" for end in ("Worst", "Best"))]]
    rows += [[SHORT[m], *(percent(getattr(end, m)) for end in ends)] for m in SHORT if m != "price_of_anarchy"]
    rows += [list(map(isolated, row)) for row in zip(names, *(end.choices for end in ends), strict=True)]
    price = ratio(result.price_of_anarchy, not (result.complete and result.optimum_exact))
    return _page(_table(rows), f"Price of anarchy: {price}.")


@html.register
def _audit(result: Audit) -> Markup:
    examples = (f"{name}: {text}" for name, text in fairness.counter_examples(result))
    return _page(markup.drawn(fairness.checklist([result]).figure), *examples, fairness.scope(result.scenario))


@html.register
def _study(result: Study) -> Markup:
    told = f"{study_text.nearby(result)} {study_text.unrelated(result)}"
    return _page(told, _table(plain_text.study_rows(result)), f"Simulated. {study_text.basis(result)}")


@html.register
def _forecast(result: Forecast) -> Markup:
    return _page(sentences.on_own_figures(result), markup.drawn(tables.one_forecast(result).figure))


def plot(result: Any, others: Sequence[Any], measure: Measure) -> to_plotly.PlotlyFigure:
    known = result.measures if isinstance(result, Forecast) else tuple(SHORT)
    if measure not in known:
        raise InputError(f"The measure {quoted(measure)} is not known; use one of {', '.join(known)}.")
    if others and not all(isinstance(curve, Sweep) for curve in (result, *others)):
        raise InputError("Only sweeps can be drawn together.")
    drawn = curves.side_by_side([result, *others], measure) if others else chart(result, measure)
    assert isinstance(drawn.figure, Plot)
    return to_plotly.titled(drawn.title, drawn.figure)


@singledispatch
def chart(result: object, measure: Measure) -> Chart:
    raise NotImplementedError(type(result))


chart.register(Forecast, pictures.for_notebook)
chart.register(Logit, research.logit_chart)
chart.register(Play, research.play_chart)


@chart.register
def _curve(result: Sweep, measure: Measure) -> Chart:
    level = result.scenario.ranker.randomness
    now = [value_of(measure, point.worst, result.optimum) for point in result.points if point.randomness == level]
    return curves.against_randomness(result, [measure], level, now[:1])


@chart.register
def _on_its_curve(result: Solution | Extremes, measure: Measure) -> Chart:
    """As on the Market page: the result is a mark on the curve of its market."""
    scenario, now = result.scenario, value_of(measure, result.worst, result.optimum)
    return curves.against_randomness(overview(scenario), [measure], scenario.ranker.randomness, [now])


@chart.register
def _changes(result: Study, measure: Measure) -> Chart:
    if measure != "welfare":
        raise InputError("A study measures only welfare.")
    return check_pictures.spread(result)
