"""What happened in a competition: how the rankings moved, and whether losers moved toward the winner."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from gtrank.basics.errors import InputError, quoted
from gtrank.basics.estimates import Estimate, estimate
from gtrank.basics.wording import mid_sentence
from gtrank.labs.contest import measures
from gtrank.labs.contest.competition import Competition, Entry, Games, Key, by_game, previous_rounds
from gtrank.labs.contest.words import likeness, share_lost, unique_words, words
from gtrank.solvers.budget import Progress, silent

Authors = Mapping[str, Entry]
Found = Iterator[tuple[str, float | None]]


@dataclass(frozen=True)
class Measure:
    """`binary` measures are 0 or 1 each time; `signed` ones may be negative."""

    label: str
    form: str
    binary: bool = False
    signed: bool = False


MEASURES = {
    "kendall_distance": Measure("Pairs that swap (Kendall distance)", ".1%"),
    "top_change": Measure("Winner changes (top change)", ".1%", binary=True),
    "rbo": Measure("Overlap at the top (RBO)", ".1%"),
    "gain_toward_winner": Measure("Gain toward the winner", "+z.3f", signed=True),
    "control": Measure("Gain toward other losers (control)", "+z.3f", signed=True),
    "gain_over_control": Measure("Gain less its control", "+z.3f", signed=True),
    "winners_keep_text": Measure("Winners who keep their text", ".0%", binary=True),
    "texts_changed": Measure("Texts changed", ".0%", binary=True),
    "likeness": Measure("Words in common (likeness)", ".0%"),
    "unique_lost": Measure("Unique information lost", ".0%"),
    "query_share": Measure("Share of query words", ".1%"),
}


@dataclass(frozen=True)
class Summary:
    """The measures of some games, pooled and by round. One that cannot be measured is absent.

    A change between two rounds is listed under the later one.
    """

    documents: int
    games: int
    pooled: Mapping[str, Estimate]
    by_round: Mapping[int, Mapping[str, Estimate]]

    def to_dict(self) -> dict[str, Any]:
        rounds = [{"round": number, **_numbers(found)} for number, found in self.by_round.items()]
        counts = {"documents": self.documents, "games": self.games, "rounds": len(self.by_round)}
        return counts | _numbers(self.pooled) | {"by_round": rounds}


@dataclass(frozen=True)
class Analysis:
    """`by_ranker` is empty unless several rankers ran. `notes` say what was set aside or cannot be measured."""

    overall: Summary
    by_ranker: Mapping[str, Summary]
    starting_texts: int
    notes: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON. A measure that cannot be had is None."""
        rankers = {name: summary.to_dict() for name, summary in self.by_ranker.items()}
        rest = {"by_ranker": rankers, "starting_texts": self.starting_texts, "notes": list(self.notes)}
        return self.overall.to_dict() | rest


class _Observation(NamedTuple):
    ranker: str
    query: str
    round: int
    measure: str
    value: float


def ranked_games(competition: Competition) -> Games[Entry]:
    """The games without their starting texts. Raises every InputError that `analyse` can, and quickly.

    Round 0 is no round when it holds one text, or has no positions where later rounds do.
    """
    games = by_game(competition.entries)
    has_positions = any(entry.position is not None for entry in competition.entries)
    for rounds in games.values():
        rankings = {number: _ranking(authors) for number, authors in rounds.items()}
        if 0 in rounds and (len(rounds[0]) == 1 or (has_positions and not rankings[0])):
            del rounds[0]
    if not any(games.values()):
        raise InputError("The competition has no documents after round 0, which holds the starting texts.")
    return {game: rounds for game, rounds in games.items() if rounds}


