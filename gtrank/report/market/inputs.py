"""A scenario's own numbers and rules, as a table and in words."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, listed
from gtrank.files.market_table import to_rows
from gtrank.model import levers
from gtrank.model.levers import Lever
from gtrank.model.payoffs import REWARDS
from gtrank.model.scenario import HIGHEST_COST, Answer, Ranking, Scenario, Tactic
from gtrank.report.drawing.markup import grid
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.words import exact_percent, level, number, round_scale, rule_name, setting, whole

_MOST_INPUT_ROWS = 26
_MOST_BOOSTS = 4
_ANSWER = levers.SHARE, levers.FIDELITY, levers.CREDIT
_LEVERS = {
    "randomness": "Randomness",
    "share": "Readers who stop at the answer",
    "fidelity": "Fidelity of the answer",
    "credit": "Credit to sources",
    "positions": "Results in the list",
    "detection": "Detection of gaming",
    "focus": "Focus",
}


def inputs_table(scenario: Scenario) -> Markup:
    header, *rows = [
        [isolated(cell) if isinstance(cell, str) else number(cell) for cell in row] for row in to_rows(scenario)
    ]
    if len(rows) > _MOST_INPUT_ROWS:
        rows[_MOST_INPUT_ROWS:] = [[f"{len(rows) - _MOST_INPUT_ROWS:,} more rows are in the scenario file"]]
    return grid(header, rows)


def lever_name(lever: Lever, scenario: Scenario, name: Naming = isolated) -> str:
    """For a label or an axis: "Boost for House Brand". It always begins with our own word."""
    topics, who = scenario.topic_names, scenario.publisher_names
    match lever.path:
        case ("topics", int(topic), "demand"):
            return f"Demand for {name(topics[topic])}"
        case ("publishers", int(i), "quality", int(topic)):
            return f"Quality of {name(who[i])} on {name(topics[topic])}"
        case ("publishers", int(i), "items", int(item), "relevance", int(topic)):
            what = scenario.publishers[i].item_names[item]
            return f"Relevance of {name(what)} ({name(who[i])}) to {name(topics[topic])}"
        case ("publishers", int(i), "cost", int(topic)):
            return f"Cost for {name(who[i])} on {name(topics[topic])}"
        case ("publishers", int(i), _):
            return f"{lever.kind.capitalize()} for {name(who[i])}"
        case ("tactics", int(place), field):
            effect = "False appeal of" if field == "appeal" else "Quality added by"
            return f"{effect} “{name(scenario.tactics[place].name)}”"
    return _LEVERS[lever.kind]


def lever_value(lever: Lever, value: float) -> str:
    """ "0.20", "+0.30", "40%" or "3"."""
    if lever.kind in ("boost", "tactic"):
        return f"{'+' if value > 0 else '-'}{level(abs(value))}" if value else "0"
    if lever.kind in ("randomness", "quality", "focus"):
        return level(value)
    return number(value) if lever.kind in ("positions", "max_topics", "demand", "cost") else exact_percent(value)


def demand_scale(scenario: Scenario, origin: Scenario) -> tuple[float, float]:
    """A slider's top and step: round numbers with room above the figures of `origin`, so that they stay put."""
    largest = max(topic.demand for topic in scenario.topics)
    top, step = round_scale(max(largest, 1.5 * max(topic.demand for topic in origin.topics)))
    return max(top, largest), step


def cost_scale(scenario: Scenario, origin: Scenario) -> tuple[float, float]:
    """As `demand_scale`, up to an even share of the traffic at least."""
    largest, first = (max(max(each.costs) for each in market.publishers) for market in (scenario, origin))
    top = min(round_scale(max(largest, 1.5 * first, 1 / len(scenario.publishers)))[0], HIGHEST_COST)
    return top, top / 100


def lever_setting(lever: Lever, scenario: Scenario, name: Naming = isolated) -> str:
    """For the middle of a sentence: "a boost of +0.30 for House Brand"."""
    value = lever.value(scenario)
    text = lever_value(lever, value)
    if lever.publisher is not None:
        return f"{f'a boost of {text}' if value else 'no boost'} for {name(scenario.publisher_names[lever.publisher])}"
    return {
        "randomness": f"randomness {text}",
        "share": f"answers for {text} of readers" if value else "no answers",
        "fidelity": f"{text} fidelity",
        "credit": f"{text} credit to sources" if value else "no credit to sources",
        "positions": f"a list of {text}" if value > 1 else "the first result only",
        "detection": f"{text} detection" if value else "no detection",
    }[lever.kind]


