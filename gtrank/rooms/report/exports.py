"""What the host takes away: moves, attendance, shares beside the theory, a workbook, contests and the debrief."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from gtrank.basics.errors import quoted
from gtrank.basics.wording import listed
from gtrank.files.csv_export import rows_to_csv
from gtrank.files.workbook import write_workbook
from gtrank.labs.contest.scoring import SCORERS
from gtrank.report.market.inputs import whole_rules
from gtrank.rooms.records import AnyRound, Player, Record, TopicResult, VoteSetup, finished
from gtrank.rooms.refusals import Missing
from gtrank.rooms.report import contest_report, debrief, fit_report, topic_report
from gtrank.rooms.rules import standings
from gtrank.rooms.rules.anonymity import ANONYMOUS, anonymous
from gtrank.rooms.rules.standings import Play
from gtrank.rooms.rules.writing_contest import GROUP

Rows = list[list[object]]
_CSV, _HTML = "text/csv", "text/html"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@dataclass(frozen=True)
class File:
    label: str
    name: str
    kind: str
    make: Callable[[], bytes]


def _time(seconds: float | None) -> str | None:
    return None if seconds is None else f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%SZ}"


def _yes(value: object) -> str:
    return "yes" if value else "no"


def _table(header: str, rows: Iterator[Mapping[str, object]]) -> Rows:
    return [list(header.split()), *([row.get(key) for key in header.split()] for row in rows)]


def _name(player: Player) -> str | None:
    return None if player.removed else player.name


def _known(record: Record, play: Play) -> dict[str, object]:
    player, role = play.player, play.player.shown_role
    row: dict[str, object] = {
        "player": player.shown_number,
        "name": _name(player) or record.room.label(player),
        "robot": _yes(player.robot),
        "points": play.points,
        "sent": _time(play.sent.time if play.sent else None),
    }
    if play.round.activity == "topics" and role is not None:
        row |= {"role": play.round.scenario.publisher_names[role], "payoff": play.payoff}
    return row


def _anonymous(play: Play) -> dict[str, object]:
    """In the topic game a payoff or points would tell the role."""
    return {"name": ANONYMOUS, "robot": "no", "points": None if play.round.activity == "topics" else play.points}


def _choice(round_: AnyRound, role: int, choice: int) -> dict[str, object]:
    parts = round_.parts[role][choice]
    return {"move": round_.choices[role][choice], "topic": parts.topic, "tactic": parts.tactic or None}


def _move(play: Play) -> dict[str, object]:
    if play.round.activity == "topics" and play.sent:
        return _choice(play.round, play.player.role, int(play.sent.move))
    group = None if play.desk is None else play.desk // GROUP + 1
    return {"group": group, "move": play.choice, "position": play.position}


def moves(record: Record) -> Rows:
    """A row for each player in each closed round that she took part in, and for each robot that played a role."""

    def rows() -> Iterator[dict[str, object]]:
        for round_ in finished(record.room.rounds):
            when: dict[str, object] = {"round": round_.number, "activity": round_.activity, "turn": round_.turn}
            roles, (known, unknown) = round_.scenario.publisher_names, standings.plays(record, round_)
            yield from (when | _move(play) | _known(record, play) for play in known)
            yield from (when | _move(play) | _anonymous(play) for play in unknown)
            if isinstance(found := round_.found, TopicResult):
                for role, choice in enumerate(found.robots):
                    if choice is not None:
                        made = _choice(round_, role, choice) | {"payoff": found.offers[role][choice]}
                        yield when | {"name": "Robot", "robot": "yes", "role": roles[role], **made}

    header = "round activity turn player name robot role group move payoff position points sent topic tactic"
    return _table(header, rows())


def shares(record: Record) -> Rows:
    """Each role's choices in the topic game: their shares in the class, the logit fit and the equilibrium."""

    def rows() -> Iterator[dict[str, object]]:
        for step in topic_report.steps(record.room):
            round_, found = step.round, fit_report.fit_of(step)
            when = {"round": round_.number, "turn": round_.turn} | fit_report.figures(found)
            for role, choice, students, known in fit_report.shares(step, found):
                who = {"role": round_.scenario.publisher_names[role], "students": students}
                yield when | who | _choice(round_, role, choice) | known

    return _table("round turn role move topic tactic students class logit nash fit noise", rows())


