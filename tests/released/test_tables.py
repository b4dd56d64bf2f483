"""Tables that a release wrote open whole. Each lies beside the scenario file of the same market."""

from pathlib import Path

import pytest

from gtrank.files.opening import open_path

TABLES = sorted(path for path in Path(__file__).parent.glob("tables-*/*") if path.suffix != ".json")


@pytest.mark.parametrize("path", TABLES, ids=lambda path: path.name)
def test_a_table_opens_whole(path):
    opened, written = (open_path(file).scenario for file in (path, path.with_suffix(".json")))
    assert (opened.topics, opened.publishers) == (written.topics, written.publishers)
    assert path.suffix == ".csv" or opened == written
