"""Every view of every lab opens, asks its own question, and says what its numbers rest on before it draws them."""

from importlib import import_module
from typing import get_args

import pytest

from gtrank.labs.incentives.settings import IncentiveSettings
from tests.views import LAB_SETTINGS

LABS = {
    "clicks": ("ClickSettings", {"queries": 200, "repeats": 3}),
    "contest": ("ContestSettings", {"simulation": {"contests": 30}}),
    "dialogue": ("DialogueSettings", {}),
    "duels": ("DuelSettings", {}),
    "incentives": ("IncentiveSettings", {"horizon": 500, "runs": 100}),
    "strategic_users": ("StrategicUsersSettings", {}),
}


@pytest.mark.parametrize("lab", LABS)
def test_every_view_opens(open_page, lab):
    name, quick = LABS[lab]
    model = getattr(import_module(f"gtrank.labs.{lab}.settings"), name)
    views, questions = get_args(model.model_fields["view"].annotation), set()
    for view in views:
        app = open_page(lab, model(view=view, **quick))
        assert not app.error, view
        questions.add(app.title[0].value)
        kinds = ["badge" if part.type == "caption" and "-badge[" in part.value else part.type for part in app.main]
        assert "badge" in kinds, view
        if "plotly_chart" in kinds:
            assert kinds.index("badge") < kinds.index("plotly_chart"), view
    assert len(questions) == len(views)


def status(app):
    return [part.value.replace("\\", "") for part in app.caption if part.value.startswith("Changed from")]


def test_reset_restores_the_example_and_can_be_undone_from_any_view(open_page):
    app = open_page("incentives", IncentiveSettings(view="payments", means=(70, 50, 50, 50, 50), diners=10))
    assert status(app) == ["Changed from the example: Old Mill: good meals (known)."]
    app.button(key="reset").click().run()
    assert (app.slider(key="means_0").value, status(app)) == (60, [])
    app.button_group(key="view").set_value("threshold").run()
    assert app.slider(key="diners").value == 30
    app.button(key="unreset").click().run()
    assert app.slider(key="diners").value == 10
    assert not app.button(key="reset").disabled


def test_reset_waits_for_a_change_and_a_new_change_ends_its_undo(open_page):
    app = open_page("incentives")
    assert app.button(key="reset").disabled
    app.slider(key="diners").set_value(10).run().button(key="reset").click().run()
    app.slider(key="diners").set_value(12).run().slider(key="diners").set_value(30).run()
    assert "unreset" not in [button.key for button in app.button]


# Another value for every field. A search's replies are left out: the page lists them as moves.
OTHER = {
    "dialogue": {"car_share": 0.3, "question_cost": 0.2, "accuracy": 0.8, "screen": 2, "senses": 3, "engine": "prp"}
    | {"replies": (), "chances": (0.1, 0.9, 0.4), "rewards": (1, 2, 3), "reading_costs": (0.3, 0.4, 0.5)},
    "strategic_users": {"likes": (3, 6), "clicks": (7,), "randomness": 0.5, "fan_rate": 0.6, "mixed_model": True}
    | {"mixed_music": 0.3, "mixed_sport": 0.9, "true_model": True, "demoted": (4,), "demoted_weight": 0.5}
    | {"questions": 1, "asking_order": "backwards", "offered": (1,), "rounds": 50, "seed": 5},
    "incentives": {"first_range": (0, 3), "second_range": (-2, 4), "diners": 9, "reviews": 9, "rate_percent": 30}
    | {"means": (55, 45, 40, 35, 30), "strengths": (3, 4, 5, 6, 7), "method": "ucb", "options": 3, "contexts": 2}
    | {"samples": 9, "race_samples": 50, "own_length": True, "phase_length": 9, "horizon": 500, "runs": 100, "seed": 5}
    | {"first_values": (1, 2), "second_values": (1, 3), "first_crowding": 3, "second_crowding": 4, "handicap": 0}
    | {"stage": 1, "budget_percent": 0.5, "patience_percent": 70, "network": "critic", "crowd": 9, "friends": 5},
}


def results(app):
    charts = [chart.proto.spec for chart in app.get("plotly_chart")]
    return charts, [part.value for part in (*app.text, *app.metric)], [table.value.to_csv() for table in app.dataframe]


@pytest.mark.parametrize("lab", OTHER)
def test_a_setting_without_a_control_in_a_view_does_not_shape_it(open_page, lab):
    model = LAB_SETTINGS[lab]
    assert {"view", *OTHER[lab]} == set(model.model_fields)
    for view in get_args(model.model_fields["view"].annotation):
        app, start, unseen = open_page(lab, model(view=view)), model(), {}
        keys = {getattr(part, "key", None) for part in app.main}
        for field, new in OTHER[lab].items():
            if keys & {f"{field}_0", f"{field}_1"}:
                new = [old if f"{field}_{i}" in keys else new[i] for i, old in enumerate(getattr(start, field))]
            if not keys & {field, f"{field}_shown"}:
                unseen[field] = new
        assert results(open_page(lab, model(view=view, **unseen))) == results(app), view
