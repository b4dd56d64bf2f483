"""What a safeguard costs in learning and saves in harm, from runs that share their folds, queries and luck."""

from collections.abc import Mapping
from dataclasses import dataclass

from gtrank.basics.estimates import Estimate, estimate
from gtrank.labs.clicks.learning import Learning
from gtrank.labs.clicks.users import User

Outcomes = Mapping[User, Learning]


@dataclass(frozen=True)
class Effect:
    """Changes in nDCG@10 against no safeguard: the final ranker and the lists shown, for each kind of user."""

    honest_final: Estimate
    honest_shown: Estimate
    misled_final: Estimate
    misled_shown: Estimate


def effect(guarded: Outcomes, free: Outcomes, honest: User) -> Effect:
    kinds: tuple[User, User] = (honest, "misleading")
    finals = [estimate(guarded[user].finals - free[user].finals) for user in kinds]
    shown = [estimate(guarded[user].experiences - free[user].experiences) for user in kinds]
    return Effect(finals[0], shown[0], finals[1], shown[1])
