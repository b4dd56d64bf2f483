"""How a result shows itself in a notebook. The drawing lies in a later layer, and is loaded only when asked for."""

from importlib import import_module
from typing import Any


class Tabled:
    def _repr_html_(self) -> str:
        return str(import_module("gtrank.report.notebook").html(self))


class Plotted(Tabled):
    def plot(self, *others: Any, measure: str = "welfare") -> Any:
        """The dashboard's Plotly figure of this result. A sweep can be drawn together with `others`."""
        return import_module("gtrank.report.notebook").plot(self, others, measure)
