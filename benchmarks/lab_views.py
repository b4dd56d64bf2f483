"""What the labs' benchmarks share: the CPU time of a view's run."""

import time

from streamlit.runtime.pages_manager import PagesManager
from streamlit.testing.v1 import AppTest

from gtrank.files.settings import Settings, to_token
from gtrank.location import app_folder
from gtrank.ui import cache


def report(name: str, page: str, settings: Settings) -> None:
    """The least of five runs that compute the view, as after a slider move, and of five that find it in the cache."""
    PagesManager.is_pages_directory_enabled = False  # type: ignore[method-assign, assignment]  # as under st.App
    app = AppTest.from_file(app_folder() / "app.py", default_timeout=120).switch_page(f"pages/{page}.py")
    app.query_params["v"] = to_token(settings)
    assert app.run().metric, "the view showed no result"

    def run(is_new: bool) -> float:
        if is_new:
            cache.shared = cache.Cache()
        start = time.process_time()
        app.run()
        return 1000 * (time.process_time() - start)

    new, repeated = (min(run(is_new) for _ in range(5)) for is_new in (True, False))
    print(f"{name:40} new {new:4.0f} ms   repeated {repeated:4.0f} ms")
