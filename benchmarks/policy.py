"""The policy desk: processor seconds for each part of a brief, and milliseconds for a warm rerun of each view.

python -m benchmarks.desk [MARKET ...]
"""

import sys
from collections.abc import Callable
from typing import get_args

from streamlit.runtime.pages_manager import PagesManager
from streamlit.testing.v1 import AppTest

from benchmarks.timing import seconds
from gtrank.analysis.market.solution import headline
from gtrank.analysis.policy.assessment import advised, checked
from gtrank.analysis.policy.questions import QUESTIONS, QuestionKey
from gtrank.analysis.policy.tipping import trace
from gtrank.files import links, settings
from gtrank.files.policy_view import PolicyView
from gtrank.location import app_folder
from gtrank.model.scenario import Scenario
from gtrank.solvers.budget import PAGE_EFFORT
from tests.markets import catalogue, large, outlets, preset

MARKETS: dict[str, tuple[QuestionKey, Callable[[], Scenario]]] = {
    "newsroom": ("randomise", lambda: preset("newsroom")),
    "answers": ("answers", lambda: preset("answers")),
    "25x14-any": ("answers", outlets),
    "50x30": ("randomise", lambda: large(50, 30)),
    "50x30-list-costs": ("answers", lambda: outlets(50, 30, is_any=False)),
    "12x12-four-topics": ("randomise", lambda: large(documents={"max_topics": 4})),
    "12x1000-catalogue": ("randomise", catalogue),
}


def parts(name: str) -> None:
    key, make = MARKETS[name]
    inquiry = PolicyView(question=key).inquiry(QUESTIONS[key].asked_of(make(), 0))
    before = headline(inquiry.before, PAGE_EFFORT)
    times = {
        "curve": seconds(lambda: trace(inquiry.after, inquiry.axis, before.worst)),
        "verdict": seconds(lambda: checked(inquiry.before, inquiry.after, inquiry.uncertainty, inquiry.seed)),
        "advice": seconds(lambda: advised(inquiry, before, len(inquiry.after.publishers))),
    }
    print(
        f"{name:20}", *(f"{part} {took:4.1f} s," for part, took in times.items()), f"in all {sum(times.values()):.0f} s"
    )


def reruns() -> None:
    setattr(PagesManager, "is_pages_directory_enabled", False)  # noqa: B010 (as under st.App)
    for view in get_args(PolicyView.model_fields["view"].annotation):
        app = AppTest.from_file(app_folder() / "app.py", default_timeout=120).switch_page("pages/policy.py")
        app.query_params["s"] = links.to_token(preset("newsroom", randomness=0.2))
        app.query_params["v"] = settings.to_token(PolicyView(view=view))
        app.run()
        print(f"A warm rerun of {view:10} {1000 * min(seconds(app.run) for _ in range(5)):3.0f} ms")


if __name__ == "__main__":
    for wanted in sys.argv[1:] or (*MARKETS, "reruns"):
        reruns() if wanted == "reruns" else parts(wanted)
