"""The page's instance, the query "jaguar", and its costs across the sliders' ranges. The titles are model-written."""

from dataclasses import dataclass

import numpy as np

from gtrank.labs.dialogue.planner import plan, policy_numbers
from gtrank.labs.dialogue.recursion import solve
from gtrank.labs.dialogue.search import Document, Search
from gtrank.solvers.budget import Progress, silent

TITLES = {
    "Car": ("New Jaguar cars and prices", "Used Jaguars for sale", "The E-Type's story", "Find a Jaguar garage"),
    "Animal": ("Facts about the big cat", "Jaguar or leopard?", "How jaguars hunt", "Protecting the jaguar"),
    "Guitar": ("Jaguar guitar review", "Who plays a Jaguar?", "Setting up a Jaguar's bridge", "Jaguar pickups"),
    "Console": ("The Jaguar games console", "Best Jaguar games", "Why the console failed", "Jaguar emulators"),
}
SENSES = tuple(TITLES)
WITHIN_SENSE = (0.4, 0.3, 0.2, 0.1)
LEAST_SHARE, MOST_SHARE = 0.05, 0.95
# The map's step of share, by the number of senses: each further sense multiplies the work in a cell.
MAP_STEPS = {2: 0.01, 3: 0.025, 4: 0.05}


@dataclass(frozen=True)
class PolicyMap:
    """For each share (rows) and question cost (columns): the best policy's place in POLICIES, and its saving."""

    shares: list[float]
    costs: list[float]
    policies: list[list[int]]
    savings: list[list[float]]


@dataclass(frozen=True)
class CostCurves:
    """Each engine's expected cost at each share."""

    shares: list[float]
    best: list[float]
    prp: list[float]
    likeliest: list[float]


def title(document: Document) -> str:
    return TITLES[SENSES[document.sense]][document.place]


def label(document: Document) -> str:
    return f"{SENSES[document.sense]} {document.place + 1}"


def chances(car_share: float, senses: int) -> list[list[float]]:
    """The car has its share of the searchers, and the other senses split the rest evenly."""
    shares = [car_share] + [(1 - car_share) / (senses - 1)] * (senses - 1)
    return [[share * chance for chance in WITHIN_SENSE] for share in shares]


def policy_map(senses: int, accuracy: float, screen: int, most_cost: float, progress: Progress = silent) -> PolicyMap:
    shares = _steps(LEAST_SHARE, MOST_SHARE, MAP_STEPS[senses])
    costs, policies, savings = _steps(0, most_cost, 0.05 if senses == 2 else 0.1), [], []
    for share in shares:
        progress(share)
        values = solve(Search(chances(share, senses), accuracy=accuracy, screen=screen), np.array(costs))
        policies.append(policy_numbers(values))
        savings.append(np.where(values.asks_ever, values.never - values.best, 0).tolist())
    return PolicyMap(shares, costs, policies, savings)


def cost_curves(senses: int, cost: float, accuracy: float, screen: int, progress: Progress = silent) -> CostCurves:
    shares, rows = _steps(LEAST_SHARE, MOST_SHARE, 0.01), []
    for share in shares:
        progress(share)
        rows.append(plan(chances(share, senses), cost, accuracy, screen).costs.values())
    return CostCurves(shares, *map(list, zip(*rows, strict=True)))


def break_even(car_share: float, senses: int, accuracy: float, screen: int) -> float:
    """The question cost below which asking pays, to within 0.0002; 0 when not even a free question does.

    The best cost never falls as questions get dearer, so each pass narrows the interval that holds the answer.
    """
    search = Search(chances(car_share, senses), accuracy=accuracy, screen=screen)
    low, high = 0.0, float(senses * len(WITHIN_SENSE))
    for _ in range(5):
        costs = np.linspace(low, high, 11)
        paying = int(solve(search, costs).asks_ever.sum())
        if not paying:
            return 0.0
        low, high = costs[paying - 1 : paying + 1].tolist()
    return high


def _steps(low: float, high: float, step: float) -> list[float]:
    return np.arange(low, high + step / 2, step).round(6).tolist()
