"""What each caller may see of a room, as the JSON of `GET /api/rooms/CODE`. No view holds another's open move."""

from functools import lru_cache
from typing import Any

from gtrank.basics.user_text import isolated
from gtrank.labs.contest.scoring import SCORERS
from gtrank.labs.contest.texts import MOST_CHARACTERS, MOST_WORDS
from gtrank.rooms.records import (
    AnyRound,
    ContestRound,
    Player,
    Room,
    Sent,
    TopicResult,
    TopicRound,
    VoteRound,
    finished,
)
from gtrank.rooms.report import briefing, contest_report, damage, menu
from gtrank.rooms.rules import anonymity, hiding, standings, writing_contest
from gtrank.rooms.rules.writing_contest import GROUP
from gtrank.rooms.store import Store

Json = dict[str, Any]


def for_anyone(store: Store, room: Room) -> Json:
    """Enough to draw the page on which a student joins."""
    settings = {"locked": room.locked, "typed_names": room.typed_names, "rehearsal": room.is_rehearsal}
    latest = _timing(room.latest, store.now()) if room.latest else None
    return {"code": room.code, "revision": room.revision, **settings, "round": latest}


def _timing(round_: AnyRound, now: float) -> Json:
    left = max(round(round_.deadline - now, 1), 0) if round_.is_open and round_.deadline else None
    return {
        "number": round_.number,
        "turn": round_.turn,
        "activity": round_.activity,
        "open": round_.is_open,
        "seconds_left": left,
    }


def result_of(room: Room, players: dict[int, Player], round_: AnyRound) -> Json:
    """A closed round, for its host."""
    found = round_.result.model_dump(mode="json", exclude={"last_player", "start_positions"})
    if isinstance(round_.found, TopicResult):
        found["exact"] = not round_.found.draws
    if "texts" in found:
        found["texts"] = [" ".join(text) for text in found["texts"]]
        unknown = anonymity.anonymous(room, players, round_)
        found["desks"] = [n and (0 if n in unknown else players[n].shown_number) for n in found["desks"]]
    return {"round": round_.number, "activity": round_.activity, **found}


def roster(store: Store, room: Room) -> Json:
    """For the host: who is here, and who has moved in the latest round."""
    everyone, latest = store.players(room), room.latest
    moved = set(store.moves_in(room, latest.number if latest else 0))
    if latest and not latest.is_open:
        moved -= anonymity.anonymous(room, everyone, latest)
    players = [
        about(room, player) | {"role": player.shown_role, "robot": player.robot, "moved": player.number in moved}
        for player in sorted(everyone.values(), key=lambda player: player.shown_number)
        if not player.removed
    ]
    return for_anyone(store, room) | {"players": players}


def for_host(store: Store, room: Room) -> Json:
    players = store.players(room)
    results = [result_of(room, players, round_) for round_ in finished(room.rounds)]
    faults = {"damaged": [round_.number for round_ in room.rounds if round_.damage], "warning": damage.notice(room)}
    return roster(store, room) | {"scenario": room.scenario.to_dict(), "results": results} | faults


def about(room: Room, player: Player) -> Json:
    return {"number": player.shown_number, "name": room.label(player), "role": player.role}


def for_player(store: Store, room: Room, player: Player) -> Json:
    view, moves = for_anyone(store, room), store.moves_of(room, player)
    view["you"] = about(room, player) | {"named": player.name is not None}
    activity = room.latest.activity if room.latest else "topics"
    if room.latest:
        view["round"]["move"] = sent.move if (sent := moves.get(room.latest.number)) else None
        view["round"]["before_you"] = _is_late(player, room.latest)
    if activity == "topics":
        return view | {"topics": _market(room, player.role) | _own_results(room.topic_rounds, player, moves)}
    if activity == "contest":
        return view | {"contest": _contest(store, room, player, moves)}
    return view | {"vote": _vote(room.votes[-1])}


def _is_late(player: Player, round_: AnyRound) -> bool:
    return round_.closed is not None and player.joined > round_.closed


