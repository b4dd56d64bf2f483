import pytest

from gtrank.labs.clicks.settings import ClickSettings
from tests.pages.uploads import remove, upload
from tests.parts import captions, key_figures, texts

QUICK = {"queries": 200, "repeats": 3}
BARE = b"".join(b"2 1:1 2:%d\n0 2:3\n1 1:0.5\n" % query for query in range(6))


def answer(app):
    return texts(app)[0].value


def is_folded(app):
    return any(fold.file_uploader for fold in app.expander)


def narration(app):
    return texts(app)[-1].value


def small_print(app):
    return " ".join(caption.value for caption in captions(app)).replace("\\", "")


def test_it_opens_on_learning_from_generated_data(open_page):
    app = open_page("clicks")
    assert app.title[0].value == "Can a ranker learn from clicks without hurting users?"
    assert "better than the old ranker" in answer(app)
    assert "seed 1" in small_print(app)
    assert "worse than the old ranker" in answer(app.radio(key="user").set_value("misleading").run())


def test_stepping_through_a_comparison(open_page):
    app = open_page("clicks", ClickSettings(view="comparison"))
    assert app.button(key="back").disabled
    assert narration(app.button(key="next").click().run()).startswith("Place 1:")
    assert "candidate wins on clicks" in narration(app.button(key="result").click().run())
    assert app.button(key="next").disabled
    assert narration(app.button(key="back").click().run()).startswith("The user")
    assert "Press Next" in narration(app.button(key="another").click().run())


def test_safeguards_alone_together_and_off(open_page):
    app = open_page("clicks", ClickSettings(view="safeguards", **QUICK))
    assert "limits the harm" in answer(app)
    assert not app.table
    app.session_state["effects_fold"] = True
    assert len(app.run().table[0].value) == 3
    app.session_state["effects_fold"] = True
    app.toggle(key="gate").set_value(True).run()
    assert app.table[0].value["Safeguard"].iloc[-1] == "Wait for proof + Check and roll back"
    app.toggle(key="gate").set_value(False).run()
    assert answer(app.toggle(key="monitor").set_value(False).run()).startswith("With no safeguard")


def test_fresh_documents(open_page):
    app = open_page("clicks", ClickSettings(view="fresh", **QUICK))
    assert "earns 60 clicks in 200 queries" in answer(app)
    assert "loses" in answer(app.slider(key="incumbent").set_value(0.9).run())


@pytest.mark.parametrize("view", ["comparison", "learning", "safeguards"])
def test_an_upload_outlives_a_bad_one_and_its_link_says_that_it_is_missing(open_page, view):
    app = open_page("clicks", ClickSettings(view=view, step=12, **QUICK))
    assert "no query ids" in upload(app, "mine.txt", BARE).error[0].value
    assert not upload(app, "mine.query", b"3\n" * 6).error
    assert "On mine.txt: 6 queries, 18 documents" in small_print(app)
    assert "mine" in open_page("clicks", **app.query_params).warning[0].value
    assert "Line 2 of bad" in upload(app, "bad.txt", b"1 1:1\n1 1:x\n").error[0].value
    for other in ("fresh", view):
        app.segmented_control("view").set_value(other).run()
    assert "On mine.txt" in small_print(app)
    assert not is_folded(app)
    upload(app, "next.txt", b"".join(b"1 qid:%d 1:1\n0 qid:%d\n" % (q, q) for q in range(5)))
    assert "On next.txt: 5 queries" in small_print(app)  # the old group sizes left with their file
    assert "On generated data" in small_print(remove(app))
    assert is_folded(app)
    assert not app.error
    assert not app.exception


@pytest.mark.parametrize("view", ["learning", "safeguards"])
def test_a_link_never_starts_a_long_simulation(open_page, monkeypatch, view):
    monkeypatch.setattr("gtrank.ui.labs.clicks.common.learn", None)
    app = open_page("clicks", ClickSettings(view=view, queries=5000, repeats=10))
    assert (len(key_figures(app)), app.button("start_work").label) == (0, "Simulate")


def test_a_long_simulation_starts_on_request(open_page, monkeypatch):
    monkeypatch.setattr("gtrank.ui.labs.clicks.common._QUICK_SECONDS", 0)
    app = open_page("clicks", ClickSettings(seed=77, **QUICK))
    assert answer(app.button("start_work").click().run()).startswith("After 200 queries")
