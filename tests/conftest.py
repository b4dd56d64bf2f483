import importlib
import pkgutil
import sys
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, is_hypothesis_test, settings
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest

import gtrank
from gtrank.analysis.policy.allowance import QUICK
from gtrank.files.settings import to_token
from gtrank.location import DATA_VARIABLE, app_folder
from gtrank.model.rankers import BUILT_IN, RANKERS
from gtrank.ui import cache, shell

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish(session):
    """Hypothesis mixes in numbers from the modules loaded so far. With all loaded, no order of tests changes them."""
    if any(is_hypothesis_test(item.obj) for item in session.items):
        for module in pkgutil.walk_packages(gtrank.__path__, "gtrank."):
            importlib.import_module(module.name)


@pytest.fixture(scope="session", autouse=True)
def no_installed_components():
    """Each AppTest would search every installed package for components, which takes longer than most pages."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BidiComponentManager, "discover_and_register_components", lambda *_, **__: None)
        yield


@pytest.fixture(scope="session", autouse=True)
def data_folder(tmp_path_factory):
    """No test, and no server that one starts, touches the user's own rooms."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(DATA_VARIABLE, str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(autouse=True)
def own_main_module(monkeypatch):
    """AppTest leaves the dashboard as `__main__`, which every worker process of a later test would import."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture
def coarse_policy(monkeypatch):
    """Coarse curves and maps, and few other markets, for tests of the pages and not of their figures."""
    few = replace(QUICK, steps=10, refinements=8, mixed=2, grid=(2, 4), design_steps=2, rounds=((3, 3),), markets=8)
    monkeypatch.setattr("gtrank.analysis.policy.allowance.QUICK", few)
    fewer = replace(few, steps=2, refinements=2, grid=(1, 2), design_steps=1, rounds=((1, 1),), markets=2)
    monkeypatch.setattr("gtrank.analysis.policy.allowance.GAMING", replace(fewer, has_unrelated=False))
    monkeypatch.setattr("gtrank.analysis.policy.assumptions._EFFORT", 0.01)


@pytest.fixture
def open_page(monkeypatch):
    """Run a page without a browser: `open_page("duels", DuelSettings(view="regression"))`."""
    # As under st.App, every page goes through the shell. AppTest would run a file in pages/ by itself.
    monkeypatch.setattr("streamlit.runtime.scriptrunner.script_runner._mpa_v1", lambda _: shell.run())
    # A scene that another test left would not show the rankers and limits that this one sets.
    monkeypatch.setattr(cache.shared, "recall", cache.Cache().recall)

    def run(name, settings=None, **query):
        app = AppTest.from_file(app_folder() / "app.py", default_timeout=120)
        app.switch_page(f"pages/{name}.py")
        app.query_params.update(query | ({"v": to_token(settings)} if settings else {}))
        app.run()
        assert len(app.exception) == 0, f"{name} raised; the traceback is in the captured output"
        return app

    return run


@pytest.fixture
def rankers():
    """Forgets the rules that a test adds."""
    yield RANKERS
    for name in set(RANKERS) - set(BUILT_IN):
        del RANKERS[name]


@pytest.fixture
def cluster():
    """A Dask client of two worker processes on loopback, with no web pages."""
    from distributed import Client, LocalCluster

    quiet = {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0", "dashboard": False}}
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", **quiet) as local, Client(local) as client:
        yield client
