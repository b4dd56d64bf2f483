"""The public results: those of `analysis/`, which also show themselves in a notebook.

Only here does a result know of its drawing, which is loaded when it is first asked for.
"""

import os
import warnings
from collections.abc import Callable, Mapping
from functools import wraps
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from gtrank.analysis.forecast import outcome
from gtrank.analysis.market import axioms, curves, mistakes, solution
from gtrank.analysis.policy import study as studies
from gtrank.analysis.research import dynamics, profiles
from gtrank.files.visits.opening import choices_of, open_visits
from gtrank.model.forecast.rules import NO_REMEDY, Change, changed

if TYPE_CHECKING:
    import pandas

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class _Tabled:
    def _repr_html_(self) -> str:
        from gtrank.report import notebook

        return str(notebook.html(self))


class _Plotted(_Tabled):
    def plot(self, *others: Any, measure: Any = "welfare") -> Any:
        """A figure of this result, by Plotly. A sweep can be drawn together with `others`."""
        from gtrank.report import notebook

        return notebook.plot(self, others, measure)


class Audit(axioms.Audit, _Tabled): ...


class Evaluation(profiles.Evaluation, _Tabled): ...


class Extremes(solution.Extremes, _Plotted): ...


class Forecast(outcome.Forecast, _Plotted):
    def plot(self, *others: Any, measure: Any = "visits") -> Any:
        """Each outlet's visits, revenue or profit: today, at first and in the end."""
        return super().plot(*others, measure=measure)


class Logit(mistakes.Logit, _Plotted): ...


class Play(dynamics.Play, _Plotted): ...


class Solution(solution.Solution, _Plotted): ...


class Study(studies.Study, _Plotted): ...


class Sweep(curves.Sweep, _Plotted): ...


def _giving(
    result: Callable[..., Result], function: Callable[Arguments, Any], name: str
) -> Callable[Arguments, Result]:
    @wraps(function)
    def public(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        return result(**vars(function(*arguments, **keywords)))

    # So that it pickles, for an executor.
    public.__module__, public.__name__, public.__qualname__ = __name__, name, name
    return public


audit = _giving(Audit, axioms.audit, "audit")
evaluate = _giving(Evaluation, profiles.evaluate, "evaluate")
extremes = _giving(Extremes, solution.extremes, "extremes")
logit = _giving(Logit, mistakes.logit, "logit")
play = _giving(Play, dynamics.play, "play")
solve = _giving(Solution, solution.solve, "solve")
study = _giving(Study, studies.study_of, "study")
sweep = _giving(Sweep, curves.sweep, "sweep")


def forecast(
    path_or_dataframe: "str | os.PathLike[str] | pandas.DataFrame",
    *,
    answer_share: float | None = None,
    answer_credit: float | None = None,
    answer_fidelity: float | None = None,
    prominence: Mapping[str, float] | None = None,
    flatten: float | None = None,
    support: Mapping[str, float] | None = None,
    margin: float | None = None,
    theta: float | None = None,
    **choices: Any,
) -> Forecast:
    """What these rules do to a table of today's visits and accounts. Bad input raises InputError.

    A rule that is left out is as today, or as in the change of a saved forecast. `prominence` and `support` are by the
    name of an outlet or a group. `choices` decide how the table is read, and what was assumed is a warning.
    """
    opened = open_visits(path_or_dataframe, choices_of(**choices), lambda choice, option: f"{choice}={option!r}")
    for notice in opened.notices:
        warnings.warn(notice, stacklevel=2)
    given = {"answer_share": answer_share, "answer_fidelity": answer_fidelity, "margin": margin, "theta": theta}
    change = changed(opened.plan.change if opened.plan else Change(), prominence=prominence, **given)
    remedy = changed(NO_REMEDY, answer_credit=answer_credit, flatten=flatten, support=support)
    return Forecast(**vars(outcome.forecast(opened.table, change, remedy)))
