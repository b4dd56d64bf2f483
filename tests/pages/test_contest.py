import re

import pytest

from gtrank.labs.contest.settings import ContestSettings, PlayRules, SimulationRules
from tests.labs.contest.test_competition import ROWS, published, table
from tests.labs.contest.test_regularization import SMALL
from tests.parts import captions, drawings, key_figures, texts
from tests.ui.test_upload import listed, upload


def answer(app):
    return texts(app)[0].value


def submit(app, text):
    app.text_area[0].set_value(text)
    press(app, "Play round")


def press(app, label):
    next(button for button in app.main.button if button.label.startswith(label)).click().run()
    assert not app.exception
    return app


def plain(element):
    return element.value.replace("\\", "").replace("\N{WORD JOINER}", "")


def test_a_game_reveals_its_ranker_only_at_the_end(open_page):
    app = open_page("contest", ContestSettings(play=PlayRules(rounds=2), guess="bm25"))
    submit(app, "Solar panels, solar panels. <i>Solar panels</i>.")
    assert answer(app).startswith("After round 1 you are first of 5, up from")
    assert "ranker" not in app.info[0].value
    ranking = "".join(element.proto.body for element in app.get("html") if "Stuffer" in element.proto.body)
    assert "&lt;i&gt;" in ranking
    assert "score" not in ranking
    submit(app, "Nothing to see.")
    assert answer(app).startswith("You won 1 of 2 rounds, and were fifth of 5 in the last.")
    assert "Not what you guessed" in app.info[0].value
    assert "language model" in app.info[0].value
    assert any("Round 2: fifth" in element.proto.body for element in app.get("html"))
    app.selectbox(key="play_ranker").set_value("bm25").run()
    assert plain(app.info[0]).startswith("Not what you guessed (BM25). The secret ranker was “A word-count")
    press(app, "Undo")
    assert answer(app).startswith("After round 1")
    press(app, "New game")
    assert answer(app).startswith("Readers search for")


def test_another_seed_draws_another_secret_so_the_guess_goes(open_page):
    app = open_page("contest", ContestSettings(play=PlayRules(rounds=1, moves=("Solar.",)), guess="bm25"))
    assert "guessed" not in app.number_input(key="play_seed").set_value(11).run().info[0].value


def test_she_is_told_who_passed_her(open_page):
    app = open_page("contest", ContestSettings(play=PlayRules(moves=("Solar panels. " * 10,))))
    submit(app, "Sun.")
    assert answer(app).startswith("After round 2 you are fifth of 5, down from first because of your edit")
    assert "You edited your text and went from first to fifth." in plain(app.info[0])


@pytest.mark.parametrize(
    ("text", "message"),
    [("sun " * 70, "70 words"), ("sunshine" * 80, "640 characters; the limit is 600"), ("sunny " * 900, "5,400 char")],
    ids=["words", "characters", "a whole page"],
)
def test_a_text_that_is_too_long_is_kept_to_be_mended(open_page, text, message):
    app = open_page("contest")
    submit(app, text)
    assert message in plain(app.error[0])
    assert answer(app).startswith("Readers search for")
    assert app.text_area[0].value == text[:3000]


def test_a_late_click_on_a_round_that_was_played_does_nothing(open_page):
    app = open_page("contest")
    first = next(button for button in app.button if button.label.startswith("Play round"))
    first.click().run()
    first.click().run()
    assert len(app.session_state["_settings_contest"].play.moves) == 1


def test_a_link_does_not_start_a_long_simulation(open_page):
    app = open_page("contest", ContestSettings(view="simulate", simulation=SimulationRules(contests=1000, rounds=10)))
    assert answer(app).startswith("Press Start")


def test_the_change_on_a_card_is_the_difference_of_the_figures_in_the_sentence(open_page):
    app = open_page("contest", ContestSettings(view="simulate", simulation=SimulationRules(contests=40)))
    before, after = map(float, re.search(r"from (\S+)% to (\S+)%", answer(app)).groups())
    assert plain(key_figures(app)[2]) == f"{after}%"
    assert key_figures(app)[2].delta.startswith(f"{after - before:+.1f} points")


