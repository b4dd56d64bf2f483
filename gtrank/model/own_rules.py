"""A researcher's own ranking rule: a plain function `rule(scores, randomness)`, of which nothing is assumed."""

import inspect
import re
from collections.abc import Callable
from functools import cached_property
from typing import Any, Self

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.basics.errors import InputError, quoted
from gtrank.model.rankers import BUILT_IN, RANKERS, Guarantee, Randomness, Ranker
from gtrank.model.tolerances import GAIN, TIE

Rule = Callable[[Floats, float], Any]
_CALL_CELLS = 1000  # the work of one call of a Python function, in the solvers' unit


class RuleName(str):
    """The name of an own rule. It carries the function through edits and to other processes, and is written as text."""

    rule: Rule

    def __new__(cls, rule: Rule) -> Self:
        name = getattr(getattr(rule, "func", rule), "__name__", type(rule).__name__)
        name = re.sub(r"\W", "", name)[:60] or "rule"
        made = super().__new__(cls, f"own_{name}" if name in BUILT_IN else name)
        made.rule = rule
        return made

    def __eq__(self, other: object) -> bool:
        """Two functions of one name, such as two drafts in a notebook, are two rules."""
        return str.__eq__(self, other) is True and getattr(other, "rule", self.rule) == self.rule

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        import cloudpickle  # which, unlike pickle, can send a function from a notebook

        return _unpickled, (cloudpickle.dumps(self.rule),)

    @cached_property
    def ranker(self) -> Ranker:
        summary = (inspect.getdoc(self.rule) or "").partition("\n\n")[0] if inspect.isfunction(self.rule) else ""
        properties = {"uses_randomness": True, "always_shows": False, "guarantees": Guarantee.NEEDS_RELEVANCE}
        about = {"source": "your own rule", "summary": " ".join(summary.split()), "call_cells": _CALL_CELLS}
        return Ranker(self, f"Your rule ({self})", self._shares, **properties, **about)  # type: ignore[arg-type]

    def _shares(self, relevance: Floats, randomness: Randomness) -> Floats:
        """The rule is called once for each distinct crowd, with the positive scores in the publishers' order."""
        shape = np.broadcast_shapes(relevance.shape[1:], np.shape(randomness))
        crowds = np.empty((*shape, len(relevance) + 1))
        crowds[..., :-1], crowds[..., -1] = np.moveaxis(relevance * (relevance > TIE), 0, -1), randomness
        crowds = crowds.reshape(-1, len(relevance) + 1)
        _, first, same = np.unique(crowds.view(f"V{crowds.shape[1] * 8}"), return_index=True, return_inverse=True)
        shares = np.zeros((len(first), len(relevance)))
        for share, crowd in zip(shares, crowds[first], strict=True):
            if (present := crowd[:-1] > 0).any():
                share[present] = self._chances(crowd[:-1][present], float(crowd[-1]))
        return shares[same.ravel()].T.reshape(len(relevance), *shape)

    def _chances(self, scores: Floats, randomness: float) -> Floats:
        def fault(what: str) -> InputError:
            return InputError(
                f"The rule {self} {what}, given the scores {scores.tolist()} and randomness {randomness}."
            )

        try:
            answer = self.rule(scores.copy(), randomness)
        except Exception as error:
            raise fault(f"raised {type(error).__name__} ({error})") from error
        try:
            chances = np.asarray(answer, dtype=float)
        except (TypeError, ValueError):
            chances = np.zeros(())
        if chances.shape != scores.shape:
            found = f"shape {chances.shape}" if chances.ndim else quoted(answer)
            raise fault(f"must return one chance for each score, in shape {scores.shape}, but returned {found}")
        total = chances.sum()
        if not (chances.min() >= 0 and total <= 1 + GAIN):
            problem = "a NaN" if np.isnan(total) else "a negative chance" if chances.min() < 0 else "a sum over 1"
            raise fault(f"returned {chances.tolist()}, with {problem}")
        return np.asarray(chances / max(total, 1.0))


def _unpickled(data: bytes) -> RuleName:
    import cloudpickle

    return RuleName(cloudpickle.loads(data))


def add_ranker(rule: Rule) -> str:
    """Make a rule known by its function's name, so that files and links that name it open. Returns that name.

    The rule is tried at once on a few scores. A later rule of the same name replaces it.
    """
    if not callable(rule):
        raise InputError(f"A ranker must be a function of scores and randomness, not {quoted(rule)}.")
    name = RuleName(rule)
    name.ranker.shares(np.array([[0.9, 0.5], [0.6, 0.0]])[..., None], np.array([0.0, 0.5, 1.0]))
    RANKERS.pop(str(name), None)
    RANKERS[name] = name.ranker
    return name
