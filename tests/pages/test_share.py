"""Share opens on every view, and leaves its settings alone."""

from typing import get_args
from urllib.parse import parse_qsl, urlsplit

import pytest

from gtrank.files import settings
from tests.pages.test_lab_views import QUICK
from tests.parts import captions
from tests.views import LAB_SETTINGS, SETTINGS


def views(page):
    model = SETTINGS[page]
    names = get_args(model.model_fields["view"].annotation) if "view" in model.model_fields else ()
    return [model(view=name, **QUICK.get(page, {})) for name in names] or [model()]


@pytest.mark.parametrize("page", SETTINGS)
def test_share_opens_on_every_view(open_page, coarse_policy, monkeypatch, page):
    monkeypatch.setattr("gtrank.analysis.policy.study.USUAL_MARKETS", 20)
    app = open_page(page, views(page)[0])
    for view in views(page):
        app.session_state[f"_settings_{page}"] = view
        app.session_state["frame-share-menu"] = True
        assert (len(app.run().exception), len(app.error)) == (0, 0), view
        query = dict(parse_qsl(urlsplit(app.code[0].value).query))
        if page != "lessons":
            assert settings.from_token(type(view), query["v"]) == view
        told = next(caption.value for caption in captions(app) if caption.value.startswith("This link"))
        assert ("numbers" in told) == ("s" in query or page in LAB_SETTINGS)


def test_a_run_that_fails_does_not_zero_the_controls_that_it_never_reached(open_page, monkeypatch):
    """The browser draws them anew, at their defaults unless it is told their values."""
    app = open_page("clicks", SETTINGS["clicks"](seed=7, **QUICK.get("clicks", {})))
    with monkeypatch.context() as patch:
        patch.setattr("gtrank.ui.toolbar.draw", lambda *_: 1 / 0)
        assert app.run().exception
    seed = app.run().number_input(key="seed").proto
    assert (seed.value if seed.set_value else seed.default) == 7