OTHER_VALUES = {
    "play": {
        "texts": "bread", "ranker": "bm25", "dial": "lottery", "randomness": 1, "rivals": ["stay"], "rounds": 2,
        "seed": 5,
    },
    "simulation": {
        "ranker": "penalised", "dial": "lottery", "authors": ["stay", "stuff"], "give_up": False, "rounds": 1,
        "contests": 31, "seed": 5,
    },
    "": {"draft": "A", "guess": "bm25", "randomness": 1, "competition_ranker": "x", "penalty": 1,
         "robustness": "rbo"},
}  # fmt: skip


@pytest.mark.parametrize("view", ["play", "simulate", "analyse", "regularization"])
def test_a_setting_without_a_control_in_a_view_does_not_shape_it(open_page, view):
    def shown(app):
        return [
            answer(app),
            *(part.value for part in key_figures(app)),
            *drawings(app),
        ]

    start = ContestSettings(view=view, play={"moves": ["Solar."]}, simulation={"contests": 30, "rounds": 2})
    app, changed = open_page("contest", start), start.model_dump()
    keys = {getattr(part, "key", None) for part in app.main}
    assert {*OTHER_VALUES[""], "view", "play", "simulation"} == set(changed)
    for group, values in OTHER_VALUES.items():
        assert not group or set(changed[group]) - {"moves"} == set(values)
        for field, value in values.items():
            if not keys & {key := f"{group}_{field}".lstrip("_"), f"{key}_0"}:
                changed.get(group, changed)[field] = value
    assert shown(open_page("contest", ContestSettings(**changed))) == shown(app)


def test_the_rules_of_a_game_can_change(open_page):
    app = open_page("contest", ContestSettings(play=PlayRules(moves=("Solar panels.",))))
    app.selectbox(key="play_rivals_1").set_value("nobody").run()
    assert " of 4" in answer(app)
    assert app.selectbox(key="play_rivals_1").value == "stuff"
    app.selectbox(key="play_texts").set_value("trains").run()
    assert "night trains" in app.text_area[0].value


def test_the_ranker_changes_which_strategy_pays(open_page):
    app = open_page("contest", ContestSettings(view="simulate", simulation=SimulationRules(contests=40)))
    assert answer(app).startswith("Stuffing keywords pays best")
    app.selectbox(key="simulation_ranker").set_value("penalised").run()
    assert answer(app).startswith("Imitating the winner pays best")
    app.slider(key="randomness").set_value(0.0).run()
    assert "With no randomness" in answer(app)


@pytest.mark.parametrize(
    ("view", "good", "bad"),
    [
        ("analyse", {"mine.csv": table()}, {"mine.csv": table().replace(b"figs,3", b"figs,2")}),
        ("regularization", {"mine.txt": SMALL.encode()}, {"bad.txt": b"\n\n\n1 qid:1 1:x"}),
    ],
)
def test_an_upload_outlives_a_bad_file_and_a_change_of_view_and_a_link_names_it(open_page, view, good, bad):
    app = open_page("contest", ContestSettings(view=view))
    own = answer(upload(app, good))
    assert not own.startswith("This sample")
    assert answer(upload(app, bad)) == own
    assert "Line 4 of" in app.error[0].value
    for other in ("play", view):
        app.button_group(key="view").set_value(other).run()
    assert (answer(app), listed(app)) == (own, [f"In use: {name}" for name in good])
    shared = open_page("contest", **app.query_params)
    assert answer(shared).startswith("This sample")
    assert next(iter(good)) in plain(shared.warning[0])
    assert answer(press(app, "Remove")).startswith("This sample")