def players(record: Record) -> Rows:
    room = record.room
    sent = Counter[int]()
    for round_ in finished(room.rounds):
        sent.update(record.moves[round_.number].keys() - anonymous(room, record.players, round_))
    kinds = {"topics": room.topic_rounds, "contest": sum(room.contests, ()), "vote": room.votes}
    points = {f"{kind}_points": standings.totals(record, rounds) for kind, rounds in kinds.items()}
    rows = (
        {
            "player": player.shown_number,
            "name": _name(player),
            "nickname": player.nickname,
            "role": None if player.shown_role is None else room.scenario.publisher_names[player.role],
            "joined": _time(player.named if player.new_number else player.joined),
            "moves": sent[number],
            "robot": _yes(player.robot),
            "removed": _yes(player.removed),
            **{key: totals.get(number) for key, totals in points.items()},
        }
        for number, player in sorted(record.players.items(), key=lambda entry: entry[1].shown_number)
    )
    return _table(f"player name nickname role joined moves {' '.join(points)} robot removed", rows)


def rounds(record: Record) -> Rows:
    details: dict[int, dict[str, object]] = {}
    for step in topic_report.steps(record.room):
        numbers = topic_report.figures(step) | fit_report.figures(fit_report.fit_of(step))
        details[step.round.number] = numbers | {"rules": whole_rules(step.round.scenario, str)}
    for contest in sum(record.room.contests, ()):
        rules = contest.setup
        label = f"Query: {rules.query}. Ranker: {SCORERS[rules.ranker].label}; {rules.dial} at {rules.randomness:g}."
        details[contest.number] = {"rules": label}
    rows = (
        {
            "round": round_.number,
            "activity": round_.activity,
            "turn": round_.turn,
            "moves": len(record.moves[round_.number]),
        }
        | {"opened": _time(round_.opened), "closed": _time(round_.closed)}
        | ({"rules": round_.setup.question} if isinstance(round_.setup, VoteSetup) else details[round_.number])
        for round_ in finished(record.room.rounds)
    )
    figures = "welfare margin simulated_draws worst_equilibrium best_equilibrium optimum theory_exact"
    fit = "fit noise noise_low noise_high log_likelihood logit_welfare"
    return _table(f"round activity turn opened closed moves {figures} changes rules {fit}", rows)


def files(record: Record) -> dict[str, File]:
    """By the name that the route takes. Each is made only when it is asked for."""

    def workbook() -> bytes:
        sheets = {
            "Rounds": rounds(record),
            "Moves": moves(record),
            "Players": players(record),
            "Shares": shares(record),
        }
        return write_workbook(record.room.scenario, sheets)

    def contest(contest_rounds: contest_report.Contest) -> Callable[[], bytes]:
        return lambda: contest_report.competition(record, contest_rounds).to_csv()

    makers = {
        "debrief.html": ("Debrief to print", _HTML, lambda: debrief.debrief(record).encode()),
        "results.xlsx": ("Everything (xlsx)", _XLSX, workbook),
        "moves.csv": ("Moves and scores (CSV)", _CSV, lambda: rows_to_csv(moves(record))),
        "players.csv": ("Attendance (CSV)", _CSV, lambda: rows_to_csv(players(record))),
    }
    if finished(record.room.topic_rounds):
        makers["shares.csv"] = ("Class and theory (CSV)", _CSV, lambda: rows_to_csv(shares(record)))
    for number, contest_rounds in enumerate(record.room.contests, 1):
        if any(map(contest_report.groups, finished(contest_rounds))):
            makers[f"contest-{number}.csv"] = (f"Writing contest {number} (CSV)", _CSV, contest(contest_rounds))
    prefix = f"room-{record.room.code}-"
    return {name: File(label, prefix + name, kind, make) for name, (label, kind, make) in makers.items()}


def named(record: Record, name: str) -> File:
    if name not in (found := files(record)):
        raise Missing(f"This room has no export {quoted(name)}; it has {listed(found)}.")
    return found[name]
