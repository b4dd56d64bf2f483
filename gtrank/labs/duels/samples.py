"""Points for the regression duel, split into those that fit the lines and those held out to judge them."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.basics.errors import InputError, quoted
from gtrank.labs.duels.regression import MOST_INPUTS

MOST_SIMULATED = 500
HELD_OUT_SIMULATED = 2_000
FEWEST_ROWS = 8
LONGEST_NAME = 200
DIABETES_INPUTS = (
    "Age", "Sex", "Body mass index", "Blood pressure", "Total cholesterol", "LDL cholesterol", "HDL cholesterol",
    "Total over HDL cholesterol", "Log of triglycerides", "Blood sugar",
)  # fmt: skip
DIABETES_TARGET = "Disease progression after a year"


@dataclass(frozen=True, eq=False)
class Sample:
    """(points, inputs) `inputs` and (points,) `target`. The first `training` points fit the lines."""

    inputs: Floats
    target: Floats
    training: int
    input_names: tuple[str, ...]
    target_name: str
    rows_left_out: int = 0

    @property
    def training_points(self) -> tuple[Floats, Floats]:
        return self.inputs[: self.training], self.target[: self.training]

    @property
    def held_out_points(self) -> tuple[Floats, Floats]:
        return self.inputs[self.training :], self.target[self.training :]


@dataclass(frozen=True, eq=False)
class Dataset:
    """Columns of numbers by name, with NaN where a value is missing.

    `faults` says why a column cannot be used; `notes` says what was set aside in reading the file.
    `ids` are the columns that only number the rows, which are not used unless chosen.
    """

    name: str
    columns: Mapping[str, Floats]
    faults: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()

    @property
    def fingerprint(self) -> str:
        """Equal for two tables that have the same columns, in any order."""
        return hashlib.sha256(ascii(sorted(self.columns)).encode()).hexdigest()[:16]

    def chosen(self, inputs: Sequence[str | int] | None, target: str | int | None) -> tuple[list[str], str, list[str]]:
        """The inputs and the target that settings ask for, by name or place, and those that the table lacks.

        By default, and in place of what is missing, the last column is predicted from the others.
        """
        known: dict[str | int | None, str] = {
            key: name for place, name in enumerate(self.columns) for key in (place, name)
        }
        usual = [name for name in self.columns if name not in self.ids] or list(self.columns)
        missing = [key for key in dict.fromkeys((target, *(inputs or ()))) if key is not None and key not in known]
        predicted = known.get(target, usual[-1])
        names = [name for key in inputs or () if (name := known.get(key, predicted)) != predicted]
        if inputs is None or (missing and not names):
            names = [name for name in usual if name != predicted][:MOST_INPUTS]
        lacked = [quoted(key) if isinstance(key, str) else f"number {key + 1}" for key in missing]
        return list(dict.fromkeys(names)), predicted, lacked

    def sample(self, inputs: Sequence[str], target: str, held_out: float, seed: int) -> Sample:
        """The rows that are complete in these columns, shuffled, with the share `held_out` of them held out."""
        if not inputs:
            raise InputError("Choose at least one column to predict from.")
        for name in (*inputs, target):
            if name in self.faults:
                raise InputError(self.faults[name])
        table = np.column_stack([self.columns[name] for name in (*inputs, target)])
        missing = np.isnan(table)
        rows = np.random.default_rng(seed).permutation(table[~missing.any(axis=1)])
        if len(rows) < FEWEST_ROWS:
            emptiest = (*inputs, target)[missing.sum(axis=0).argmax()]
            raise InputError(
                f"The duel needs {FEWEST_ROWS} rows with a number in every chosen column, and {self.name} has "
                f"{len(rows)}; the column with the most gaps is {quoted(emptiest)}."
            )
        training = min(max(round(len(rows) * (1 - held_out)), 2), len(rows) - 1)
        return Sample(rows[:, :-1], rows[:, -1], training, tuple(inputs), target, len(table) - len(rows))


def simulated_sample(size: int, skew: float, outliers: float, seed: int) -> Sample:
    """`y = 2 + 0.8 x + 1.5 noise`, with x uniform on [0, 10] and Pearson III noise of mean 0, variance 1 and this skew.

    Each point is an outlier with chance `outliers`, and then lies 5 to 9 higher. One seed gives the same draws at
    every setting, so a slider moves the points rather than replacing them.
    """
    from scipy.stats import pearson3

    draws = np.random.default_rng(seed).random((MOST_SIMULATED + HELD_OUT_SIMULATED, 4))
    place, quantile, luck, lift = np.r_[draws[:size], draws[MOST_SIMULATED:]].T
    x = 10 * place
    y = 2 + 0.8 * x + 1.5 * pearson3.ppf(quantile, skew) + (luck < outliers) * (5 + 4 * lift)
    return Sample(x[:, None], y, size, ("Input",), "Value to predict")


@cache
def diabetes() -> Dataset:
    """The 442 patients of Efron, Hastie, Johnstone and Tibshirani (2004), as scikit-learn bundles them, unscaled."""
    from sklearn.datasets import load_diabetes

    inputs, target = load_diabetes(return_X_y=True, scaled=False)
    return Dataset("the diabetes data", dict(zip(DIABETES_INPUTS, inputs.T, strict=True)) | {DIABETES_TARGET: target})
