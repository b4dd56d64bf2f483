"""The ranking game written out slowly from its definitions, sharing no code with the engine."""

import itertools
import math
import random

from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import Scenario

RANKER_NAMES = tuple(RANKERS)
KINDS = ("single", "several", "catalogue")


def chances(name, r, s):
    top = max(s)
    if top <= 0:
        return [0.0] * len(s)
    if name == "shapley":
        steps = sorted({0.0, *s})
        bands = [(high, (high - low) / sum(x >= high for x in s)) for low, high in itertools.pairwise(steps)]
        return [sum(share for high, share in bands if x >= high) for x in s]
    if name == "lottery":
        return [(1 - r) * a + r * b for a, b in zip(chances("prp", 0, s), chances("softmax", 1, s), strict=True)]
    if name == "prp" or r == 0:
        weights = [x >= top - 1e-12 for x in s]
    elif r == 1:
        weights = [1] * len(s)
    elif name == "softmax":
        weights = [math.exp((x - top) * 4 * (1 - r) / r) for x in s]
    elif name == "threshold":
        weights = [x >= (1 - r) * top - 1e-12 for x in s]
    else:
        weights = [(x / top) ** ((1 - r) / r) for x in s]
    weights = [w * (x > 0) for w, x in zip(weights, s, strict=True)]
    return [w / sum(weights) for w in weights]


class Slow:
    def __init__(self, scenario):
        self.scenario = scenario
        total = sum(topic.demand for topic in scenario.topics)
        self.demand = [topic.demand / total for topic in scenario.topics]
        self.documents = [self._documents(publisher) for publisher in scenario.publishers]

    def _documents(self, publisher):
        if publisher.items:
            return [item.relevance for item in publisher.items]
        topics, rules = range(len(self.demand)), self.scenario.documents
        sets = [c for size in range(1, rules.max_topics + 1) for c in itertools.combinations(topics, size)]
        return [[publisher.quality[t] * rules.focus ** (len(c) - 1) * (t in c) for t in topics] for c in sets]

    def columns(self, profile):
        return list(zip(*(own[choice] for own, choice in zip(self.documents, profile, strict=True)), strict=True))

    def chances(self, column):
        return chances(self.scenario.ranker.name, self.scenario.ranker.randomness, column)

    def value(self, profile):
        """Payoffs and welfare."""
        payoff, welfare = [0.0] * len(profile), 0.0
        for demand, column in zip(self.demand, self.columns(profile), strict=True):
            for i, p in enumerate(self.chances(column)):
                payoff[i] += demand * p * (column[i] if self.scenario.reward == "satisfaction" else 1)
                welfare += demand * p * column[i]
        return payoff, welfare

    def profiles(self):
        return itertools.product(*(range(len(own)) for own in self.documents))

    def regret(self, profile, value=None):
        value = value or self.value
        return max(
            value((*profile[:i], choice, *profile[i + 1 :]))[0][i] - value(profile)[0][i]
            for i, own in enumerate(self.documents)
            for choice in range(len(own))
        )

    def equilibria(self):
        """The welfare of each pure equilibrium."""
        table = {profile: self.value(profile) for profile in self.profiles()}
        return {profile: table[profile][1] for profile in table if self.regret(profile, table.get) <= 1e-9}

    def available(self, profile):
        return sum(demand * max(column) for demand, column in zip(self.demand, self.columns(profile), strict=True))


def market(demand, quality, ranker="prp", randomness=0.0, **more):
    return Scenario.from_dict(
        {
            "format": 1,
            "topics": [{"name": f"T{t}", "demand": float(d)} for t, d in enumerate(demand)],
            "publishers": [{"name": f"P{i}", "quality": [float(q) for q in row]} for i, row in enumerate(quality)],
            "ranker": {"name": ranker, "randomness": randomness},
            **more,
        }
    )


def random_scenario(seed, kind="single", ranker=None, publishers=None, topics=None):
    """A small market, often with ties, zeros and identical publishers."""
    rng = random.Random(seed)
    n = publishers or rng.randint(1, 5 if kind == "single" else 3)
    m = topics or rng.randint(1, 4 if n < 5 and kind == "single" else 3)
    steps = rng.choice([2, 4, 4, 20, 100])

    def row():
        return [rng.randint(0, steps) / steps for _ in range(m)]

    def offer():
        if kind != "catalogue":
            return {"quality": row()}
        return {"items": [{"name": f"I{j}", "relevance": row()} for j in range(rng.randint(1, 4))]}

    offers = []
    for _ in range(n):
        offers.append(rng.choice(offers) if offers and rng.random() < 0.25 else offer())
    demand = [rng.randint(0, steps) for _ in range(m)]
    demand[rng.randrange(m)] += 1
    return Scenario.from_dict(
        {
            "format": 1,
            "topics": [{"name": f"T{t}", "demand": d} for t, d in enumerate(demand)],
            "publishers": [{"name": f"P{i}", **own} for i, own in enumerate(offers)],
            "ranker": {
                "name": ranker or rng.choice(RANKER_NAMES),
                "randomness": rng.choice([0, 0.01, 0.03, 0.1, 0.25, 0.5, 0.75, 1]),
            },
            "reward": rng.choice(["satisfaction", "exposure"]),
            "documents": {
                "max_topics": rng.randint(2, 3) if kind == "several" else 1,
                "focus": rng.choice([0.5, 0.9, 1]),
            },
        }
    )