def analyse(competition: Competition, progress: Progress = silent) -> Analysis:
    """Every measure that the competition's texts and positions allow, with 95% intervals over its queries."""
    games = ranked_games(competition)
    entries = [entry for rounds in games.values() for authors in rounds.values() for entry in authors.values()]
    starting, done = len(competition.entries) - len(entries), 0
    vectors, previous = _Vectors(entries), previous_rounds(games)
    seen = []
    for (ranker, query), rounds in games.items():
        rankings = {number: _ranking(authors) for number, authors in rounds.items()}
        unique = unique_words([frozenset(words(entry.text or "")) for entry in rounds[min(rounds)].values()])
        wanted = _query_words(competition.queries.get(query, ""), rounds.values())
        for number, authors in rounds.items():
            found = list(_within_round(authors, unique, wanted))
            if (earlier := previous.get(number, -1)) in rounds:
                found += _rank_changes(rankings[earlier], rankings[number])
                found += _text_changes(rounds[earlier], authors, rankings[earlier], vectors)
            seen += [_Observation(ranker, query, number, name, value) for name, value in found if value is not None]
            progress((done := done + len(authors)) / len(entries))
    rankers = sorted({ranker for ranker, _ in games})
    overall = _summary(entries, seen)
    by_ranker = {
        name: _summary([e for e in entries if e.key.ranker == name], [o for o in seen if o.ranker == name])
        for name in (rankers if len(rankers) > 1 else ())
    }
    return Analysis(overall, by_ranker, starting, (*_notes(games, entries, overall, starting), *competition.notes))


def _ranking(authors: Authors) -> list[str]:
    ranked = sorted((e for e in authors.values() if e.position is not None), key=lambda entry: entry.position or 0)
    for first, second in pairwise(ranked):
        if first.position == second.position:
            raise InputError(
                f"{second.place} gives position {second.position} to both {quoted(first.key.author)} and "
                f"{quoted(second.key.author)} in round {second.key.round} of query {quoted(second.key.query)}; "
                "give each a position of its own."
            )
    return [entry.key.author for entry in ranked]


class _Vectors:
    """The texts as unit vectors with weights `count x (ln((1 + N) / (1 + df)) + 1)`."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer

        texts = {entry.key: entry.text for entry in entries if entry.text is not None}
        self._rows: dict[Key, int] = {}
        if any(words(text) for text in texts.values()):
            self._rows = {key: row for row, key in enumerate(texts)}
            self._matrix = TfidfVectorizer(analyzer=words).fit_transform(texts.values())

    def __contains__(self, entry: Entry | None) -> bool:
        return entry is not None and entry.key in self._rows

    def gains(self, old: Sequence[Entry], new: Sequence[Entry], targets: Sequence[Entry]) -> Any:
        """`cosine(new, target) - cosine(old, target)`, as authors x targets."""
        before, after, aims = (self._matrix[[self._rows[e.key] for e in some]] for some in (old, new, targets))
        return ((after - before) @ aims.T).toarray()


def _query_words(query: str, rounds: Iterable[Authors]) -> frozenset[str]:
    """A query's words, or none when no text has any: then the query is only a label, such as "q7"."""
    wanted = frozenset(words(query))
    texts = (entry.text or "" for authors in rounds for entry in authors.values())
    return wanted if wanted and any(wanted.intersection(words(text)) for text in texts) else frozenset()


def _within_round(authors: Authors, unique: frozenset[str], query: frozenset[str]) -> Found:
    texts = [words(entry.text) for entry in authors.values() if entry.text is not None]
    vocabularies = [frozenset(text) for text in texts]
    if len(texts) > 1 and any(texts):
        yield "likeness", likeness(vocabularies)
        yield "unique_lost", share_lost(unique, vocabularies) if unique else None
    if query:
        yield from (("query_share", sum(word in query for word in text) / len(text)) for text in texts if text)


def _rank_changes(before: list[str], after: list[str]) -> Found:
    if min(len(before), len(after)) > 1:
        yield "kendall_distance", measures.kendall_distance(before, after)
        yield "top_change", measures.top_change(before, after)
        yield "rbo", measures.rank_biased_overlap(before, after)