@lru_cache(maxsize=256)
def _market(room: Room, role: int) -> Json:
    before = [round_.scenario for round_ in room.topic_rounds[-2:-1]]
    return {
        "publisher": room.scenario.publisher_names[role],
        "rules": briefing.rules(room.scenario, role),
        "news": briefing.news(before[0], room.scenario) if before else "",
        "choices": menu.choices(room.scenario, role),
        "menu": menu.two_taps(room.scenario, role),
        "table": briefing.numbers(room.scenario, role),
    }


def _total(rounds: tuple[AnyRound, ...], player: Player, moves: dict[int, Sent]) -> int:
    played = (standings.play_of(round_, player, moves.get(round_.number)) for round_ in rounds)
    return sum(play.points or 0 for play in played if play)


def _own_results(rounds: tuple[TopicRound, ...], player: Player, moves: dict[int, Sent]) -> Json:
    if not (done := finished(rounds)):
        return {"points": 0, "last": None}
    last, role = done[-1], player.role
    sent = moves.get(last.number)
    columns = last.choices[role], last.result.offers[role], standings.choice_points(last, role)
    return {
        "points": _total(done, player, moves),
        "last": {
            "turn": last.turn,
            "choice": sent.move if sent else None,
            "welfare": last.result.welfare,
            "exact": not last.result.draws,
            "offers": [{"name": name, "payoff": pay, "points": got} for name, pay, got in zip(*columns, strict=True)],
            "summary": briefing.feedback(last, role, standings.play_of(last, player, sent), _is_late(player, last)),
        },
    }


@lru_cache(maxsize=32)
def _hidden(room: Room) -> dict[int, set[str]]:
    return hiding.hidden_sentences(room.contests[-1], room.removed)


def _desk(round_: ContestRound, player: Player) -> int | None:
    """None for a player who came after the round had closed, or was out of the room when it opened."""
    rules, found = round_.setup, round_.found
    desks = found.desks if found else writing_contest.seated(rules.desks, rules.last_player, player.number, ())
    return desks.index(player.number) if player.number in desks else None


def _contest(store: Store, room: Room, player: Player, moves: dict[int, Sent]) -> Json:
    rounds = room.contests[-1]
    now, done = rounds[-1], finished(rounds)
    view = {
        "number": now.setup.contest,
        "query": now.setup.query,
        "most_words": MOST_WORDS,
        "most_characters": MOST_CHARACTERS,
        "ranker": SCORERS[now.setup.ranker].label if now.display.shown else None,
        "rules": contest_report.rules(now),
        "points": _total(done, player, moves),
    }
    if (desk := _desk(now, player)) is None:
        return view | {"group": None, "text": None, "hidden": False, "ranked_in": 0, "ranking": []}
    group, seat = divmod(desk, GROUP)
    last = done[-1] if done and done[-1].result.texts[writing_contest.seats(group)] else None
    standing = writing_contest.standing(now.setup, last.result if last else None, group, room.seed)
    holders = (last.result.desks if last else now.setup.desks)[writing_contest.seats(group)] or (None,) * GROUP
    mates = store.players(room, [number for number in holders if number is not None])
    author = contest_report.author_names(room, mates, now)
    hidden = [_hidden(room).get(GROUP * group + place, set()) for place in range(GROUP)]
    ranking = [
        {
            "position": standing.positions[place],
            "author": isolated(author(holders[place], place)),
            "text": hiding.masked(standing.texts[place], hidden[place]),
            "yours": place == seat,
        }
        for place in sorted(range(GROUP), key=standing.positions.__getitem__)
    ]
    sent = [str(moves[round_.number].move) for round_ in done if round_.number in moves]
    return view | {
        "group": group + 1,
        "text": hiding.editable(standing.texts[seat], hidden[seat], sent),
        "hidden": not hidden[seat].isdisjoint(standing.texts[seat]),
        "ranked_in": last.turn if last else 0,
        "ranking": ranking,
    }


def _vote(round_: VoteRound) -> Json:
    """The tally and the answer wait until the vote is closed and the host shows them."""
    is_answered = round_.found is not None and round_.display.answered
    return {
        "context": round_.setup.context,
        "question": round_.setup.question,
        "options": round_.setup.options,
        "counts": round_.found.counts if round_.found and round_.display.shown else None,
        "answer": round_.setup.answer if is_answered else None,
        "why": round_.setup.why if is_answered else "",
    }
