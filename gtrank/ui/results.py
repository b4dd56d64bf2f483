"""The results that several of the market's pages ask for."""

from collections.abc import Callable, Hashable

import streamlit as st

from gtrank.analysis.market import mistakes, play
from gtrank.basics.arrays import Profile
from gtrank.model.scenario import Scenario
from gtrank.report.scenes.mistakes import EVERY_NOISE, compared
from gtrank.report.scenes.results import ERRING, PLAYING, SEARCHING, Results
from gtrank.solvers.budget import PAGE_EFFORT, Progress
from gtrank.solvers.size import is_quick
from gtrank.ui import state, work
from gtrank.ui.cache import Result

EFFORTS = (PAGE_EFFORT, 10 * PAGE_EFFORT, 100 * PAGE_EFFORT)
shared = Results(work.result)


def on_request(label: str, key: Hashable, scenario: Scenario, compute: Callable[[Progress], Result]) -> Result | None:
    """At once for a quick market. For a large one, None until the visitor presses the button drawn here."""
    note = "This market is large, so this can take a minute."
    return work.on_request(label, key, compute, is_quick=is_quick(scenario), note=note)


def effort(scenario: Scenario) -> float:
    """The usual allowance, or the larger one that was asked for on this scenario."""
    now = state.work()
    return EFFORTS[now.searches if now.scenario == scenario else 0]


def search_longer(scenario: Scenario) -> None:
    if scenario == state.scenario():
        state.count_searches(min(state.work().searches + 1, len(EFFORTS) - 1))


def searches_for_a_link(scenario: Scenario, wanted: int) -> int:
    """A link repeats a search of seconds, but one of a minute only when this server still has its result."""
    return wanted if work.is_known(SEARCHING, (scenario, EFFORTS[wanted])) else min(wanted, 1)


def played_on_request(scenario: Scenario, start: Profile, rule: play.Rule, seed: int) -> play.Run | None:
    """As `shared.played`, but learning in a large market waits for the button drawn here."""
    key, is_soon = (scenario, start, rule, seed), play.is_quick(scenario, rule)
    return work.on_request(PLAYING, key, lambda progress: play.run(*key, progress), is_quick=is_soon)


def may_follow_branches(scenario: Scenario) -> bool:
    """Whether the view of mistakes may be computed. A large market waits for the button drawn here."""
    is_known = all(work.is_known(ERRING, (market, EVERY_NOISE)) for market in compared(scenario))
    with st.container():
        return is_known or mistakes.is_quick(scenario) or work.may_start((ERRING, scenario))