def test_positions_join_their_texts_and_another_format_replaces_it(open_page):
    app, files = open_page("contest", ContestSettings(view="analyse")), published()
    upload(app, {"a.trectext": files["a.trectext"], "a.rel": b""})
    assert "33.3% of pairs swapped" in answer(upload(app, {"a.position": files["a.position"]}))
    assert listed(app) == ["In use: a.trectext", "Not used: a.rel", "In use: a.position"]
    upload(app, {"one.csv": table(ROWS[:6]), "two.csv": table(ROWS[6:])})
    assert listed(app) == ["In use: one.csv", "In use: two.csv"]
    assert any("12 documents in 2 games" in caption.value for caption in captions(app))


def test_a_large_upload_waits_for_the_button(open_page, monkeypatch):
    monkeypatch.setattr("gtrank.ui.labs.contest.analyse._QUICK_DOCUMENTS", 5)
    app = upload(open_page("contest", ContestSettings(view="analyse")), {"large.csv": table()})
    assert answer(app) == "Press Start to measure these 12 documents."
    assert "33.3% of pairs swapped" in answer(press(app, "Start"))


def test_without_positions_the_page_says_what_it_cannot_measure(open_page):
    app = open_page("contest", ContestSettings(view="analyse"))
    upload(app, {"a.trectext": published()["a.trectext"]})
    assert "only the texts can be compared" in answer(app)
    assert "cannot be measured" in app.info[0].value


@pytest.mark.parametrize("measure", ["kendall_distance", "top_change", "rbo"])
def test_the_penalty_moves_the_figures(open_page, measure):
    app = open_page("contest", ContestSettings(view="regularization", robustness=measure))
    before = [metric.value for metric in key_figures(app)]
    app.select_slider(key="penalty").set_value(0.01).run()
    assert all(metric.value != old for metric, old in zip(key_figures(app), before, strict=True))


def test_a_feature_file_replaces_the_sample(open_page):
    app = open_page("contest", ContestSettings(view="regularization"))
    upload(app, {"mine.txt": SMALL.encode()})
    assert any("180 documents for 6 queries" in caption.value for caption in captions(app))


def test_the_page_says_what_it_assumed_of_a_feature_file(open_page):
    first, second, *rest = SMALL.splitlines()
    lines = ["-2" + first[1:], "-1" + re.sub(r" ([12]):\S+", r" \1:NULL", second[1:]), *rest]
    app = upload(open_page("contest", ContestSettings(view="regularization")), {"mine.txt": "\n".join(lines).encode()})
    notes = "A negative grade counts as 0, on 2 lines. NULL counts as its feature's least value in the query, 2 times."
    assert any(plain(caption).endswith(notes) for caption in captions(app))


def test_undo_returns_the_text_and_a_new_game_clears_it(open_page):
    app = open_page("contest", ContestSettings(play=PlayRules(moves=("Solar.", "Solar panels.", "Panels."))))
    assert press(app, "Undo").text_area[0].value == "Panels."
    assert press(app, "Undo").text_area[0].value == "Solar panels."
    assert "cloudy days" in press(app, "New game").text_area[0].value


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"view": "regularization"}, "pairs that swap"),
        ({"view": "regularization", "robustness": "top_change"}, "new winner"),
        ({"view": "regularization", "robustness": "rbo"}, "overlap at the top"),
        ({"view": "analyse"}, "pairs swapped"),
    ],
)
def test_the_sentence_and_the_card_give_the_same_measure_in_the_same_form(open_page, changes, words):
    app = open_page("contest", ContestSettings(**changes))
    card = next(metric.value for metric in key_figures(app) if "%" in metric.value)
    assert words in answer(app)
    assert f" {card}" in answer(app)


def test_the_feature_uploader_is_folded_away_until_its_file_is_in_use(open_page):
    app = open_page("contest", ContestSettings(view="regularization"))
    assert any(fold.file_uploader for fold in app.expander)
    assert upload(app, {"mine.txt": SMALL.encode()}).file_uploader
    assert not any(fold.file_uploader for fold in app.expander)
