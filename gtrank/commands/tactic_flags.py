"""The flag --tactic."""

from collections.abc import Sequence
from typing import Any

import click

from gtrank.basics.errors import InputError, quoted, validated
from gtrank.basics.wording import listed
from gtrank.model.faults import MOST_TACTICS
from gtrank.model.identity import Path
from gtrank.model.scenario import Scenario, Tactic
from gtrank.model.tactics import ready_made

_OWN = "a name with its quality, appeal and cost, as in Clickbait=-0.1,0.3,0.01"


class TacticType(click.ParamType):
    """A ready-made tactic, NAME=QUALITY,APPEAL,COST, or "none", which gives None."""

    name = "tactic"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Tactic | None:
        name, is_own, numbers = value.rpartition("=")
        if not is_own:
            return None if value.casefold() == "none" else ready_made(value)
        try:
            quality, appeal, cost = map(float, numbers.split(","))
        except ValueError:
            self.fail(f"{quoted(value)} does not end in three numbers; give {_OWN}.", param, ctx)
        fields = {"name": name, "quality": quality, "appeal": appeal, "cost": cost}
        return validated(Tactic, fields, lambda field: f"the {field[0]} in --tactic {quoted(value)}")


def tactic_values(scenario: Scenario, given: Sequence[Tactic | None]) -> tuple[dict[Path, object], list[str]]:
    """What the flags set, by key of the scenario file, and a notice of the publishers that cannot use them all.

    A publisher that the file limits to some tactics keeps those of the same name.
    """
    if not given:
        return {}, []
    if None in given and any(given):
        raise InputError("--tactic none removes every tactic; leave it out, or leave out the others.")
    if len(given) > MOST_TACTICS:
        raise InputError(f"--tactic is given {len(given)} times, and a market has at most {MOST_TACTICS} tactics.")
    tactics = {tactic.name for tactic in given if tactic}
    values: dict[Path, object] = {("tactics",): list(filter(None, given))} | ({} if tactics else {("detection",): 0})
    limited = []
    for i, publisher in enumerate(scenario.publishers):
        if publisher.tactics is not None:
            values["publishers", i, "tactics"] = (
                [name for name in publisher.tactics if name in tactics] if tactics else None
            )
            limited += [quoted(publisher.name)] if tactics - set(publisher.tactics) else []
    notice = f"Not every --tactic is open to {listed(limited, 4)}, whom the file limits to tactics of other names."
    return values, [notice] if limited else []
