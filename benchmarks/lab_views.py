"""What the labs' benchmarks share: the CPU time of a view's run."""

import time
from collections.abc import Callable

from streamlit.runtime.pages_manager import PagesManager
from streamlit.testing.v1 import AppTest

from gtrank.files.settings import Settings, to_token
from gtrank.location import app_folder
from gtrank.ui import cache


def report(name: str, page: str, settings: Settings, upload: tuple[str, bytes] | None = None) -> None:
    """A run that computes the view, as after a slider move, and one that finds it in the cache.

    With an `upload`, a file's name and content, the first includes reading it. Work that waits for a button is started.
    """
    PagesManager.is_pages_directory_enabled = False  # type: ignore[method-assign, assignment]  # as under st.App
    app = AppTest.from_file(app_folder() / "app.py", default_timeout=120).switch_page(f"pages/{page}.py")
    app.query_params["v"] = to_token(settings)
    app.run()
    if upload:
        box, file = app.file_uploader[0], (*upload, "text/plain")
        box.set_value([file] if box.accept_multiple_files else file).run()
    if any(button.key == "start_work" for button in app.button):
        app.button(key="start_work").click().run()
    assert any("gt-figure" in part.proto.body for part in app.get("html")), "the view showed no result"
    assert not app.error, app.error[0].value

    def run_anew() -> None:
        cache.shared = cache.Cache()
        app.run()

    print(f"{name:50} new {_least(run_anew):5.0f} ms   repeated {_least(app.run):4.0f} ms")


def report_call(name: str, work: Callable[[], object]) -> None:
    """Work that no view can show, and that is never cached."""
    print(f"{name:50} new {_least(work):5.0f} ms")


def _least(work: Callable[[], object]) -> float:
    """The least of five times in milliseconds, or of as many as it takes to pass two seconds."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 2:
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1000 * min(times)
