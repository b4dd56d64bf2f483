"""What a forecast asks about: a change, remedies for it, and a goal."""

from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import Field, StringConstraints, model_validator

from gtrank.basics.checks import LARGEST_SEED
from gtrank.basics.errors import Checked, InputError, Location, quoted, validated
from gtrank.model import faults
from gtrank.model.forecast.outlets import EVERYONE, MOST_OUTLETS, Advantage, Amount, Outlets
from gtrank.model.scenario import Name

MOST_REMEDIES = 5
Share = Annotated[float, Field(ge=0, le=1)]
Target = Annotated[str, StringConstraints(max_length=120)]  # a key of `Outlets.targets`
Prominence = Annotated[tuple[tuple[Target, Advantage], ...], Field(fail_fast=True, max_length=2 * MOST_OUTLETS)]
Support = Annotated[tuple[tuple[Target, Amount], ...], Field(fail_fast=True, max_length=2 * MOST_OUTLETS)]
Aim = Literal["readers", "closures"]


class Change(Checked):
    """The platform's answers, and outlets' advantages from now on. `margin` stands in for accounts.

    `theta` is how readily readers swap one outlet for another.
    """

    answer_share: Share = 0.0
    answer_fidelity: float = Field(1.0, ge=0, le=2)
    prominence: Prominence = ()
    margin: Share = 0.1
    theta: float = Field(4.0, gt=1, le=1000)


class Remedy(Checked):
    """Its `prominence` replaces the change's. `support` goes to each outlet named, and to each member of a group."""

    name: Name = "No remedy"
    answer_credit: Share = 0.0
    flatten: Share = 0.0
    prominence: Prominence = ()
    support: Support = ()

    @property
    def is_empty(self) -> bool:
        return not (self.answer_credit or self.flatten or self.prominence or any(paid for _, paid in self.support))


NO_REMEDY = Remedy()
TODAY = "Today"


Rules = TypeVar("Rules", Change, Remedy)


def changed(rules: Rules, **given: object) -> Rules:
    """With the fields that are not None. Prominence and support are given by name, and added to what is there."""
    values = {field: value for field, value in given.items() if value is not None}
    for field in values.keys() & {"prominence", "support"}:
        if not hasattr(amounts := values[field], "items"):
            raise InputError(f'The {field} must be given by name, as in {{"Town Crier": 2}}, not {quoted(amounts)}.')
        values[field] = tuple((dict(getattr(rules, field)) | dict(amounts.items())).items())

    def place(location: Location) -> str:
        pairs: Any = values.get(str(location[0]))
        return f"the {location[0]}" + (f" of {quoted(pairs[location[1]][0])}" if location[1:] else "")

    return validated(type(rules), dict(rules) | values, place)


class Goal(Checked):
    """No closures `among` some outlets, or `readers` at a level. Prominence and support go to `helped`.

    If that is empty, they go to those at risk.
    """

    aim: Aim = "closures"
    among: Target = EVERYONE
    readers: float = Field(98.0, ge=0, le=200)
    helped: Target = ""


class Plan(Checked):
    """Remedies are ranked by the `aim`, on markets whose costs are off by up to the share `uncertainty`."""

    change: Change = Change()
    remedies: Annotated[tuple[Remedy, ...], Field(fail_fast=True, max_length=MOST_REMEDIES)] = ()
    goal: Goal = Goal()
    aim: Aim = "readers"
    uncertainty: float = Field(0.05, ge=0.01, le=0.5)
    seed: int = Field(0, ge=0, le=LARGEST_SEED)

    @model_validator(mode="after")
    def _named_apart(self) -> Self:
        names = [remedy.name for remedy in self.remedies]
        if taken := {TODAY, NO_REMEDY.name}.intersection(names):
            raise ValueError(f"The table of remedies has a row {quoted(min(taken))} already; choose another name.")
        faults.check_unique("remedies", names)
        return self

    def for_table(self, table: Outlets) -> tuple["Plan", list[str]]:
        """Without what this table cannot have: rules for other outlets, and support where there is no money.

        Also returns the names that were taken out. A remedy that this empties is dropped.
        """
        known, gone = table.targets, list[str]()

        def kept(pairs: Prominence, is_possible: bool = True) -> Prominence:
            gone.extend(name for name, _ in pairs if not (is_possible and name in known))
            return tuple(pair for pair in pairs if is_possible and pair[0] in known)

        remedies = []
        for remedy in self.remedies:
            rest = {"prominence": kept(remedy.prominence), "support": kept(remedy.support, table.has_money)}
            if remedy.is_empty or not remedy.model_copy(update=rest).is_empty:
                remedies.append(remedy.model_copy(update=rest))
        change = self.change.model_copy(update={"prominence": kept(self.change.prominence)})
        goal = Goal(**{key: value for key, value in self.goal if key not in ("among", "helped") or value in known})
        plan = self.model_copy(update={"change": change, "remedies": tuple(remedies), "goal": goal})
        return plan, list(dict.fromkeys(gone))
