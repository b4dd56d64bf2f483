"""What a release wrote keeps opening. Add to the files here with each release; never edit them."""

import json
from pathlib import Path

import pytest

import gtrank
from gtrank.files import links, tokens

HERE = Path(__file__).parent
LINKS = [link for path in HERE.glob("format-*/links.json") for link in json.loads(path.read_text(encoding="utf-8"))]


def holds(new, old):
    """Whether `new` has everything that `old` has."""
    return all(holds(new[key], value) for key, value in old.items()) if isinstance(old, dict) else new == old


@pytest.mark.parametrize("link", LINKS, ids=lambda link: link["page"])
def test_a_link_opens_whole(open_page, link):
    app = open_page(link["page"], **link["query"])
    assert len(app.error) == 0
    opened = app.session_state[f"_settings_{link['page']}"].model_dump(mode="json")
    assert holds(opened, tokens.unpack(link["query"]["v"])["settings"])
    if "s" in link["query"]:
        assert holds(links.from_token(link["query"]["s"]).to_dict(), tokens.unpack(link["query"]["s"]))


@pytest.mark.parametrize("path", sorted(HERE.glob("format-*/scenario.*")), ids=lambda path: path.name)
def test_a_scenario_file_opens_whole(path):
    assert holds(gtrank.load(path).to_dict(), json.loads(path.with_suffix(".json").read_text(encoding="utf-8")))