class Phrasing(NamedTuple):
    """How a ranker and a lever's setting are put, for the middle of a sentence."""

    ranker: Callable[[Ranking], str]
    lever: Callable[[Lever, Scenario, Naming], str]


EXACT = Phrasing(rule_name, lever_setting)


def attention_split(scenario: Scenario) -> str:
    """ "57%, 29% and 14%"."""
    return listed(map(whole, scenario.attention_shares))


def _boosts(scenario: Scenario, name: Naming, most: int, phrasing: Phrasing = EXACT) -> list[str]:
    """The largest first."""
    boosted = [levers.boost(i) for i, publisher in enumerate(scenario.publishers) if publisher.boost]
    boosted.sort(key=lambda lever: -abs(lever.value(scenario)))
    return _cut([phrasing.lever(lever, scenario, name) for lever in boosted], most, "other boost")


def _cut(phrases: list[str], most: int, noun: str) -> list[str]:
    return phrases if len(phrases) <= most else [*phrases[: most - 1], counted(len(phrases) - most + 1, noun)]


def _answers(scenario: Scenario, phrasing: Phrasing, told: Sequence[Lever] = _ANSWER) -> str:
    share = phrasing.lever(levers.SHARE, scenario, str) if levers.SHARE in told else "answers"
    details = [phrasing.lever(lever, scenario, str) for lever in told if lever != levers.SHARE]
    return f"{share} ({', '.join(details)})" if scenario.answer.share and details else share


def levers_on(scenario: Scenario, name: Naming = isolated, phrasing: Phrasing = EXACT) -> list[str]:
    """A phrase for each rule beyond the ranker that is not at its default: reward, list, boosts, answers, detection."""
    return [
        *([f"pay for {REWARDS[scenario.reward].paid_for}"] if scenario.reward != "satisfaction" else []),
        *([phrasing.lever(levers.POSITIONS, scenario, name)] if len(scenario.attention) > 1 else []),
        *_boosts(scenario, name, _MOST_BOOSTS, phrasing),
        *([_answers(scenario, phrasing)] if scenario.answer.share > 0 else []),
        *([phrasing.lever(levers.DETECTION, scenario, name)] if scenario.has_appeal and scenario.detection else []),
    ]


def tactics_on(scenario: Scenario, name: Naming = isolated) -> list[str]:
    """A phrase for the tactics, if there are any."""
    names = [f"“{name(tactic.name)}”" for tactic in scenario.tactics]
    return [f"the {'tactics' if names[1:] else 'tactic'} {listed(names)}"] if names else []


def tactic_effects(tactic: Tactic) -> str:
    """ "quality -0.2, appeal +0.4, cost +0.01"."""
    effects = {"quality": tactic.quality, "appeal": tactic.appeal, "cost": tactic.cost}
    told = (f"{what} {'+' if value > 0 else '-'}{number(abs(value))}" for what, value in effects.items() if value)
    return ", ".join(told) or "no effect"


def costs_on(scenario: Scenario) -> list[str]:
    """A phrase for the costs, if there are any."""
    paying = sum(publisher.may_leave for publisher in scenario.publishers)
    who = "every publisher" if paying == len(scenario.publishers) else counted(paying, "publisher")
    return [f"costs for {who}"] if paying else []


def in_common(before: Scenario, after: Scenario, name: Naming = isolated, phrasing: Phrasing = EXACT) -> list[str]:
    """A phrase for each rule beyond the ranker that is on and is none of the `differences`."""
    shared = after
    for lever in (*map(levers.boost, range(len(after.publishers))), levers.POSITIONS, levers.DETECTION):
        if lever.value(before) != lever.value(after):
            shared = lever.apply(shared, 1 if lever == levers.POSITIONS else 0)
    reward = after.reward if before.reward == after.reward else "satisfaction"
    phrases = levers_on(shared.model_copy(update={"reward": reward, "answer": Answer()}), name, phrasing)
    if before.answer.share and after.answer.share:
        same = [lever for lever in _ANSWER if lever.value(before) == lever.value(after)]
        phrases += [_answers(after, phrasing, same)] if same else []
    pages = {"several": [f"pages on up to {after.widest} topics"], "any": ["pages on any number of topics"]}
    return [*phrases, *pages.get(after.kind, []), *costs_on(after), *tactics_on(after, name)]


def short_rules(scenario: Scenario, name: Naming = isolated, phrasing: Phrasing = EXACT) -> str:
    """For the middle of a sentence: "best result first with a list of 3 and a boost of +0.30 for House Brand"."""
    ranker = phrasing.ranker(scenario.ranker)
    return f"{ranker} with {listed(on)}" if (on := levers_on(scenario, name, phrasing)) else ranker


