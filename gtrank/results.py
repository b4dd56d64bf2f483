"""The public results: those of `analysis/`, which also show themselves in a notebook.

Only here does a result know of its drawing, which is loaded when it is first asked for.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from gtrank.analysis.market import axioms, curves, solution
from gtrank.analysis.policy import study as studies

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class _Tabled:
    def _repr_html_(self) -> str:
        from gtrank.report import notebook

        return str(notebook.html(self))


class _Plotted(_Tabled):
    def plot(self, *others: Any, measure: Any = "welfare") -> Any:
        """The dashboard's figure of this result, by Plotly. A sweep can be drawn together with `others`."""
        from gtrank.report import notebook

        return notebook.plot(self, others, measure)


class Audit(axioms.Audit, _Tabled): ...


class Extremes(solution.Extremes, _Plotted): ...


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
extremes = _giving(Extremes, solution.extremes, "extremes")
solve = _giving(Solution, solution.solve, "solve")
study = _giving(Study, studies.study_of, "study")
sweep = _giving(Sweep, curves.sweep, "sweep")