def _text_changes(old: Authors, new: Authors, ranking: list[str], vectors: _Vectors) -> Found:
    kept = {
        author: (entry.text or "").split() == (new[author].text or "").split()
        for author, entry in old.items()
        if entry in vectors and new.get(author) in vectors
    }
    yield from (("texts_changed", float(not same)) for same in kept.values())
    if not ranking or old[ranking[0]] not in vectors:
        return
    if ranking[0] in kept:
        yield "winners_keep_text", float(kept[ranking[0]])
    targets = [author for author in ranking if old[author] in vectors]
    losers = {author: place for place, author in enumerate(targets) if place > 0 and author in kept}
    if not losers:
        return
    gains = vectors.gains([old[a] for a in losers], [new[a] for a in losers], [old[a] for a in targets])
    for row, place in zip(gains, losers.values(), strict=True):
        yield "gain_toward_winner", row[0]
        if len(targets) > 2:
            control = (row[1:].sum() - row[place]) / (len(targets) - 2)
            yield "control", control
            yield "gain_over_control", row[0] - control


def _summary(entries: Sequence[Entry], seen: Sequence[_Observation]) -> Summary:
    rounds: dict[int, list[_Observation]] = {number: [] for number in sorted({entry.key.round for entry in entries})}
    for observation in seen:
        rounds[observation.round].append(observation)
    games = len({entry.key[:2] for entry in entries})
    return Summary(len(entries), games, _estimates(seen), {number: _estimates(some) for number, some in rounds.items()})


def _estimates(seen: Iterable[_Observation]) -> dict[str, Estimate]:
    named = defaultdict(list)
    for observation in seen:
        named[observation.measure].append(observation)
    return {
        name: estimate(
            [o.value for o in named[name]], [o.query for o in named[name]], signed=measure.signed, binary=measure.binary
        )
        for name, measure in MEASURES.items()
        if name in named
    }


def _numbers(found: Mapping[str, Estimate]) -> dict[str, Any]:
    intervals = {name: value.interval and list(value.interval) for name, value in found.items()}
    return {name: found[name].mean if name in found else None for name in MEASURES} | {"intervals": intervals}


def _notes(games: Games[Entry], entries: Sequence[Entry], overall: Summary, starting: int) -> Iterator[str]:
    unranked = [entry for entry in entries if entry.position is None]
    empty = [entry for entry in entries if entry.text == ""]
    if len(unranked) == len(entries):
        yield (
            "There are no positions, so nobody is known to have won: Kendall distance, top change, RBO, "
            "the gain toward the winner and its control cannot be measured."
        )
    elif unranked:
        yield f"Documents without a position are left out of the rankings: {_some(unranked)}."
    if not any(words(entry.text or "") for entry in entries):
        yield "There are no texts, so the gain toward the winner and the other measures of text cannot be measured."
    else:
        if empty:
            yield f"Empty texts count as sharing no word with the others: {_some(empty)}."
        if "query_share" not in overall.pooled:
            yield "The queries' words are not given (queries.txt), so the share of query words cannot be measured."
    previous = previous_rounds(games)
    later = [previous[number] in rounds for rounds in games.values() for number in rounds if number > min(rounds)]
    if not any(later):
        yield "No game has two rounds in a row, so no change between rounds can be measured."
    elif not all(later):
        yield "Some games miss a round; changes are not measured across the gap."
    if "gain_toward_winner" in overall.pooled and "control" not in overall.pooled:
        yield "The control needs a second loser, so it cannot be measured with two authors a game."
    if len({query for _, query in games}) == 1:
        yield "Intervals come from the differences between queries, so one query gives none."
    if starting:
        yield f"Starting texts (round 0) are set aside: {starting:,}."


def _some(entries: Sequence[Entry]) -> str:
    return f"{len(entries):,}, the first in {mid_sentence(entries[0].place)}"