def rules(scenario: Scenario, name: Naming = isolated) -> str:
    """All but the ranker, in whole sentences: the kind of page, the reward, and the costs and levers that are on."""
    pages = {
        "single": "Each publisher writes one page, on one topic",
        "several": f"Each publisher writes one page, on up to {scenario.widest} topics; each extra topic "
        f"multiplies its quality by {number(scenario.documents.focus)}",
        "any": "Each publisher covers any number of topics, at no loss of quality",
        "catalogue": "Each publisher offers one of its items",
    }
    sentences, answer = [pages[scenario.kind], REWARDS[scenario.reward].motive], scenario.answer
    if paying := sum(publisher.may_leave for publisher in scenario.publishers):
        who = "each publisher" if paying == len(scenario.publishers) else f"{paying} of them"
        sentences.append(f"Publishing has a cost for {who}, who may stay out instead")
    if len(scenario.attention) > 1:
        sentences.append(
            f"Readers see a list of {len(scenario.attention)} results, which get {attention_split(scenario)} "
            "of their attention"
        )
    if boosts := _boosts(scenario, name, len(scenario.publishers)):
        sentences.append(f"The ranker applies {listed(boosts, len(boosts))}")
    if answer.share:
        credit = f"Its sources are paid for {exact_percent(answer.credit)} of those readers"
        sentences += [
            f"{exact_percent(answer.share)} of readers stop at the platform's own answer, which is "
            f"{f'{exact_percent(answer.fidelity)} ' if answer.fidelity < 1 else ''}as good as the best page",
            credit if answer.credit else "Its sources get no credit",
        ]
    for tactic in scenario.tactics:
        users = [name(p.name) for p in scenario.publishers if tactic in scenario.ways(p)]
        who = "Any publisher" if len(users) == len(scenario.publishers) else listed(users, 4) or "No publisher"
        sentences.append(f"{who} may use “{name(tactic.name)}” ({tactic_effects(tactic)})")
    if scenario.has_appeal:
        sentences.append(f"The ranker sees through {exact_percent(scenario.detection)} of any appeal")
    return ". ".join(sentences) + "."


def whole_rules(scenario: Scenario, name: Naming = isolated) -> str:
    """Every rule, in whole sentences."""
    ranker = "best result first (PRP)" if scenario.ranker.is_prp else setting(scenario.ranker)
    return f"The ranker is {ranker}. {rules(scenario, name)}"


def differences(
    before: Scenario, after: Scenario, name: Naming = isolated, phrasing: Phrasing = EXACT
) -> list[tuple[str, str]]:
    """Each rule that differs, as it was and as it is: ("no boost for Ada", "a boost of +0.30 for Ada").

    A setting that has no effect on either side is no difference. Many boosts are counted, after the largest changes.
    """
    if before.publisher_names != after.publisher_names:
        before = levers.under_rules_of(after, before)
    found = []

    def both(lever: Lever) -> tuple[str, str]:
        return phrasing.lever(lever, before, name), phrasing.lever(lever, after, name)

    def moved(lever: Lever) -> float:
        return abs(lever.value(after) - lever.value(before))

    if not before.ranker.is_same_rule(after.ranker):
        found.append((phrasing.ranker(before.ranker), phrasing.ranker(after.ranker)))
    if before.reward != after.reward:
        found.append((f"pay for {REWARDS[before.reward].paid_for}", f"pay for {REWARDS[after.reward].paid_for}"))
    if moved(levers.POSITIONS):
        found.append(both(levers.POSITIONS))
    elif not all(map(math.isclose, before.attention_shares, after.attention_shares)):
        found.append((f"attention of {attention_split(before)}", f"attention of {attention_split(after)}"))
    boosts = [*map(both, sorted(filter(moved, map(levers.boost, range(len(after.publishers)))), key=moved)[::-1])]
    olds = _cut([old for old, _ in boosts], _MOST_BOOSTS, "other earlier boost")
    news = _cut([new for _, new in boosts], _MOST_BOOSTS, "other new boost")
    found += zip(olds, news, strict=True)
    if before.answer.share and after.answer.share:
        found += map(both, filter(moved, _ANSWER))
    elif moved(levers.SHARE):
        found.append((_answers(before, phrasing), _answers(after, phrasing)))
    if after.has_appeal and moved(levers.DETECTION):
        found.append(both(levers.DETECTION))
    return found
