"""Results for the pages: computed with a progress bar, and remembered in bounded caches that all visitors share.

A result depends on nothing but its key and is never changed, so sharing shows no visitor anything of another's.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

import streamlit as st

from gtrank.analysis.axioms import Audit, audit
from gtrank.analysis.curves import Sweep, evenly, is_quick, sweep
from gtrank.analysis.solution import Solution, headline, widened
from gtrank.analysis.study import Study
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import Ranking, Scenario
from gtrank.solvers.budget import PAGE_EFFORT, Progress
from gtrank.ui import show, state

Result = TypeVar("Result")
EFFORTS = (PAGE_EFFORT, 10 * PAGE_EFFORT, 100 * PAGE_EFFORT)
_CURVE_EFFORT = 0.1


class Memory(Generic[Result]):
    """The most recently used results of one kind."""

    def __init__(self, label: str, size: int) -> None:
        self._label, self._size = label, size
        self._results: OrderedDict[Hashable, Result] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, compute: Callable[[Progress], Result]) -> Result:
        with show.progress(self._label) as progress:
            with self._lock:
                result = self._results.get(key)
            if result is None:
                result = compute(progress)
        with self._lock:
            self._results[key] = result
            self._results.move_to_end(key)
            if len(self._results) > self._size:
                self._results.popitem(last=False)
        return result

    def on_request(self, key: Hashable, scenario: Scenario, compute: Callable[[Progress], Result]) -> Result | None:
        """As `get` for a quick market. For a large one, None until the visitor presses the button drawn here."""
        if not is_quick(scenario) and st.session_state.get("_requested") != key:
            st.caption("This market is large, so this can take a minute. Moving any control stops it.")
            st.button(
                "Start", key="start_work", type="primary", on_click=lambda: st.session_state.update(_requested=key)
            )
            return None
        return self.get(key, compute)


_headlines = Memory[Solution]("Searching for equilibria", 256)
_solutions = Memory[Solution]("Looking at mixed equilibria", 32)
studies = Memory[Study]("Solving other markets", 32)
_audits = Memory[Audit]("Checking each ranker", 96)
_curves = Memory[Sweep]("Trying every level of randomness", 96)


def market_of(scenario: Scenario) -> Scenario:
    """The scenario without its ranker, as a key."""
    return scenario.model_copy(update={"ranker": Ranking()})


def effort(scenario: Scenario) -> float:
    """The usual allowance, or the larger one that was asked for on this scenario."""
    work = state.work()
    return EFFORTS[work.searches if work.scenario == scenario else 0]


def search_longer(scenario: Scenario) -> None:
    if scenario == state.scenario():
        state.count_searches(min(state.work().searches + 1, len(EFFORTS) - 1))


def solution(scenario: Scenario, allowance: float = PAGE_EFFORT) -> Solution:
    return _headlines.get((scenario, allowance), lambda progress: headline(scenario, allowance, progress))


def full_solution(known: Solution, allowance: float) -> Solution:
    return _solutions.get((known.scenario, allowance), lambda progress: widened(known, allowance, progress))


def curve(scenario: Scenario) -> Sweep:
    """Every hundredth of randomness for a quick market, every twentieth for a large one."""
    key, levels = scenario.with_ranker(randomness=0.0), evenly(100 if is_quick(scenario) else 20)
    allowance = _CURVE_EFFORT if RANKERS[key.ranker.name].is_dial and not is_quick(scenario) else EFFORTS[0] / 2
    return _curves.get(key, lambda progress: sweep(key, levels, effort=allowance, progress=progress))


def audited(scenario: Scenario) -> Audit:
    return _audits.get(scenario, lambda progress: audit(scenario, progress))
