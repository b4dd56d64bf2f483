"""From a room's stored JSON to its rounds. What is damaged costs its own round and no other."""

import json
import math
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from gtrank.basics.errors import Checked
from gtrank.files.migration import migrated
from gtrank.labs.contest.scoring import SCORERS
from gtrank.model.documents import choice_names
from gtrank.model.scenario import Scenario
from gtrank.rooms.records import (
    MODELS,
    AnyRound,
    ContestResult,
    ContestSetup,
    Display,
    Round,
    TopicResult,
    TopicSetup,
    VoteResult,
    VoteSetup,
)
from gtrank.rooms.rules.writing_contest import GROUP, seats

_AS_STORED = ("number", "turn", "activity", "opened", "seconds", "deadline", "repeats", "closed")


@lru_cache(maxsize=64)
def scenario_of(text: str | bytes) -> Scenario | None:
    """None for one that is damaged."""
    with suppress(ValueError):
        return migrated(json.loads(text))[0]
    return None


def unknown_market(roles: int) -> Scenario:
    """Names the roles of a room whose market is lost, so that its votes, contests and attendance can be read."""
    publishers = [{"name": f"Role {role + 1}", "quality": [1, 1]} for role in range(max(roles, 2))]
    topics = [{"name": f"Unknown topic {topic}", "demand": 1} for topic in (1, 2)]
    return Scenario.from_dict({"format": 1, "title": "Unknown market", "topics": topics, "publishers": publishers})


def rounds_of(rows: Sequence[sqlite3.Row], first: Scenario | None, stand_in: Scenario) -> tuple[AnyRound, ...]:
    """`first` is the room's market. A round that stores none has the last one's. `stand_in` replaces a lost one."""
    rounds, market = [], first
    for row in rows:
        if row["scenario"] is not None:
            market = scenario_of(row["scenario"])
        stand_in = market or stand_in
        round_ = _round(row, stand_in, is_last=row is rows[-1]) if market or row["activity"] != "topics" else None
        rounds.append(round_ or _lost(row, stand_in))
    return tuple(rounds)


def _round(row: sqlite3.Row, scenario: Scenario, is_last: bool) -> AnyRound | None:
    try:
        setup_model, result_model = MODELS[row["activity"]]
        setup = setup_model.model_validate_json(row["setup"])
        found = None if row["result"] is None and is_last else result_model.model_validate_json(row["result"])
    except (KeyError, ValueError):
        return None
    if not (_fits(setup, setup, scenario) and (found is None or _fits(found, setup, scenario))):
        return None
    stored = {key: row[key] for key in _AS_STORED}
    try:
        return Round(
            **stored, scenario=scenario, setup=setup, found=found, display=Display.model_validate_json(row["display"])
        )
    except ValueError:
        return Round(**stored, scenario=scenario, setup=setup, found=found, damage="display")


def _lost(row: sqlite3.Row, scenario: Scenario) -> AnyRound:
    """It keeps the round's number taken. It is closed, has no result, and belongs to no game, contest or vote."""
    return Round(row["number"], 0, "topics", scenario, Checked(), row["opened"], closed=row["opened"], damage="lost")


def _fits(part: Checked, setup: Checked, scenario: Scenario) -> bool:
    """Whether a setup or a result has the sizes that the rules rely on."""
    match part, setup:
        case TopicSetup() as stored, _:
            return _are_choices(stored.stand_ins, scenario)
        case TopicResult() as stored, _:
            sizes = [list(map(len, table)) for table in (choice_names(scenario), stored.counts, stored.offers)]
            return sizes[0] == sizes[1] == sizes[2] and _are_choices(stored.robots, scenario)
        case VoteSetup() as stored, _:
            return 0 <= (stored.answer or 0) < len(stored.options)
        case VoteResult() as stored, VoteSetup() as vote:
            return len(stored.counts) == len(vote.options)
        case ContestSetup() as stored, _:
            is_seated = _are_groups(stored.desks, stored.last_player)
            return is_seated and stored.ranker in SCORERS and len(stored.opening) == GROUP
        case ContestResult() as stored, _:
            return (
                _are_groups(stored.desks, stored.last_player)
                and len(stored.desks) == len(stored.texts) == len(stored.positions) >= len(stored.start_positions)
                and _are_rankings(stored.positions + stored.start_positions)
            )
    return False


def _are_choices(choices: Sequence[int | None], scenario: Scenario) -> bool:
    names = choice_names(scenario)
    return len(choices) == len(names) and all(
        0 <= (c or 0) < len(options) for c, options in zip(choices, names, strict=True)
    )


def _are_groups(desks: Sequence[int | None], last_player: int) -> bool:
    return len(desks) % GROUP == 0 and all(player is None or 1 <= player <= last_player for player in desks)


def _are_rankings(positions: Sequence[int]) -> bool:
    places = list(range(1, GROUP + 1))
    return all(sorted(positions[seats(group)]) == places for group in range(math.ceil(len(positions) / GROUP)))
