"""The forecast written out again from its definitions, one topic and one outlet at a time."""

import math

import numpy as np

from gtrank.model.forecast.outlets import Outlet, Outlets


def random_table(rng, outlets, topics, advantages=False):
    visits = np.round(rng.lognormal(8, 1, (outlets, 1)) * rng.lognormal(0, 1, (outlets, topics)))
    visits *= (rng.random(visits.shape) < 0.7) | (np.arange(topics) == rng.integers(topics, size=(outlets, 1)))
    revenue = visits.sum(axis=1) * rng.uniform(0.02, 0.06, outlets)
    other, needs = revenue * rng.choice([0, 0.5, 1.5], outlets), revenue * rng.uniform(0.55, 1.05, outlets)
    rows = [
        Outlet(
            name=f"Outlet {i}",
            visits=visits[i].tolist(),
            revenue=revenue[i],
            costs=needs[i] + other[i],
            other_income=other[i],
            advantage=rng.choice([0.5, 1, 1, 3]) if advantages else 1,
            group="Small" if revenue[i] <= np.median(revenue) else "Large",
        )
        for i in range(outlets)
    ]
    return Outlets(currency="€", topics=[f"Topic {t}" for t in range(topics)], outlets=rows)


def _market(rows, present, z=0, c=0, f=1, prominence=None, r=0, theta=4):
    visits, credited, worth = [0] * len(rows), [0] * len(rows), 0
    for t in range(len(rows[0].visits)):
        demand, whole = sum(row.visits[t] for row in rows), sum(row.visits[t] / row.advantage for row in rows)
        merit = {i: rows[i].visits[t] / rows[i].advantage / whole for i in present if rows[i].visits[t]}
        odds = {i: (prominence or {}).get(rows[i].name, rows[i].advantage) * m ** (1 - r) for i, m in merit.items()}
        for i, m in merit.items():
            share = odds[i] / sum(odds.values())
            visits[i] += demand * (1 - z) * share
            credited[i] += demand * z * c * m / sum(merit.values())
            worth += demand * (1 - z) * m ** (1 / theta) * share ** (1 - 1 / theta)
        worth += demand * z * f * sum(merit.values()) ** (1 / theta)
    return visits, credited, worth


def forecast(table, support, theta=4, **rules):
    rows, everyone = table.outlets, set(range(len(table.outlets)))
    today = [sum(row.visits) for row in rows]
    need = [max(0, min(row.costs - row.other_income, row.revenue) - support.get(row.name, 0)) for row in rows]

    def revenue(present):
        visits, credited, _ = _market(rows, present, **rules)
        return [row.revenue * (v + k) / old for row, v, k, old in zip(rows, visits, credited, today, strict=True)]

    def covers(present):
        return [earned / needed if needed else math.inf for earned, needed in zip(revenue(present), need, strict=True)]

    present, returns = set(everyone), 0
    while True:
        cover = covers(present)
        if (lowest := min((cover[i] for i in present), default=math.inf)) < 1 - 1e-9:
            present.remove(min((i for i in present if cover[i] <= lowest + 1e-9), key=lambda i: (today[i], -i)))
            continue
        back = {i: covers(present | {i})[i] for i in everyone - present}
        if (highest := max(back.values(), default=0)) <= 1 + 1e-9:
            break
        present.add(max((i for i in back if back[i] >= highest - 1e-9), key=lambda i: (today[i], -i)))
        returns += 1
    visits, credited, worth = _market(rows, present, theta=theta, **rules)
    at_risk, first = [i for i, cover in enumerate(covers(everyone)) if cover < 1 - 1e-9], revenue(everyone)
    return returns, {
        "readers": 100 * worth / _market(rows, everyone, theta=theta)[2],
        "at_risk": [rows[i].name for i in at_risk],
        "closed": [rows[i].name for i in sorted(everyone - present)],
        "visits": visits,
        "revenue": revenue(present),
        "shortfall": sum(need[i] - first[i] for i in at_risk),
        "bill": sum(rows[i].revenue * credited[i] / today[i] + support.get(rows[i].name, 0) for i in present),
    }
