"""What a ranking rule does once publishers respond to it.

The names in `__all__`, here and in each lab, are public. Everything else is internal.
"""

from gtrank.analysis.market.curves import Sweep, sweep
from gtrank.analysis.market.solution import Solution, solve
from gtrank.basics.errors import InputError
from gtrank.files.games import to_nashpy, to_nfg
from gtrank.files.opening import load
from gtrank.model.scenario import Scenario

__version__ = "0.1.0"
__all__ = ["InputError", "Scenario", "Solution", "Sweep", "load", "solve", "sweep", "to_nashpy", "to_nfg"]
