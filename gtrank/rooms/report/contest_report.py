"""A room's writing contest: as a competition for the lab's measures, in words, and as a group's ranked texts."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise

from gtrank.basics.wording import counted
from gtrank.labs.contest.competition import Competition, Entry
from gtrank.labs.contest.game import round_entries
from gtrank.labs.contest.scoring import SCORERS
from gtrank.labs.contest.texts import MOST_WORDS
from gtrank.model.scenario import Ranking
from gtrank.report.drawing.chart import Chart, named_table
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.words import setting
from gtrank.rooms.names import ROBOT
from gtrank.rooms.records import ContestRound, Player, Record, Room, finished
from gtrank.rooms.rules import hiding
from gtrank.rooms.rules.anonymity import ANONYMOUS, anonymous
from gtrank.rooms.rules.standings import POINTS
from gtrank.rooms.rules.writing_contest import GROUP, seats

Contest = tuple[ContestRound, ...]


def author_names(room: Room, players: Mapping[int, Player], round_: ContestRound) -> Callable[[int | None, int], str]:
    """What an author is called in the contest of this round, given her number and her seat."""
    unknown = anonymous(room, players, round_)

    def name(number: int | None, seat: int) -> str:
        if number is None:
            return f"{ROBOT} {seat + 1}"
        return f"{ANONYMOUS} {seat + 1}" if number in unknown else room.label(players[number])

    return name


def groups(round_: ContestRound) -> int:
    return len((round_.found or round_.setup).desks) // GROUP


def _entries(record: Record, rounds: Contest) -> Iterator[Entry]:
    for round_ in finished(rounds):
        found, author = round_.result, author_names(record.room, record.players, round_)
        first_new = groups(round_) - len(found.start_positions) // GROUP
        for group in range(groups(round_)):
            # Each group is a game of its own, so its query has a label that no text will contain.
            query, group_seats = f"{round_.setup.query} (G{group + 1})", seats(group)
            authors = [author(n, seat) for seat, n in enumerate(found.desks[group_seats])]
            if group >= first_new:
                start = found.start_positions[seats(group - first_new)]
                yield from round_entries(query, round_.turn - 1, authors, round_.setup.opening, start)
            texts, positions = found.texts[group_seats], found.positions[group_seats]
            yield from round_entries(query, round_.turn, authors, texts, positions)


def competition(record: Record, rounds: Contest) -> Competition:
    """Each group's starting texts come first, as the round before its first."""
    entries = tuple(_entries(record, rounds))
    return Competition(entries, {entry.key.query: entry.key.query for entry in entries})


def ranker(round_: ContestRound) -> str:
    scorer = SCORERS[round_.setup.ranker]
    return f"The ranker is “{scorer.label}”. It {scorer.rewards}." if round_.display.shown else "The ranker is secret."


def _luck(round_: ContestRound) -> str:
    dial = Ranking(name=round_.setup.dial, randomness=round_.setup.randomness)
    return "" if dial.is_prp else f"The order is drawn by {setting(dial)}, so a better text can lose by chance."


def rules(round_: ContestRound) -> list[str]:
    """For a phone."""
    lines = (
        f"Edit your text so that it ranks first in your group. It may have up to {MOST_WORDS} words.",
        f"First place earns {POINTS} points a round, and last place none. Your group sees your text after each round.",
        ranker(round_),
        _luck(round_),
    )
    return list(filter(None, lines))


def changes(rounds: Contest) -> str:
    """The rounds in which the rules changed, without naming a ranker."""
    found = [
        f"Round {new.turn} had {what}."
        for old, new in pairwise(rounds)
        for what, differs in (
            ("another ranker", old.setup.ranker != new.setup.ranker),
            (f"randomness {new.setup.randomness:.2f}", _luck(old) != _luck(new)),
        )
        if differs
    ]
    return " ".join(found)


def setting_of(rounds: Contest) -> str:
    now = rounds[-1]
    people = sum(desk is not None for desk in (now.found or now.setup).desks)
    size = f"{counted(people, 'player')} in {counted(groups(now), 'group')} of {GROUP}, filled up with robots."
    return " ".join(filter(None, (size, ranker(now), _luck(now), changes(rounds))))


def ranked_desks(round_: ContestRound, group: int) -> list[int]:
    return sorted(range(len(round_.result.desks))[seats(group)], key=round_.result.positions.__getitem__)


def shown_texts(record: Record, rounds: Contest, desks: list[int]) -> list[tuple[str, str]]:
    """The author and the text at some desks after the last closed round, without what the host has hidden."""
    found, hidden = finished(rounds)[-1].result, hiding.hidden_sentences(rounds, record.room.removed)
    author = author_names(record.room, record.players, rounds[-1])
    return [
        (author(found.desks[desk], desk % GROUP), hiding.masked(found.texts[desk], hidden.get(desk, ())))
        for desk in desks
    ]


def winners(record: Record, rounds: Contest) -> Chart:
    last = finished(rounds)[-1]
    texts = shown_texts(record, rounds, [ranked_desks(last, group)[0] for group in range(groups(last))])

    def rows(write: Naming) -> list[tuple[object, ...]]:
        return [(group, write(name), write(text)) for group, (name, text) in enumerate(texts, 1)]

    return named_table(f"Each group's winning text in round {last.turn}", ("Group", "Author", "Text"), rows)
