"""What a new round starts from: its rules, and in a rehearsal the robot students' moves."""

from dataclasses import dataclass

import numpy as np

from gtrank.basics.errors import Checked
from gtrank.files.migration import migrated
from gtrank.model.scenario import Scenario
from gtrank.rooms.limits import MOST_CONTEST_ROUNDS
from gtrank.rooms.records import Display, Move, Player, Room, VoteSetup, next_turn
from gtrank.rooms.refusals import Conflict
from gtrank.rooms.requests import NewContestRound, NewRound, NewTopicRound
from gtrank.rooms.rules import topic_game, vote, writing_contest
from gtrank.rooms.store import Store


@dataclass(frozen=True)
class RoundPlan:
    turn: int
    scenario: Scenario
    setup: Checked
    robot_moves: dict[int, Move]
    display: Display = Display()  # noqa: RUF009  (it is immutable)


def plan(store: Store, room: Room, asked: NewRound) -> RoundPlan:
    """For a room whose rounds are all scored."""
    rng, players = np.random.default_rng([room.seed, len(room.rounds)]), store.players(room)
    robots = [player for player in players.values() if player.robot and not player.removed]
    if isinstance(asked, NewTopicRound):
        return _topics(store, room, asked, robots, rng)
    if isinstance(asked, NewContestRound):
        return _contest(room, asked, len(players), {robot.number for robot in robots}, rng)
    setup = VoteSetup(**asked.model_dump(include=set(VoteSetup.model_fields)))
    moves: dict[int, Move] = {robot.number: vote.rehearsed(setup, rng) for robot in robots}
    return RoundPlan(next_turn(room.votes), room.scenario, setup, moves)


def _topics(
    store: Store, room: Room, asked: NewTopicRound, robots: list[Player], rng: np.random.Generator
) -> RoundPlan:
    scenario = room.scenario if asked.scenario is None else migrated(asked.scenario)[0]
    topic_game.check_follows(room.scenario, scenario)
    last = room.topic_rounds[-1] if room.topic_rounds else None
    setup, offers = topic_game.prospects(scenario, last, len(room.rounds))
    habits = {}
    if last and robots:
        now, sent = topic_game.followed(last, scenario), store.moves_in(room, last.number)
        habits = {r.number: now[r.role][int(sent[r.number].move)] for r in robots if r.number in sent}
    moves: dict[int, Move] = {r.number: topic_game.rehearsed(offers[r.role], habits.get(r.number), rng) for r in robots}
    return RoundPlan(next_turn(room.topic_rounds), scenario, setup, moves)


def _contest(
    room: Room, asked: NewContestRound, last_player: int, robots: set[int], rng: np.random.Generator
) -> RoundPlan:
    rounds = room.contests[-1] if room.contests else ()
    last = rounds[-1] if rounds else None
    setup = writing_contest.setup(asked, rounds, last_player, room.removed, rng)
    if last and last.setup.contest != setup.contest:
        last = None
    turn = last.turn + 1 if last else 1
    if turn + asked.repeats > MOST_CONTEST_ROUNDS:
        raise Conflict(f"A contest takes {MOST_CONTEST_ROUNDS} rounds and this one has had {turn - 1}; start another.")
    moves: dict[int, Move] = {}
    for desk, player in enumerate(setup.desks):
        if player is not None and player in robots:
            group, seat = divmod(desk, writing_contest.GROUP)
            before = writing_contest.standing(setup, last.result if last else None, group, room.seed)
            moves[player] = "\n".join(writing_contest.robot_text(setup, before, seat, rng))
    is_known = bool(last and last.display.shown and last.setup.ranker == setup.ranker)
    return RoundPlan(turn, room.scenario, setup, moves, Display(shown=is_known))
