import math
import subprocess
import sys

import numpy as np
import pytest

from gtrank.basics.errors import InputError
from gtrank.labs import incentives as lab

PRIORS = [(3, 2), (1, 1)]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lab.largest_exploration_rate((0, 2), (1, 1), 5), "prior1"),
        (lambda: lab.largest_exploration_rate((3, 2), (1, math.nan), 5), "prior2"),
        (lambda: lab.largest_exploration_rate((3, 2, 1), (1, 1), 5), "prior1"),
        (lambda: lab.largest_exploration_rate(None, (1, 1), 5), "prior1"),
        (lambda: lab.largest_exploration_rate((3, 2), (1, 1), -1), "samples"),
        (lambda: lab.largest_exploration_rate((3, 2), (1, 1), 2.5), "samples"),
        (lambda: lab.largest_exploration_rate((3, 2), (1, 1), 10**9), "100,000"),
        (lambda: lab.hidden_exploration((3, 2), (1, 1), 5).slack(10), "rate"),
        (lambda: lab.threshold_policy((5, -1), (0, 1), 10), "low below high"),
        (lambda: lab.threshold_policy((0, 2), (0, 1), 1), "users"),
        (lambda: lab.black_box_reduction([(3, 2)]), "2 to 10 options"),
        (lambda: lab.black_box_reduction([(3, 2), (1,)]), "priors"),
        (lambda: lab.black_box_reduction(PRIORS, "ucb"), "algorithm"),
        (lambda: lab.black_box_reduction(PRIORS, phase_length=0), "phase_length"),
        (lambda: lab.black_box_reduction(PRIORS, horizon=100_000, runs=20_000), "runs"),
        (lambda: lab.detail_free([PRIORS, PRIORS]), "one context"),
        (lambda: lab.explore_jointly(np.zeros((2, 2, 2, 3))), "shape"),
        (lambda: lab.explore_jointly(np.zeros((2, 2, 2, 2)), [1, 0]), "positive weights"),
        (lambda: lab.explore_jointly(np.zeros((300, 2, 2, 2))), "at most 1,024"),
        (lambda: lab.guaranteed_share("10%", 0.9), "budget"),
        (lambda: lab.payment_frontier(0.6, (1, 1), 1), "discount"),
        (lambda: lab.observed_exploration((0, 2), (0, 1), [[], [1]]), "earlier users"),
        (lambda: lab.observed_exploration((0, 2), (0, 1), [[]]), "2 to 1,000"),
    ],
)
def test_bad_arguments_name_the_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_importing_the_lab_loads_no_plotting():
    code = "import sys, gtrank.labs.incentives; sys.exit(bool({'plotly', 'streamlit'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
