"""The games and votes so far: how each is recorded, and the tables that set them side by side."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from gtrank.analysis.market.outcome import Outcome
from gtrank.content.provenance import heading
from gtrank.files.market_views import LONGEST_LABEL, MOST_RECORDS, Game, Hands, Record, Vote, mark
from gtrank.model.documents import choice_names
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.chart import Chart, named_table
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.words import capital, payoff, percent, rule_name
from gtrank.report.market.choices import page
from gtrank.report.market.inputs import levers_on

Kept = TypeVar("Kept", bound=Record)


def rules_label(scenario: Scenario) -> str:
    """The ranker, and whichever of the platform's other rules is not the usual one."""
    text = "; ".join([capital(rule_name(scenario.ranker)), *levers_on(scenario, str)])
    return text if len(text) <= LONGEST_LABEL else text[: LONGEST_LABEL - 1] + "…"


def _on(scenario: Scenario) -> dict[str, str]:
    return {"market": mark(scenario), "title": heading(scenario) or "Untitled", "rules": rules_label(scenario)}


def with_game(games: Sequence[Game], scenario: Scenario, role: int, rounds: int, last: Outcome) -> tuple[Game, ...]:
    """The scoreboard after a game's latest round. A game's first round begins a new line."""
    game = Game(
        **_on(scenario),
        role=scenario.publisher_names[role],
        offer=page(scenario, role, last.profile[role], str)[:LONGEST_LABEL],
        rounds=rounds,
        traffic=last.exposure[role],
        payoff=last.payoff[role],
        welfare=last.welfare,
    )
    return (*(games[:-1] if rounds > 1 else games), game)[-MOST_RECORDS:]


def open_vote(votes: Sequence[Vote], scenario: Scenario, hands: Hands) -> int | None:
    """Which vote these counts are, when it was taken on this market under these rules."""
    wanted = (mark(scenario), rules_label(scenario), hands)
    return max((k for k, vote in enumerate(votes) if (vote.market, vote.rules, vote.hands) == wanted), default=None)


def with_vote(
    votes: Sequence[Vote], scenario: Scenario, before: Hands, hands: Hands, welfare: float | None
) -> tuple[Vote, ...]:
    """The votes after a count has been typed: it corrects the open vote, or else begins another."""
    place = open_vote(votes, scenario, before)
    place = len(votes) if place is None else place
    new = [Vote(**_on(scenario), hands=hands, welfare=welfare)] if any(map(any, hands)) else []
    return (*votes[:place], *new, *votes[place + 1 :])[-MOST_RECORDS:]


def _board(
    noun: str, records: Sequence[Kept], scenario: Scenario, header: Sequence[str], cells: Callable[..., Sequence[str]]
) -> Chart:
    """The market has a column once any line is from another one. Results come early, where a phone shows them."""
    markets = list(dict.fromkeys([*(other.market for other in records), mark(scenario)]))
    is_mixed = len(markets) > 1

    def market(record: Kept, write: Naming) -> str:
        namesakes = list(dict.fromkeys(other.market for other in records if other.title == record.title))
        return write(record.title) + (f" (version {namesakes.index(record.market) + 1})" if len(namesakes) > 1 else "")

    def rows(write: Naming) -> list[tuple[str, ...]]:
        return [
            (
                str(number),
                *([market(record, write)] if is_mixed else []),
                "; ".join(map(write, record.rules.split("; "))),
                "not yet known" if record.welfare is None else percent(record.welfare),
                *cells(record, write),
            )
            for number, record in enumerate(records, 1)
        ]

    title = f"The last {MOST_RECORDS} {noun}s" if len(records) == MOST_RECORDS else f"The {noun}s so far"
    first = (capital(noun), "Market") if is_mixed else (capital(noun),)
    return named_table(title, (*first, "Rules", "Readers' satisfaction", *header), rows)


def games_table(games: Sequence[Game], scenario: Scenario) -> Chart:
    def cells(game: Game, write: Naming) -> tuple[str, ...]:
        pay = payoff(game.payoff, as_share=True) if write is str else f"{payoff(game.payoff)} in 100"
        return pay, percent(game.traffic), write(game.role), write(game.offer), str(game.rounds)

    return _board("game", games, scenario, ("Your payoff", "Your traffic", "You were", "Last offer", "Rounds"), cells)


def votes_table(votes: Sequence[Vote], scenario: Scenario) -> Chart:
    return _board("vote", votes, scenario, ("Hands",), lambda vote, write: (f"{sum(map(sum, vote.hands)):,}",))


def counts_table(votes: Sequence[Vote], scenario: Scenario) -> Chart | None:
    """Role by role, the votes on this market; None until there are two."""
    names = choice_names(scenario)
    shape, market = list(map(len, names)), mark(scenario)
    polls = {
        n: vote.hands for n, vote in enumerate(votes, 1) if (vote.market, list(map(len, vote.hands))) == (market, shape)
    }

    def chosen(role: int, hands: Hands, write: Naming) -> str:
        return "; ".join(f"{write(names[role][c])}: {count:,}" for c, count in enumerate(hands[role]) if count) or "–"

    def rows(write: Naming) -> list[tuple[str, ...]]:
        return [
            (write(name), *(chosen(role, hands, write) for hands in polls.values()))
            for role, name in enumerate(scenario.publisher_names)
            if any(any(hands[role]) for hands in polls.values())
        ]

    header = ("Role", *(f"Vote {number}" for number in polls))
    return named_table("How each role voted", header, rows) if len(polls) > 1 else None
