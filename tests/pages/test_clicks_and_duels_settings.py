"""A setting that shapes a view has a control there: changing all the others at once changes nothing."""

import pytest

from gtrank.labs.clicks.settings import ClickSettings
from gtrank.labs.duels.settings import DuelSettings

OTHERS = {
    ClickSettings: {
        "seed": 2, "user": "perfect", "exploration": 2, "learning_rate": 0.1, "start": "production", "queries": 400,
        "repeats": 4, "step": 3, "example": 6, "honest_user": "perfect", "bound": True, "correlation_floor": 0.5,
        "gate": True, "gate_comparisons": 5, "monitor": False, "monitor_tolerance": 0.1, "monitor_every": 10,
        "incumbent": 0.5, "newcomer": 0.5, "share": 0.2, "informed": True,
    },
    DuelSettings: {
        "seed": 2, "step": "response", "pages": 3, "demand": (5,) * 12, "order": tuple(range(12))[::-1],
        "lottery": "best", "source": "diabetes", "skew": 1, "outliers": 20, "size": 20, "held_out": 50,
        "diabetes_inputs": (1,), "upload_inputs": ("a",), "upload_sheet": "b", "upload_target": "c", "seconds": 1,
        "exact_for": "d", "gap": 10, "observed": 3, "mixing": 80, "model_weight": 10, "strategy": "reranked",
        "query": 3,
    },
}  # fmt: skip
QUICK = {"queries": 200, "repeats": 3}
VIEWS = [("clicks", ClickSettings(view=view, **QUICK)) for view in ("comparison", "learning", "safeguards", "fresh")]
VIEWS += [("duels", DuelSettings(step=step)) for step in ("try", "lottery")]
VIEWS += [("duels", DuelSettings(view="regression", source=source)) for source in ("simulated", "diabetes")]
VIEWS += [("duels", DuelSettings(view="retrieval"))]
SET_BY = {"next": "step", "another": "example", "copy_prp": "order", "demand_0": "demand"}


def output(app):
    return [part.value for part in (*app.text, *app.metric)] + [chart.proto.spec for chart in app.get("plotly_chart")]


@pytest.mark.parametrize(("lab", "settings"), VIEWS)
def test_no_setting_shapes_a_view_unseen(open_page, lab, settings):
    app, others = open_page(lab, settings), OTHERS[type(settings)]
    assert {*others, "view"} == set(type(settings).model_fields)
    keys = {getattr(part, "key", None) for part in app.main if not getattr(part, "disabled", False)}
    drawn = {SET_BY.get(key, key) for key in keys}
    unseen = {field: value for field, value in others.items() if field not in drawn}
    assert output(open_page(lab, settings.model_copy(update=unseen))) == output(app)
