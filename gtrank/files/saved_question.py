"""The question that a policy workbook brings with it.

Up to gtrank 0.3 only the sheet Summary told it, in sentences. Their words are fixed here, since those files are.
"""

import re
from collections.abc import Mapping

from gtrank.basics.errors import InputError, validated
from gtrank.files.cells import text_of
from gtrank.files.markets.source import Source
from gtrank.files.policy_view import PolicyView
from gtrank.files.question_rows import read_question
from gtrank.model.edits import all_changed
from gtrank.model.identity import Path
from gtrank.model.levers import CREDIT, FIDELITY, POSITIONS, SHARE, boost
from gtrank.model.scenario import Scenario

_QUESTIONS = {
    "Should this platform randomise its rankings?": "randomise",
    "What if the platform favours its own brand?": "own-brand",
    "Should one publisher be given prominence?": "prominence",
    "What if the platform answers with AI?": "answers",
    "Should publishers be paid another way?": "pay",
}
_REWARDS = {"by how well it satisfies": "satisfaction", "counts the same": "exposure", "would miss": "contribution"}
_LEVERS = {
    "ranker": "the ranker",
    "randomness": "the randomness",
    "share": "the answers' share",
    "fidelity": "the fidelity",
    "credit": "the credit",
    "positions": "the length of the list",
    "reward": "what publishers are paid for",
}
_PERCENT = r"([\d.]+)%"
_ENDS_A_NAME = r"(?=, | and |\.| rises |$)"
_ATTENTION = ("attention",)


def saved_question(source: Source, after: Scenario) -> tuple[PolicyView | None, tuple[str, ...]]:
    """The policy settings for `after`, which is the source's scenario, and a notice where they may be off."""
    if source.rules is None:
        return None, ()
    if view := read_question(source.rules, after):
        return view, ()
    grids = [part.grid for part in source.parts if part.grid and part.name.startswith("Summary")]
    summary = {text_of(row[0]): text_of(row[1]) for grid in grids for row in grid.cells if len(row) > 1}
    if "Finding" not in summary:
        return None, ()
    found = f"The sheet Summary of {source.label} found: {summary['Finding']}"
    try:
        view, is_exact = _summarised(summary, after)
    except (InputError, KeyError, ValueError):
        return None, (f"Its question and Before could not be read, so the finding may differ. {found}",)
    rounded = f"Before's attention was saved in whole percentages, so the finding may differ a little. {found}"
    return view, () if is_exact else (rounded,)


def _summarised(summary: Mapping[str, str], after: Scenario) -> tuple[PolicyView, bool]:
    """The settings, and whether Before is known exactly."""
    old, new = (_rules(summary[f"All of {side}'s rules"], after) for side in ("Before", "After"))
    changes = {path: value for path, value in old.items() if value != new.get(path)}
    shares = changes.get(_ATTENTION)
    is_exact = True
    if isinstance(shares, list):
        resized = POSITIONS.apply(after, len(shares))
        is_exact = [round(100 * share) for share in resized.attention_shares] == shares
        changes[_ATTENTION] = resized.attention if is_exact else [share or 0.5 for share in shares]
    moved, curve = (_levers(summary.get(label, ""), after) for label in ("The design may move", "Tipping points"))
    boosts = [i for i in range(len(after.publishers)) if boost(i).path in changes]
    fields = {
        "question": _QUESTIONS[summary["Question"]],
        "favoured": max(boosts, key=lambda i: (boost(i).key in moved) + (boost(i).key in curve), default=None),
        "axis": curve[0] if curve else "",
        "moved": moved or None,
        "uncertainty": _share(summary["Uncertainty"].removesuffix("%")),
        "seed": int(summary["Seed"]),
        **{minimum: _share(least) for minimum, least in re.findall(rf"(\w+) at least {_PERCENT}", summary["Floors"])},
    }
    return validated(PolicyView, fields).holding(all_changed(after, changes), after), is_exact


def _share(percentage: str) -> float:
    return round(float(percentage) / 100, 12)


def _levers(text: str, scenario: Scenario) -> list[str]:
    """The keys of those that the text names."""
    boosts = {boost(i).key: f"the boost for {name}" for i, name in enumerate(scenario.publisher_names)}
    patterns = _LEVERS | {key: re.escape(words) + _ENDS_A_NAME for key, words in boosts.items()}
    return [key for key, pattern in patterns.items() if re.search(pattern, text, re.IGNORECASE)]


def _rules(text: str, scenario: Scenario) -> dict[Path, object]:
    """What a side's sentences say, by key of the scenario file. The attention is in whole percentages."""
    ((ranker, randomness),) = re.findall(r"^The ranker is (?:the )?(\w+)(?: at (\d\.\d+))?", text)
    (reward,) = (name for words, name in _REWARDS.items() if words in text)
    attention = re.search(r"results, which get (.*?) of their attention", text)
    rules: dict[Path, object] = {
        ("ranker",): {"name": ranker.lower(), "randomness": float(randomness or 0)},
        ("reward",): reward,
        _ATTENTION: [int(share) for share in re.findall(_PERCENT, attention[1])] if attention else [100],
        SHARE.path: 0.0,
    }
    if answer := re.search(rf"{_PERCENT} of readers stop at the platform's own answer, which is (?:{_PERCENT})?", text):
        credit = re.search(rf"Its sources are paid for {_PERCENT}", text)
        rules[SHARE.path], rules[FIDELITY.path] = _share(answer[1]), _share(answer[2] or "100")
        rules[CREDIT.path] = _share(credit[1] if credit else "0")
    for i, name in enumerate(scenario.publisher_names):
        amount = re.search(rf"a boost of ([-+][\d.]+) for {re.escape(name)}{_ENDS_A_NAME}", text)
        rules[boost(i).path] = float(amount[1]) if amount else 0.0
    if text.count("a boost of ") != sum(bool(rules[boost(i).path]) for i in range(len(scenario.publishers))):
        raise ValueError("A boosted publisher has left the market, or has another name.")
    return rules
