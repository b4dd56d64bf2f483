"""How far apart two numbers must be to differ."""

from gtrank.basics.arrays import Floats

TIE = 1e-12  # relevances this close are equal
GAIN = 1e-9  # a move must pay more than this to be worth making
SLACK = 1e6 * GAIN  # the most by which gains left unclaimed can put an equilibrium under the coarse correlated bound
ROUNDING = 1e-10  # the most by which arithmetic can take a result past a bound


def check_rounding(excess: float, claim: str, allowed: float = ROUNDING) -> None:
    """Call before clamping a result to a bound that it passes by `excess`, so that the clamp hides no fault."""
    if not excess <= allowed:
        raise ArithmeticError(f"{claim}, but is off by {excess:.3g}. This is a fault in gtrank or in the ranking rule.")


def as_shares(values: Floats) -> Floats:
    """Values that can lie outside [0, 1] only by rounding, moved inside."""
    shares = values.clip(0, 1)
    check_rounding(abs(values - shares).max(initial=0), "A measure must lie between 0 and 1")
    return shares
