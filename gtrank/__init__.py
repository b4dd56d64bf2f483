"""What a ranking rule does once publishers respond to it.

The names in `__all__`, here and in each lab, are public. Everything else is internal.
"""

from gtrank.analysis.research.generators import nearby_markets, random_markets
from gtrank.analysis.research.many import solve_many
from gtrank.analysis.research.worst_market import worst_market
from gtrank.basics.errors import InputError
from gtrank.basics.version import __version__ as __version__
from gtrank.content.catalogue import preset
from gtrank.files.games import to_nashpy, to_nfg
from gtrank.files.opening import load
from gtrank.model.own_rules import add_ranker
from gtrank.model.scenario import Scenario
from gtrank.results import (
    Audit,
    Evaluation,
    Extremes,
    Forecast,
    Logit,
    Play,
    Solution,
    Study,
    Sweep,
    audit,
    evaluate,
    extremes,
    forecast,
    logit,
    play,
    solve,
    study,
    sweep,
)

__all__ = [
    "Audit",
    "Evaluation",
    "Extremes",
    "Forecast",
    "InputError",
    "Logit",
    "Play",
    "Scenario",
    "Solution",
    "Study",
    "Sweep",
    "add_ranker",
    "audit",
    "evaluate",
    "extremes",
    "forecast",
    "load",
    "logit",
    "nearby_markets",
    "play",
    "preset",
    "random_markets",
    "solve",
    "solve_many",
    "study",
    "sweep",
    "to_nashpy",
    "to_nfg",
    "worst_market",
]
