"""The ready-made tactics, for a market that has none of their kind, at costs that fit its size."""

from collections.abc import Callable

from gtrank.basics.errors import InputError
from gtrank.model import edits, tactics
from gtrank.model.faults import MOST_TACTICS
from gtrank.model.identity import Path
from gtrank.model.scenario import Scenario, Tactic

_READY_MADE_SHARE = 0.2  # the even share that their costs are made for: that of five publishers
Kind = Callable[[Tactic], bool]


def is_gaming(tactic: Tactic) -> bool:
    return tactic.appeal > 0


def is_investment(tactic: Tactic) -> bool:
    return tactic.quality > 0 and not is_gaming(tactic)


def can_use(market: Scenario, kind: Kind) -> bool:
    return any(kind(way) for publisher in market.publishers for way in market.ways(publisher))


def even_share(market: Scenario) -> float:
    """One publisher's, of all traffic; where a page may cover any topics, of an average topic's."""
    return 1 / len(market.publishers) / (len(market.topics) if market.kind == "any" else 1)


def _assumed(tactic: Tactic, name: str, market: Scenario) -> Tactic:
    cost = float(f"{tactic.cost * even_share(market) / _READY_MADE_SHARE:.3g}")
    return tactic.model_copy(update={"name": name, "cost": cost})


def investment(market: Scenario) -> Tactic:
    return _assumed(tactics.INVEST, "Assumed investment", market)


def gaming(market: Scenario) -> Tactic:
    return _assumed(tactics.GAME, "Assumed gaming", market)


def is_assumed(tactic: Tactic, market: Scenario) -> bool:
    """Whether it is `gaming`, unedited. Its cost may have been set for another size of market."""
    return tactic == gaming(market).model_copy(update={"cost": tactic.cost})


def with_added(market: Scenario, tactic: Tactic) -> Scenario:
    """It is open to every publisher."""
    others = [other for other in market.tactics if other.name != tactic.name]
    if len(others) == MOST_TACTICS:
        raise InputError(
            f"This market has {MOST_TACTICS} tactics, which is the most, so “{tactic.name}” cannot be added; "
            "remove one, or give one some appeal."
        )
    opened: dict[Path, object] = {
        ("publishers", i, "tactics"): list(dict.fromkeys((*publisher.tactics, tactic.name)))
        for i, publisher in enumerate(market.publishers)
        if publisher.tactics is not None
    }
    return edits.all_changed(market, {("tactics",): [*others, tactic], **opened})


def with_gaming(market: Scenario) -> Scenario:
    """The market itself, where someone can game the ranker already."""
    return market if can_use(market, is_gaming) else with_added(market, gaming(market))


def without(market: Scenario, kind: Kind) -> Scenario:
    kept = [tactic for tactic in market.tactics if not kind(tactic)]
    return edits.with_tactics(market, kept) if len(kept) < len(market.tactics) else market
