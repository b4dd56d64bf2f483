"""What Reset, a second upload and a link do with a lab's files and with the work in its other views."""

import pytest

from gtrank.labs.clicks.dataset import sample_file
from gtrank.labs.clicks.settings import ClickSettings
from gtrank.labs.contest.settings import ContestSettings
from gtrank.labs.dialogue.settings import DialogueSettings
from gtrank.labs.duels.settings import DuelSettings
from tests.labs.contest.test_competition import HEADER, ROWS, published, table
from tests.labs.contest.test_regularization import SMALL
from tests.pages.test_contest import plain
from tests.pages.test_duels import TABLE
from tests.pages.test_lab_views import status
from tests.parts import captions
from tests.ui.test_upload import listed, upload

GAME = {"play": {"moves": ["Solar."], "seed": 4}, "draft": "Panels."}
TEXTS, PLACES = published().values()


def analysing(open_page):
    return open_page("contest", ContestSettings(view="analyse"))


@pytest.mark.parametrize(
    ("lab", "start", "data"),
    [
        ("contest", ContestSettings(view="analyse", **GAME), table()),
        ("contest", ContestSettings(view="regularization", **GAME), SMALL.encode()),
        ("clicks", ClickSettings(view="comparison", incumbent=0.5), sample_file()),
        ("duels", DuelSettings(view="regression", source="upload", pages=3), TABLE),
    ],
    ids=["competition", "features", "clicks", "regression"],
)
def test_reset_names_and_clears_the_upload_and_leaves_other_views_alone(open_page, lab, start, data):
    app = upload(open_page(lab, start), {"mine.csv": data if isinstance(data, bytes) else data.encode()})
    assert "your file (mine.csv)" in status(app)[0]
    app.button(key="reset").click().run()
    assert (listed(app), "files" in app.query_params) == ([], False)
    assert dict(app.session_state[f"_settings_{lab}"]) | {"source": ""} == dict(start) | {"source": ""}
    app.button(key="unreset").click().run()
    assert (listed(app), app.session_state[f"_settings_{lab}"]) == (["In use: mine.csv"], start)


def test_reset_in_play_ends_the_game_and_keeps_the_upload(open_page):
    app = upload(open_page("contest", ContestSettings(view="analyse", penalty=1, **GAME)), {"mine.csv": table()})
    app.button_group(key="view").set_value("play").run()
    assert status(app)[0].startswith("Changed from the example: your game and Seed.")
    app.button(key="reset").click().run()
    assert app.session_state["_settings_contest"] == ContestSettings(penalty=1)
    assert listed(app.button_group(key="view").set_value("analyse").run()) == ["In use: mine.csv"]


def test_a_search_ends_only_with_the_settings_that_it_was_played_under(open_page):
    app = open_page("dialogue", DialogueSettings(view="tree", replies=(0,)))
    assert app.button(key="reset").disabled
    app = open_page("dialogue", DialogueSettings(view="tree", replies=(0,), car_share=0.5))
    assert "the search that you are playing" in status(app)[0]
    assert app.button(key="reset").click().run().session_state["_settings_dialogue"] == DialogueSettings(view="tree")


@pytest.mark.parametrize(
    ("uploads", "in_use"),
    [
        ([{"a.csv": table(ROWS[:6])}, {"b.csv": table(ROWS[6:])}], ["b.csv"]),
        ([{"a.csv": table(ROWS[:6])}, {"b.txt": table(ROWS[6:])}], ["b.txt"]),
        ([{"a/1.csv": table(ROWS[:6]), "a/notes.md": b""}, {"b/1.csv": table(ROWS[6:])}], ["b/1.csv"]),
        ([published(), {"a.trectext": TEXTS.replace(b"red", b"tart")}], ["a.trectext"]),
        ([published(), {"b.position": PLACES}, {"b.trectext": TEXTS}], ["b.position", "b.trectext"]),
        ([{"a.csv": table(), "queries.txt": b"9 a"}, {"queries2.txt": b"9 b"}], ["a.csv", "queries2.txt"]),
    ],
)
def test_a_second_competition_takes_the_place_of_the_first(open_page, uploads, in_use):
    app = analysing(open_page)
    for files in uploads:
        upload(app, files)
    assert listed(app) == [f"In use: {name}" for name in in_use]


def test_a_second_competition_says_what_it_replaced_and_opens_on_all_its_rankers(open_page):
    data = table([(*row, row[0]) for row in ROWS], HEADER.strip() + ",ranker\n")
    app = upload(analysing(open_page), {"a.csv": data}).selectbox(key="competition_ranker").set_value("9").run()
    reloaded = upload(open_page("contest", **app.query_params), {"a.csv": data})
    assert reloaded.selectbox(key="competition_ranker").value == "9"
    assert upload(app, {"b.csv": data}).selectbox(key="competition_ranker").value == ""
    assert "No longer in use: a.csv." in map(plain, captions(app))


@pytest.mark.parametrize("folder", ["class", "a folder with a very long name " * 3])
def test_a_link_names_the_files_that_the_results_came_from(open_page, folder):
    files = dict.fromkeys(("README.md", "LICENSE", "a.rel", "notes.pdf"), b"x") | published()
    app = upload(analysing(open_page), {f"{folder}/{name}": data for name, data in files.items()})
    warning = plain(open_page("contest", **app.query_params).warning[0])
    assert [name for name in files if name in warning] == ["a.trectext", "a.position"]
    assert "more" not in warning
