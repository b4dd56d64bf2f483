"""Every view of every lab opens, asks its own question, and says what its numbers rest on before it draws them."""

from typing import get_args

import pytest

from gtrank.labs.incentives.settings import IncentiveSettings
from tests.parts import captions, drawing, drawings, key_figures, texts
from tests.views import LAB_SETTINGS

QUICK = {
    "clicks": {"queries": 200, "repeats": 3},
    "contest": {"simulation": {"contests": 30}},
    "incentives": {"horizon": 500, "runs": 100},
}


def every_view(lab):
    model = LAB_SETTINGS[lab]
    return [model(view=view, **QUICK.get(lab, {})) for view in get_args(model.model_fields["view"].annotation)]


@pytest.mark.parametrize("lab", LAB_SETTINGS)
def test_every_view_opens(open_page, lab):
    views, questions = every_view(lab), set()
    for view in views:
        app = open_page(lab, view)
        assert not app.error, view
        questions.add(app.title[0].value)
        kinds = [
            "badge" if part.type == "html" and "gt-badge " in part.proto.body[:60] else part.type for part in app.main
        ]
        assert "badge" in kinds, view
        assert not any(map(drawing, list(app.main)[: kinds.index("badge")])), view
    assert len(questions) == len(views)


def status(app):
    return [part.value.replace("\\", "") for part in captions(app) if part.value.startswith("Changed from")]


def test_reset_restores_its_own_view_and_can_be_undone_after_work_in_another(open_page):
    app = open_page("incentives", IncentiveSettings(view="payments", means=(70, 50, 30, 50, 50), diners=10))
    assert status(app) == ["Changed from the example: Old Mill: good meals (known). Reset takes that back."]
    app.button(key="reset").click().run()
    assert status(app) == []
    assert app.session_state["_settings_incentives"].means == (60, 50, 30, 50, 50)
    app.button_group(key="view").set_value("threshold").run()
    assert app.slider(key="diners").value == 10
    app.slider(key="diners").set_value(12).run().button_group(key="view").set_value("payments").run()
    app.button(key="unreset").click().run()
    assert (app.slider(key="means_0").value, app.session_state["_settings_incentives"].diners) == (70, 12)
    assert not app.button(key="reset").disabled


def test_reset_waits_for_a_change_and_a_new_change_ends_its_undo(open_page):
    app = open_page("incentives")
    assert app.button(key="reset").disabled
    app.slider(key="diners").set_value(10).run().button(key="reset").click().run()
    app.slider(key="diners").set_value(12).run().slider(key="diners").set_value(30).run()
    assert "unreset" not in [button.key for button in app.button]


# Another value for each setting that `another` cannot work out. A search's replies stay: the page lists them as moves.
OTHER = {
    "dialogue": {"replies": (), "chances": (0.1, 0.9, 0.4), "rewards": (1, 2, 3), "reading_costs": (0.3, 0.4, 0.5)},
    "strategic_users": {"likes": (3, 6), "clicks": (7,), "demoted": (4,), "offered": (1,)},
    "incentives": {"first_range": (0, 3), "second_range": (-2, 4), "first_values": (1, 2), "second_values": (1, 3)}
    | {"means": (55, 45, 40, 35, 30), "strengths": (3, 4, 5, 6, 7)},
    "clicks": {},
    "duels": {"demand": (5,) * 12, "order": tuple(range(12))[::-1], "diabetes_inputs": (1,), "exact_for": "d"}
    | {"upload_inputs": ("a",), "upload_sheet": "b", "upload_target": "c", "upload_for": "e"},
}
STATES = {"duels": [{"step": "lottery"}, {"view": "regression", "source": "diabetes"}]}
SET_BY = {"next": "step", "another": "example", "copy_prp": "order", "stage_shown": "stage"}


def another(settings, field):
    """Another option, or a number halfway to the further bound."""
    old, info = getattr(settings, field), type(settings).model_fields[field]
    if options := (False, True) if info.annotation is bool else get_args(info.annotation):
        return next(option for option in options if option != old)
    bounds = [getattr(rule, end) for rule in info.metadata for end in ("ge", "le", "lt") if hasattr(rule, end)]
    far = max(bounds, key=lambda bound: abs(bound - old))
    return far if abs(far - old) <= 1 else info.annotation((old + far) / 2)


def results(app):
    charts = drawings(app)
    return (
        charts,
        [part.value for part in (*texts(app), *key_figures(app))],
        [table.value.to_csv() for table in app.dataframe],
    )


@pytest.mark.parametrize("lab", OTHER)
def test_a_setting_without_a_control_in_a_view_does_not_shape_it(open_page, lab):
    model = LAB_SETTINGS[lab]
    for start in (*every_view(lab), *map(model.model_validate, STATES.get(lab, ()))):
        app, unseen = open_page(lab, start), {}
        keys = {getattr(part, "key", None) for part in app.main if not getattr(part, "disabled", False)}
        keys |= {SET_BY[key] for key in keys & SET_BY.keys()}
        for field in model.model_fields.keys() - keys:
            new = OTHER[lab][field] if field in OTHER[lab] else another(start, field)
            if keys & {f"{field}_0", f"{field}_1"}:
                new = [old if f"{field}_{i}" in keys else new[i] for i, old in enumerate(getattr(start, field))]
            unseen[field] = new
        assert results(open_page(lab, model.model_validate(dict(start) | unseen))) == results(app), start.view


@pytest.mark.parametrize("lab", OTHER)
def test_reset_brings_back_the_example_of_every_view_whatever_was_changed(open_page, lab):
    model = LAB_SETTINGS[lab]
    fields = model.model_fields.keys() - {"view"}
    changed = {field: OTHER[lab][field] if field in OTHER[lab] else another(model(), field) for field in fields}
    for view in get_args(model.model_fields["view"].annotation):
        app = open_page(lab, model.model_validate(changed | QUICK.get(lab, {}) | {"view": view}))
        app.button(key="reset").click().run()
        assert results(app) == results(open_page(lab, model(view=view))), view
        assert app.button(key="unreset"), view
