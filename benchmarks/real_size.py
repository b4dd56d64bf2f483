"""Markets of real size, solved as a page solves them: python -m benchmarks.real_size"""

import resource
from functools import partial

from benchmarks.timing import timed
from gtrank.analysis.market.solution import headline
from gtrank.solvers.budget import PAGE_EFFORT
from tests.markets import case, outlets, preset

TEN = [42.3, 11.9, 8.4, 6.0, 4.9, 4.0, 3.4, 3.0, 2.9, 2.9]
ANSWER = {"share": 0.4, "fidelity": 0.9, "credit": 0.5}
CASES = {
    "25 x 14, any topics, the known case": case("any-topics-25-by-14"),
    "25 x 14, any topics, softmax 0.7": outlets().with_ranker("softmax", 0.7),
    "25 x 14, any topics, threshold 0.6": outlets().with_ranker("threshold", 0.6),
    "25 x 14, any topics, ten results, answers": outlets(costs=0.1, attention=TEN, answer=ANSWER),
    "25 x 14, any topics, no costs": outlets(costs=0),
    "50 x 30, any topics": outlets(50, 30),
    "50 x 30, any topics, ten results": outlets(50, 30, costs=0.1, attention=TEN),
    "50 x 30, any topics, ten results, no costs": outlets(50, 30, costs=0, attention=TEN),
    "50 x 30, one topic": outlets(50, 30, is_any=False),
    "50 x 30, one topic, ten results, answers": outlets(50, 30, is_any=False, attention=TEN, answer=ANSWER),
    "50 x 30, two topics": outlets(50, 30, documents={"max_topics": 2}),
}

if __name__ == "__main__":
    headline(preset("newsroom"))  # loads SciPy
    for name, scenario in CASES.items():
        took, found = timed(partial(headline, scenario, PAGE_EFFORT))
        labels = f"complete: {found.pure.complete}, exact optimum: {found.optimum_exact}"
        print(f"{name:45} {took:5.2f} s   {labels}")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000} MB")
