"""A student's choices as her phone lists them, each with what there is to know of it."""

from itertools import groupby

from gtrank.analysis.classroom.two_steps import Parts, parts, without_tactics
from gtrank.basics.arrays import Floats
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import listed
from gtrank.model.documents import choice_names, is_out, topics_of
from gtrank.model.games import game_of
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.names import topic_labels
from gtrank.report.drawing.words import capital, number, payoff, whole

_MOST_TOPICS_NAMED = 4
_OUT = "You pay nothing and earn nothing."


def _notes(scenario: Scenario, role: int) -> list[list[str]]:
    """For each choice: its topic's readers, if it has one topic; its quality; what the ranker sees; and its cost.

    Where she has no tactics, the ranker is left out, and so is a cost of 0.
    """
    alone = scenario.model_copy(update={"publishers": (scenario.publishers[role],)})
    game, topics, is_single = game_of(alone), topic_labels(scenario), scenario.kind == "single"
    documents, ways = game.documents[0], game.ways[0]
    scores = game.rules.scores(documents[None])[0]

    def by_topic(values: Floats, relevance: Floats) -> str:
        best = [topic for topic in (-relevance).argsort(kind="stable") if relevance[topic]]
        return listed((f"{number(round(values[t], 12), 3)} for {topics[t]}" for t in best), _MOST_TOPICS_NAMED)

    def note(choice: int) -> list[str]:
        if is_out(scenario, role, choice):
            return [_OUT]
        relevance, cost = documents[choice].real, game.costs[0][choice]
        if is_single:
            (topic,) = topics_of(scenario, role, choice)
            quality, seen = (number(round(values[topic], 12), 3) for values in (relevance, scores[choice]))
            told = [f"{whole(game.demand[topic])} of readers", f"your quality {quality}"]
        else:
            worth, seen = by_topic(relevance, relevance), by_topic(scores[choice], relevance) or "0"
            told = [f"Worth {worth}" if worth else "Suits no topic"]
        price = f"costs {payoff(cost)} readers in 100" if cost else "costs nothing"
        return [*told, f"the ranker sees {seen}", price] if ways > 1 else [*told, price] if cost else told

    return [note(choice) for choice in range(len(documents))]


def choices(scenario: Scenario, role: int) -> list[dict[str, str]]:
    """In the order of their numbers."""
    pairs = zip(choice_names(scenario)[role], _notes(scenario, role), strict=True)
    return [{"name": name, "note": " · ".join(note)} for name, note in pairs]


def two_taps(scenario: Scenario, role: int) -> list[dict[str, object]] | None:
    """Each topic, page or item with its `ways`; None for a role without tactics.

    A page on several topics has first each way for all of them, and then every mixture.
    """
    if len(scenario.ways(scenario.publishers[role])) == 1:
        return None
    notes, documents = _notes(scenario, role), choices(without_tactics(scenario), role)

    def way(choice: int, made: Parts) -> dict[str, object]:
        name = made.tactic or made.topic
        if made.is_mixed:
            pairs = zip(topics_of(scenario, role, choice), made.ways, strict=True)
            name = ", ".join(f"{isolated(scenario.topics[topic].name)}: {isolated(how)}" for topic, how in pairs)
        effects = notes[choice][-3:]  # without the readers, who stand beside the topic
        return {"choice": choice, "name": name, "note": capital(" · ".join(effects))}

    groups = groupby(enumerate(parts(scenario)[role]), lambda entry: entry[1].document)
    return [
        {**documents[document], "ways": [way(*entry) for entry in sorted(group, key=lambda entry: entry[1].is_mixed)]}
        for document, group in groups
    ]
