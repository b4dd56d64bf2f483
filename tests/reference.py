"""The ranking game written out slowly from its definitions, sharing no code with the engine."""

import functools
import itertools
import math
import random

from gtrank.model.payoffs import REWARDS
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import Scenario

RANKER_NAMES = tuple(RANKERS)
KINDS = ("single", "several", "catalogue")


def banded(s, weights):
    s = [min(x, 1) for x in s]
    shares = [0.0] * len(s)
    for low, high in itertools.pairwise(sorted({0.0, *s})):
        members = [i for i, x in enumerate(s) if x >= high]
        for i in members:
            shares[i] += (high - low) * sum(weights[: len(members)]) / len(members)
    return shares


def listed(rule, s, weights):
    """Expected attention, by going through every order in which `rule` can fill the positions."""
    seen = [0.0] * len(s)
    for i, p in enumerate(rule(s) if weights else ()):
        if p:
            later = listed(rule, [x * (j != i) for j, x in enumerate(s)], weights[1:])
            seen = [sum_ + p * (x + weights[0] * (j == i)) for j, (sum_, x) in enumerate(zip(seen, later, strict=True))]
    return seen


def chances(name, r, s):
    top = max(s)
    if top <= 0:
        return [0.0] * len(s)
    if name == "shapley":
        return banded(s, [1])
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
        self.attention = [weight / sum(scenario.attention) for weight in scenario.attention]
        options = [self._options(publisher) for publisher in scenario.publishers]
        self.documents, self.costs, self.appeals = ([[each[k] for each in own] for own in options] for k in range(3))
        self.topic = functools.cache(self.topic)

    def _options(self, publisher):
        """The relevances, the cost and the appeals of each choice."""
        topics, rules = range(len(self.demand)), self.scenario.documents
        cost = publisher.cost if isinstance(publisher.cost, tuple) else [publisher.cost for _ in topics]
        allowed = [x for x in self.scenario.tactics if publisher.tactics is None or x.name in publisher.tactics]
        ways, options = [(0, 0, 0), *((x.quality, x.cost, x.appeal) for x in allowed)], []

        def add(usual, way_of, price):
            relevance = [min(max(s + way_of[t][0], 0), 1) if s > 0 else 0 for t, s in enumerate(usual)]
            options.append((relevance, price, [way_of[t][2] if s > 0 else 0 for t, s in enumerate(relevance)]))

        for item, way in itertools.product(publisher.items or (), ways):
            add(item.relevance, [way] * len(topics), max(publisher.cost + way[1], 0))
        for size in range(1, 1 if publisher.items else min(rules.max_topics, len(topics)) + 1):
            for c in itertools.combinations(topics, size):
                page = [publisher.quality[t] * rules.focus ** (size - 1) * (t in c) for t in topics]
                for picked in itertools.product(ways, repeat=size):
                    way_of = dict(zip(c, picked, strict=True))
                    add(page, way_of, sum(max(cost[t] + way_of[t][1], 0) for t in c))
        return options + [([0] * len(topics), 0, [0] * len(topics))] * any(cost)

    def columns(self, profile, table=None):
        rows = (own[choice] for own, choice in zip(table or self.documents, profile, strict=True))
        return list(zip(*rows, strict=True))

    def chances(self, column):
        return chances(self.scenario.ranker.name, self.scenario.ranker.randomness, column)

    def scores(self, column, appeals=None):
        rows = zip(column, self.scenario.publishers, appeals or [0] * len(column), strict=True)
        scores = [x + p.boost + (1 - self.scenario.detection) * a if x > 1e-12 else 0 for x, p, a in rows]
        return [score if score > 1e-12 else 0 for score in scores]

    def worth(self, column):
        answer, best = self.scenario.answer, sorted(column, reverse=True)
        ideal = sum(a * x for a, x in zip(self.attention, best, strict=False))
        return answer.share * answer.fidelity * max(column, default=0) + (1 - answer.share) * ideal

    def topic(self, column, appeals=None):
        """Earnings, welfare and traffic, for one unit of demand."""
        answer, top, scores = self.scenario.answer, max(column), self.scores(column, appeals)
        is_banded = self.scenario.ranker.name == "shapley"
        seen = banded(scores, self.attention) if is_banded else listed(self.chances, scores, self.attention)
        clicks = [(1 - answer.share) * e for e in seen]
        credit = [answer.share * answer.credit * x / (top or 1) for x in banded(column, [1])]
        traffic = [a + b for a, b in zip(clicks, credit, strict=True)]
        earnings = {
            "exposure": traffic,
            "satisfaction": [t * x for t, x in zip(traffic, column, strict=True)],
            "contribution": [self.worth(column) - self.worth(column[:i] + column[i + 1 :]) for i in range(len(column))],
        }
        welfare = answer.share * answer.fidelity * top + sum(c * x for c, x in zip(clicks, column, strict=True))
        return earnings[self.scenario.reward], welfare, traffic

    def value(self, profile):
        """Payoffs and welfare."""
        payoff, welfare = [-own[choice] for own, choice in zip(self.costs, profile, strict=True)], 0.0
        for demand, *column in zip(
            self.demand, self.columns(profile), self.columns(profile, self.appeals), strict=True
        ):
            earnings, satisfaction, _ = self.topic(*column)
            payoff = [sum_ + demand * x for sum_, x in zip(payoff, earnings, strict=True)]
            welfare += demand * satisfaction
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
        return sum(
            demand * self.worth(column) for demand, column in zip(self.demand, self.columns(profile), strict=True)
        )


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


