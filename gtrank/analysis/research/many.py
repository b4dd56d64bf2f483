"""Solve many markets, on one core or on any executor, into one table."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sized
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from gtrank.analysis.research.generators import Markets
from gtrank.analysis.research.rows import FLAGS, MEASURES, RANGE, Family, Rows, described, row_of, rows_of
from gtrank.basics.version import __version__
from gtrank.model.games import game_of
from gtrank.model.scenario import Scenario
from gtrank.solvers import stacks
from gtrank.solvers.budget import EFFORT, Progress, check_effort
from gtrank.solvers.size import is_quick

if TYPE_CHECKING:
    import pandas as pd

Task = TypeVar("Task")
Result = TypeVar("Result")
_CHUNK = 2000  # small markets; a chunk takes about a tenth of a second
_QUICK_WEIGHT = 20
_MOST_WAITING = 256  # chunks sent and not yet gathered


@dataclass
class _Chunk:
    """A run of the input, with each market's place in it. Small markets travel as arrays."""

    size: int = 0
    families: list[tuple[list[int], Family]] = field(default_factory=list)
    others: dict[int, Scenario] = field(default_factory=dict)
    errors: dict[int, str] = field(default_factory=dict)


def solve_many(
    scenarios: Iterable[Scenario | dict[str, Any]],
    executor: Executor | None = None,
    *,
    effort: float = EFFORT,
    progress: bool | Progress = True,
) -> "pd.DataFrame":
    """One row for each market, in order. A market that cannot be read or solved has its sentence under `error`.

    The markets are taken as they are needed, so a generator of any length fits in memory. `effort` is for each one.
    `progress` shows a bar on stderr after a second; a function is called instead, with the share done (0 while the
    length is unknown).
    """
    from tqdm import tqdm

    check_effort(effort)
    total, parts, done = len(scenarios) if isinstance(scenarios, Sized) else None, [], 0
    with tqdm(total=total, unit=" markets", delay=1, disable=progress is not True) as bar:
        for part in mapped(_solved, ((chunk, effort) for chunk in _chunks(scenarios)), executor):
            parts.append(part)
            done += len(part.counts)
            bar.update(len(part.counts))
            if callable(progress):
                progress(done / total if total else 0.0)
    return _frame(parts)


def mapped(work: Callable[[Task], Result], tasks: Iterable[Task], executor: Executor | None) -> Iterator[Result]:
    """As `executor.map`, which would take every task at once."""
    if executor is None:
        yield from map(work, tasks)
        return
    waiting: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            waiting.append(executor.submit(work, task))
            while waiting and (len(waiting) >= _MOST_WAITING or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def _chunks(scenarios: Iterable[object]) -> Iterator[_Chunk]:
    if not (isinstance(scenarios, Markets) and stacks.applies(game_of(scenarios.like))):
        yield from _sorted_out(scenarios)
        return
    for start in range(0, len(scenarios), _CHUNK):  # as arrays, without ever becoming scenarios
        inputs = scenarios[start : start + _CHUNK].inputs()
        numbers = np.insert(inputs, 0, scenarios.like.ranker.randomness_used, axis=1)
        yield _Chunk(len(numbers), [(list(range(len(numbers))), Family(scenarios.like, numbers))])


def _sorted_out(scenarios: Iterable[object]) -> Iterator[_Chunk]:
    chunk, weight = _Chunk(), 0
    kinds: dict[Hashable, tuple[Scenario, list[int], list[float]]] = {}

    def packed() -> _Chunk:
        for like, places, numbers in kinds.values():
            chunk.families.append((places, Family(like, np.array(numbers).reshape(len(places), -1))))
        return chunk

    for given in scenarios:
        place, chunk.size, weight = chunk.size, chunk.size + 1, weight + 1
        try:
            scenario = given if isinstance(given, Scenario) else Scenario.from_dict(given)
        except ValueError as error:
            chunk.errors[place] = described(error)
        else:
            kind = _kind(scenario)
            if kind not in kinds:
                weight += _QUICK_WEIGHT if is_quick(scenario) else _CHUNK
                if stacks.applies(game_of(scenario)):
                    kinds[kind] = scenario, [], []
            if same := kinds.get(kind):
                same[1].append(place)
                same[2].append(scenario.ranker.randomness_used)
                same[2].extend([topic.demand for topic in scenario.topics])
                for publisher in scenario.publishers:
                    same[2].extend(publisher.quality or ())
            else:
                chunk.others[place] = scenario
        if weight >= _CHUNK:
            yield packed()
            chunk, weight, kinds = _Chunk(), 0, {}
    if chunk.size:
        yield packed()


def _kind(scenario: Scenario) -> Hashable:
    """All that markets must share to be solved together."""
    terms = tuple([(p.boost, p.cost, p.items is None) for p in scenario.publishers])
    levers = (scenario.attention, scenario.answer, scenario.tactics) if scenario.format > 1 else None
    return scenario.ranker.name, scenario.reward, len(scenario.topics), scenario.documents.max_topics, terms, levers


def _solved(task: tuple[_Chunk, float]) -> Rows:
    chunk, effort = task
    rows = Rows.empty(chunk.size)
    rows.errors |= chunk.errors
    for places, family in chunk.families:
        rows.put(places, rows_of(family, effort))
    for place, scenario in chunk.others.items():
        rows.put([place], row_of(scenario, effort))
    return rows


def _frame(parts: list[Rows]) -> "pd.DataFrame":
    import pandas as pd

    counts = [count for part in parts for count in part.counts]
    errors = [part.errors.get(row) for part in parts for row in range(len(part.counts))]
    numbers = np.concatenate([part.numbers for part in (Rows.empty(0), *parts)])
    frame = pd.DataFrame(numbers, columns=[*FLAGS, *RANGE, *MEASURES]).astype(dict.fromkeys(FLAGS, bool))
    frame.insert(0, "count", pd.array(counts, "Int64" if max(filter(None, counts), default=0) < 2**63 else object))
    frame["error"] = pd.array(errors, "string")
    frame.attrs["version"] = __version__
    return frame
