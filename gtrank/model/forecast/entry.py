"""Who gets the visits, and who closes: the one statement of the forecast's formulas.

On a topic with D visits today, an outlet's merit m is its visits over its advantage A, scaled to sum to 1. Under a new
advantage B and randomness r, its share p of the clicks is proportional to B m^(1 - r) among the open outlets. With
answers that take the share z, credit c and fidelity f:

    visits = D (1 - z) p        credited visits = D z c m / sum(m)
    readers get D (z f sum(m)^(1/θ) + (1 - z) sum(m^(1/θ) p^(1 - 1/θ)))

An argument `is_open` is (..., outlets), so that many markets go at once.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gtrank.basics.arrays import Bools, Floats, Ints, slices
from gtrank.basics.errors import InputError, quoted
from gtrank.model.forecast.outlets import Outlets
from gtrank.model.forecast.rules import NO_REMEDY, Change, Remedy
from gtrank.model.tolerances import GAIN


def _over(top: Floats, bottom: Floats, otherwise: float = 0.0) -> Floats:
    is_positive = bottom > 0
    return np.where(is_positive, top / np.where(is_positive, bottom, 1), otherwise)


@dataclass(frozen=True)
class Market:
    table: Outlets
    change: Change
    remedy: Remedy = NO_REMEDY

    def _subject(self, rule: str) -> str:
        return f"The {rule}" + ("" if self.remedy.name == NO_REMEDY.name else f" of {quoted(self.remedy.name)}")

    @cached_property
    def advantage(self) -> Floats:
        """What is said of an outlet comes before what is said of its group."""
        values = self.table.columns.advantage.copy()
        layers = (self.change.prominence, "The prominence"), (self.remedy.prominence, self._subject("prominence"))
        for pairs, subject in layers:
            aimed = [(self.table.rows_of(name, subject), value) for name, value in pairs]
            for rows, value in sorted(aimed, key=lambda pair: -len(pair[0])):
                values[rows] = value
        return values

    @cached_property
    def support(self) -> Floats:
        values = np.zeros(len(self.table.outlets))
        for name, paid in self.remedy.support:
            values[self.table.rows_of(name, self._subject("support"))] += paid
        if values.any() and not self.table.has_money:
            raise InputError("Support is money, so it needs a table with each outlet's revenue and costs.")
        return values

    @cached_property
    def _demand(self) -> Floats:
        return self.table.columns.visits.sum(axis=0)

    @cached_property
    def _merit(self) -> Floats:
        plain = self.table.columns.visits / self.table.columns.advantage[:, None]
        return _over(plain, plain.sum(axis=0))

    @cached_property
    def _weight(self) -> Floats:
        """Proportional to B m^(1 - r). If nothing changes, it is today's visits to the last digit."""
        today = self.table.columns
        weight = today.visits * (self.advantage / today.advantage)[:, None]
        return _over(weight, self._merit**self.remedy.flatten) if self.remedy.flatten else weight

    @cached_property
    def _pools(self) -> list[tuple[Floats, Floats]]:
        """The clicks, and any credit: each topic's amount, and the weights by which the open outlets share it."""
        share, credit = self.change.answer_share, self.remedy.answer_credit
        pools = [(self._demand * (1 - share), self._weight), (self._demand * share * credit, self._merit)]
        return pools if share * credit else pools[:1]

    def by_topic(self, is_open: Bools) -> tuple[Floats, Floats]:
        """The visits and the credited visits of one market, each (outlets, topics)."""
        kept = [(amount, weight * is_open[:, None]) for amount, weight in self._pools]
        shared = [weight * _over(amount, weight.sum(axis=0)) for amount, weight in kept]
        return shared[0], shared[1] if shared[1:] else np.zeros_like(shared[0])

    def _shared(self, is_open: Bools, pools: slice = slice(None)) -> Floats:
        present = is_open.astype(float)
        parts = (_over(amount, present @ weight) @ weight.T for amount, weight in self._pools[pools])
        return present * sum(parts)

    def revenue(self, paid_visits: Floats) -> Floats:
        """Today's, in proportion to visits and credited visits. An outlet that has no visits keeps what it has."""
        return self.table.columns.revenue * _over(paid_visits, self.table.columns.total, 1.0)

    def bills(self, is_open: Bools) -> tuple[Floats, Floats]:
        """What the credit costs, and what the support costs."""
        today = self.table.columns
        return self._shared(is_open, slice(1, None)) @ _over(today.revenue, today.total), is_open @ self.support

    @property
    def costs(self) -> Floats:
        today = self.table.columns
        return today.costs if self.table.has_money else (1 - self.change.margin) * today.revenue

    def need(self, cost_factor: Floats | float = 1.0, cut: float = 0.0) -> Floats:
        """The revenue that each must have. One that loses money today is carried at that loss, and no further.

        `cost_factor` corrects the costs, and `cut` is the share of them that an outlet saves before it closes.
        """
        today = self.table.columns
        costs = cost_factor * self.costs
        return np.maximum(0, np.minimum(costs - today.other_income, today.revenue) - cut * costs - self.support)

    def shortfall(self, need: Floats) -> Floats:
        """How far each falls short of its need while all are open."""
        revenue = self.revenue(self._shared(np.ones(len(self.table.outlets), dtype=bool)))
        return np.where(_over(revenue, need, np.inf) < 1 - GAIN, need - revenue, 0.0)

    def _worth(self, is_open: Bools) -> Floats:
        change, power, present = self.change, 1 / self.change.theta, is_open.astype(float)
        clicked = present @ (self._merit**power * self._weight ** (1 - power))
        clicked = _over(clicked, (present @ self._weight) ** (1 - power))
        answered = change.answer_fidelity * (present @ self._merit) ** power
        return (change.answer_share * answered + (1 - change.answer_share) * clicked) @ self._demand

    def readers(self, is_open: Bools) -> Floats:
        """What readers get, as an index on which today is 100."""
        today = Market(self.table, Change(theta=self.change.theta))
        return 100 * (self._worth(is_open) / today._worth(np.ones(len(self.table.outlets), dtype=bool)))

    def _cover_on_return(self, is_open: Bools, need: Floats) -> Floats:
        """What each closed outlet would cover of its need if it alone returned; 0 for the open ones."""
        (market, outlet), paid = np.nonzero(~is_open), np.zeros(need.shape)
        for amount, weight in self._pools:
            rivals = is_open.astype(float) @ weight
            for some in slices(len(market), len(amount)):
                its = weight[outlet[some]]
                paid[market[some], outlet[some]] += _over(its, rivals[market[some]] + its) @ amount
        return np.where(is_open, 0, _over(self.revenue(paid), need, np.inf))

    def settle(self, need: Floats) -> tuple[Bools, Bools]:
        """Who is open at the end, for each row of `need`, and whether each market settles.

        From all open, the outlet with the lowest cover (revenue over need) closes while that is under 1; then the best
        of the closed may return. Of ties, the one with the fewest visits today, or else the later row, is the one shut.
        """
        is_open, settles = np.ones(need.shape, dtype=bool), np.ones(len(need), dtype=bool)
        weakest = np.lexsort((-np.arange(need.shape[1]), self.table.columns.total))
        unfinished, seen = np.arange(len(need)), set[tuple[int, bytes]]()
        while len(moving := unfinished):
            while len(moving):
                now = is_open[moving]
                cover = np.where(now, _over(self.revenue(self._shared(now)), need[moving], np.inf), np.inf)
                moving, closing = _first_of_the_best(moving, -cover, -1, weakest)
                is_open[moving, closing] = False
            cover = self._cover_on_return(is_open[unfinished], need[unfinished])
            unfinished, returning = _first_of_the_best(unfinished, cover, 1, weakest[::-1])
            is_open[unfinished, returning] = True
            for market in unfinished.tolist():
                settles[market] = (state := (market, is_open[market].tobytes())) not in seen
                seen.add(state)
            unfinished = unfinished[settles[unfinished]]
        return is_open, settles


def _first_of_the_best(markets: Ints, values: Floats, bar: float, order: Ints) -> tuple[Ints, Ints]:
    """The markets whose highest value is above `bar`, and in each the first outlet in `order` that ties for it."""
    best = values.max(axis=1)
    is_above = best > bar + GAIN
    return markets[is_above], order[(values >= best[:, None] - GAIN)[:, order].argmax(axis=1)][is_above]