def random_scenario(seed, kind="single", ranker=None, publishers=None, topics=None, levers=False):
    """A small market, often with ties, zeros and identical publishers."""
    if levers:
        return with_levers(random_scenario(seed, kind, ranker, publishers, topics), seed)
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
                "max_topics": rng.randint(2, 3) if kind == "several" else m if kind == "any" else 1,
                "focus": 1 if kind == "any" else rng.choice([0.5, 0.9, 1]),
            },
        }
    )


def with_levers(scenario, seed):
    """The same market with some of the platform's levers, each about half of the time. Most twins stay twins."""
    rng, data = random.Random(f"levers {seed}"), scenario.to_dict()
    has_boosts, has_costs, earlier = rng.random() < 0.5, rng.random() < 0.7, {}
    for publisher in data["publishers"]:
        prices = [rng.choice([0, 0.005, 0.02, 0.05, 0.125, 0.3]) for _ in scenario.topics]
        cost = prices if "quality" in publisher and rng.random() < 0.4 else prices[0]
        own = {"boost": has_boosts * rng.choice([0, 0, 0.05, 0.25, 0.5, -0.25, -1]), "cost": cost if has_costs else 0}
        offer = str(publisher.get("quality") or publisher["items"])
        publisher |= earlier.setdefault(offer, own) if rng.random() < 0.8 else own
    data["attention"] = rng.choice([[1], [1], [1, 1], [3, 1], [4, 2, 1], [5, 4, 4, 1, 1]])
    if rng.random() < 0.5:
        choices = {"share": [0.2, 0.5, 0.75, 1], "fidelity": [0, 0.9, 1], "credit": [0, 0, 0.5, 1]}
        data["answer"] = {key: rng.choice(own) for key, own in choices.items()}
    return Scenario.from_dict(data | {"reward": rng.choice(tuple(REWARDS))})


def with_tactics(scenario, seed, most=2):
    """The same market with tactics that often tie or cost nothing, and that are not always open to everyone."""
    rng, data = random.Random(f"tactics {seed}"), scenario.to_dict()
    choices = {
        "quality": [0, 0.1, 0.25, -0.1, -0.25, -0.5],
        "appeal": [0, 0, 0.25, 0.4, -0.25],
        "cost": [0, 0.01, 0.05, -0.02],
    }
    names = [f"W{k}" for k in range(rng.randint(1, most))]
    data["tactics"] = [{"name": name} | {key: rng.choice(own) for key, own in choices.items()} for name in names]
    for publisher in data["publishers"]:
        publisher |= {"tactics": rng.sample(names, rng.randint(0, len(names)))} if rng.random() < 0.2 else {}
    return Scenario.from_dict(data | {"detection": rng.choice([0, 0, 0.5, 1])})
