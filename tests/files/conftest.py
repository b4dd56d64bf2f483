"""Saving a table of visits, and opening it."""

import pytest

from gtrank.files.visits.opening import choices_of, open_visits


@pytest.fixture
def saved(tmp_path):
    def save(content, name=None):
        """Text has | between its rows."""
        path = tmp_path / (name or ("visits.csv" if isinstance(content, str) else "visits.xlsx"))
        path.write_bytes(content.replace("|", "\n").encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(saved):
    return lambda content, **choices: open_visits(saved(content), choices_of(**choices))
