"""Release 0.1 took names with nothing visible in them. Its files and links open with other names in their place."""

from pathlib import Path

import pytest

import gtrank
from gtrank.files import links
from gtrank.files.opening import open_bytes

FOLDER = Path(__file__).parent / "invisible-0.1"
EXPECTED = ([("A", 2), ("Topic 2", 1)], [("Ada", (1, 0.5)), ("Publisher 2", (0.25, 1))])


def content(scenario):
    return [(t.name, t.demand) for t in scenario.topics], [(p.name, p.quality) for p in scenario.publishers]


@pytest.mark.parametrize("name", ["names.json", "names.xlsx", "names.csv"])
def test_a_file_opens_and_says_what_changed(name):
    with pytest.warns(UserWarning, match="nothing visible"):
        assert content(gtrank.load(FOLDER / name)) == EXPECTED


def test_a_link_opens_and_says_what_changed(open_page):
    token = (FOLDER / "token.txt").read_text(encoding="utf-8").strip()
    assert content(links.from_token(token)) == EXPECTED
    assert "nothing visible" in open_page("market", s=token).info[0].value


def test_a_new_table_with_such_a_name_is_refused():
    with pytest.raises(gtrank.InputError, match="nothing visible"):
        open_bytes("Outlet,A\nDemand,1\n\u3164,1\n".encode(), "m.csv")
