import os
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from gtrank.location import app_folder
from tests.browser.driver import server_process


@pytest.fixture(scope="module")
def elsewhere(tmp_path_factory):
    """How to run a process outside the checkout, with the wheel installed."""
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=app_folder(), check=True
    )
    install = [
        "-m",
        "pip",
        "install",
        "-q",
        "--no-index",
        "--no-deps",
        "--target",
        folder / "site",
        *folder.glob("*.whl"),
    ]
    subprocess.run([sys.executable, *install], check=True)
    assert {path.name.split("-")[0] for path in (folder / "site").iterdir()} == {"gtrank", "bin"}
    assert len(list(folder.glob("site/*.dist-info/licenses/LICENSE*"))) == 2
    return {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(folder / "site")}}


def test_the_notebook_runs_against_the_wheel(elsewhere):
    notebook = nbformat.read(app_folder() / "examples" / "own_ranker.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("print(gtrank.__file__, len(figure.data))"))
    NotebookClient(notebook, timeout=300).execute(**elsewhere)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert outputs[-1].text == f"{elsewhere['cwd'] / 'site/gtrank/__init__.py'} 7\n"
    shown = [output.data for output in outputs if "data" in output]
    assert sum("<table" in data.get("text/html", "") for data in shown) >= 3
    assert any("application/vnd.plotly.v1+json" in data for data in shown)


def test_the_wheel_starts_the_same_dashboard_from_any_folder(visit, elsewhere):
    where = [sys.executable, "-c", "from gtrank.location import app_folder; print(app_folder())"]
    assert subprocess.check_output(where, text=True, **elsewhere).strip().endswith("_app")
    with server_process(**elsewhere) as (address, _):
        expect(visit(f"{address}/lessons").get_by_text("Step 1 of 3")).to_be_visible()
        page = visit(address)
        expect(page.locator(".gt-figure-value:not(.gt-frame *)").nth(1)).to_have_text("1.28")
        expect(page.get_by_text("Deploy")).to_have_count(0)  # the packaged settings are in force
