import io

import pytest
from openpyxl import Workbook

from gtrank.basics.errors import InputError, validated
from gtrank.labs.duels.settings import DuelSettings
from gtrank.ui import cache
from tests.pages.uploads import remove, upload
from tests.parts import captions, key_figures, texts

TABLE = b"*Area*,Floor,Rent\n" + "".join(f"{n},{n % 3},{n * n}\n" for n in range(20)).encode()


def figures(app):
    return [metric.value for metric in key_figures(app)]


def small_print(app):
    return " ".join(caption.value for caption in captions(app)).replace("\\", "")


def test_a_visitor_beats_the_prp_and_then_fails_to_beat_the_lottery(open_page):
    app = open_page("duels")
    assert figures(app) == ["50.0%", "50.0%", "100.0%"]
    for _ in range(4):
        app.button("down_0").click().run()
    assert figures(app)[0] == "70.0%"
    assert "No order wins more" in texts(app)[0].value
    app.radio("step").set_value("lottery").run()
    assert figures(app)[:2] == ["50.0%", "89.5%"]
    app.radio("step").set_value("response").run().button("copy_prp").click().run()
    assert figures(app)[:2] == ["50.0%", "70.0%"]


def test_the_last_user_cannot_be_taken_away(open_page):
    app = open_page("duels", DuelSettings(pages=2, demand=(1, *[0] * 11)))
    app.slider("demand_0").set_value(0).run()
    assert "At least one page" in app.error[0].value
    assert app.slider("demand_0").value == 1


def test_a_link_cannot_repeat_a_page():
    with pytest.raises(InputError, match="each page once"):
        validated(DuelSettings, {"order": [0] * 12})


@pytest.mark.parametrize(
    "changes",
    [
        {"pages": 12, "step": "lottery", "demand": (100,) * 11 + (0,), "lottery": "best"},
        {"view": "regression", "size": 500, "skew": 3, "outliers": 30},
        {"view": "regression", "source": "diabetes", "held_out": 90},
        {"view": "regression", "source": "diabetes", "diabetes_inputs": (1, 1)},
        {"view": "retrieval", "gap": 95, "observed": 30, "mixing": 0, "strategy": "different", "query": 199},
    ],
)
def test_each_view_answers_at_its_extremes(open_page, changes):
    app = open_page("duels", DuelSettings(**changes))
    assert not app.error
    assert len(key_figures(app)) == 3


def test_the_exact_solver_runs_on_request_and_never_from_a_link(open_page, monkeypatch):
    app = open_page("duels", DuelSettings(view="regression", size=15))
    assert "The exact solver won" in small_print(app.button("run_exact").click().run())
    assert "The exact solver won" in small_print(open_page("duels", v=app.query_params["v"]))
    monkeypatch.setattr(cache, "shared", cache.Cache())  # as on another server
    linked = open_page("duels", v=app.query_params["v"])
    assert "The exact solver won" not in small_print(linked)
    assert "The exact solver won" in small_print(linked.button("start_work").click().run())
    assert "The exact solver won" not in small_print(app.slider("skew").set_value(0.5).run())


def rents(open_page, **settings):
    return upload(open_page("duels", DuelSettings(view="regression", source="upload", **settings)), "rents.csv", TABLE)


def test_an_upload_outlives_a_bad_one_and_an_empty_choice_until_it_is_removed(open_page):
    before = figures(app := rents(open_page))
    assert "of the 14 points" in texts(app)[0].value
    assert "rents" in open_page("duels", **app.query_params).warning[0].value
    assert "at least 8 rows" in upload(app, "bad.csv", b"a,b\n1,2\n").error[0].value
    for view in ("ranking", "regression"):
        app.segmented_control("view").set_value(view).run()
    assert figures(app) == before
    app.selectbox("upload_target").set_value("*Area*").run()
    assert set(app.pills("upload_inputs").value) == {"Floor", "Rent"}
    assert "Choose at least one column" in app.pills("upload_inputs").set_value([]).run().error[0].value
    assert texts(remove(app))[0].value.startswith("Upload a table")


def test_the_table_of_scores_rounds_as_the_key_figures_do(open_page):
    app = rents(open_page)
    won = app.dataframe[0].value["Won"].tolist()
    assert won[:2] == ["21.4%", "78.6%"]  # 3 and 11 of 14
    assert won[1::2] == [metric.value for metric in key_figures(app)[:2]]


def columns(app):
    return app.selectbox("upload_target").value, app.pills("upload_inputs").value


WIDER = b"\n".join(b"%s,%s" % (line, b"%d" % (n * n % 7) if n else b"Tax") for n, line in enumerate(TABLE.splitlines()))


def test_a_choice_of_columns_holds_for_the_same_columns_in_any_order(open_page):
    app = rents(open_page).pills("upload_inputs").set_value(["Floor"]).run()
    before = figures(app)
    upload(app, "turned.csv", b"\n".join(b",".join(line.split(b",")[::-1]) for line in TABLE.splitlines()))
    assert (columns(app), figures(app)) == (("Rent", ["Floor"]), before)


@pytest.mark.parametrize("first", ["untouched", "chosen", "reloaded", "released link"])
def test_another_table_starts_from_its_own_columns(open_page, first):
    app = rents(open_page, **({"upload_target": "Floor"} if first == "released link" else {}))
    if first in ("chosen", "reloaded"):
        app.pills("upload_inputs").set_value(["Floor"]).run()
    if first == "reloaded":
        app = open_page("duels", **app.query_params)
    upload(app, "wider.csv", WIDER)
    assert columns(app) == ("Tax", ["*Area*", "Floor", "Rent"])
    assert not app.warning


def test_another_sheet_starts_from_its_own_columns(open_page):
    book, saved = Workbook(), io.BytesIO()
    for name, table in (("Rents", TABLE), ("Wider", WIDER)):
        sheet = book.create_sheet(name)
        for line in table.decode().splitlines():
            sheet.append(line.split(","))
    book.save(saved)
    app = upload(rents(open_page), "both.xlsx", saved.getvalue()).pills("upload_inputs").set_value(["Floor"]).run()
    assert columns(app.selectbox("upload_sheet").set_value("Wider").run()) == ("Tax", ["*Area*", "Floor", "Rent"])


def test_a_column_that_a_released_link_names_is_missed(open_page):
    app = rents(open_page, upload_target="Price")
    assert 'no column "Price", so this predicts "Rent"' in app.warning[0].value.replace("\\", "")
    assert not app.button("keep_columns").click().run().warning


def test_a_released_link_holds_the_places_of_columns(open_page):
    app = rents(open_page, upload_inputs=(2,), upload_target=1)
    assert (app.selectbox("upload_target").value, app.pills("upload_inputs").value) == ("Floor", ["Rent"])


def test_a_wide_table_starts_with_as_many_inputs_as_are_allowed(open_page):
    rows = [[f"c{n}" for n in range(60)], *([str(row * n % 7) for n in range(60)] for row in range(12))]
    app = open_page("duels", DuelSettings(view="regression", source="upload"))
    upload(app, "wide.csv", "\n".join(map(",".join, rows)).encode())
    assert app.multiselect("upload_inputs").value == rows[0][:50]
    assert len(key_figures(app)) == 3


def test_full_mixing_copies_the_strong_engine(open_page):
    app = open_page("duels", DuelSettings(view="retrieval"))
    answer, strong, shared = figures(app.slider("mixing").set_value(100).run())
    assert answer == strong
    assert shared == "10.0 of 10"
