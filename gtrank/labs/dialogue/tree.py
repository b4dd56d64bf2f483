"""The best policy unrolled into a tree."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from gtrank.labs.dialogue.planner import Plan
from gtrank.labs.dialogue.search import Document, State


@dataclass(frozen=True)
class Branch:
    """What the engine does after some answers: screens of results until a hit, then perhaps another question.

    `chance` is the share of all searches that get here, and `ask_chance` the share that meet the question. Documents
    that cannot be the one wanted, and only fill a screen, are left out.
    """

    answers: tuple[int, ...]
    chance: float
    screens: tuple[tuple[Document, ...], ...]
    ask_chance: float
    branches: tuple["Branch", ...]

    def walk(self) -> Iterator["Branch"]:
        yield self
        for branch in self.branches:
            yield from branch.walk()

    @property
    def expected_questions(self) -> float:
        return sum(branch.ask_chance for branch in self.walk())


def policy_tree(plan: Plan) -> Branch:
    search = plan.search

    # The order of the answers does not matter, so many branches share their state and all that follows from it.
    @cache
    def run(state: State) -> tuple[list[tuple[Document, ...]], State]:
        screens = []
        while search.chance(state) > 0 and (card := plan.move(state).card):
            screens.append(tuple(document for document, chance in search.documents(state, card).items() if chance > 0))
            state = state.after_skip(card)
        return screens, state

    def grow(state: State, answers: tuple[int, ...]) -> Branch:
        screens, end = run(state)
        asking = search.chance(end)
        replies = {sense: end.after_answer(sense) for sense in range(len(search.senses)) if asking > 0}
        branches = (grow(after, (*answers, sense)) for sense, after in replies.items() if search.chance(after) > 0)
        return Branch(answers, search.chance(state), tuple(screens), asking, tuple(branches))

    return grow(search.start, ())
