"""Files that are uploaded under a question, and files that bring their own."""

from itertools import cycle

import pytest

from gtrank.analysis.policy.questions import QUESTIONS
from gtrank.files.policy_view import PolicyView
from gtrank.files.workbook import write_workbook
from gtrank.model.edits import changed
from tests.markets import preset
from tests.pages.test_policy import MINE, in_link
from tests.parts import texts
from tests.policy_workbooks import changed_inquiry, edited, summary, written

pytestmark = pytest.mark.usefixtures("coarse_policy")
OWN_BRAND_LAST = b"""Seller,Phones,Headphones,Chargers,Cases,Cost,Boost
Demand,40,25,20,15,,
Acme,90,70,40,30,5%,
SoundCo,30,92,35,20,6%,
VoltMax,35,30,88,45,5%,
CaseCraft,10,15,30,85,4%,
Platform Basics,55,60,65,62,2%,30
"""
NO_BOOSTS = b"Seller,Phones,Cases\nDemand,40,25\nAcme,0.9,0.7\nSoundCo,0.8,0.5\n"


def upload(app, place, name, data):
    app = getattr(app, place).file_uploader[0].set_value((name, data, "text/plain")).run()
    assert not app.exception
    return app


@pytest.mark.parametrize(("question", "place"), [*zip(QUESTIONS, cycle(["main", "sidebar"]))])
def test_a_workbook_gives_its_own_finding_in_a_new_visit(open_page, question, place):
    data = written(inquiry := changed_inquiry(question))
    app = open_page("policy", PolicyView(view="market", question="pay", seed=9, before={"attention": (2, 1)}))
    found = in_link(upload(app, place, "workbook.xlsx", data))
    assert texts(app.main)[0].value == dict(summary(data))["Finding"]
    for field in ("question", "favoured", "axis", "moved", "minimums", "uncertainty", "seed"):
        assert getattr(found, field) == getattr(inquiry, field)


def test_a_workbook_opened_on_another_page_is_asked_on_policy(open_page):
    data = written(changed_inquiry("answers"))
    app = upload(open_page("market"), "sidebar", "workbook.xlsx", data).switch_page("pages/policy.py").run()
    assert texts(app.main)[0].value == dict(summary(data))["Finding"]


def test_a_faulty_question_leaves_her_market_and_settings(open_page):
    data = edited(written(changed_inquiry("pay")), "Rules", "Question", 1, "wages")
    app = open_page("policy", PolicyView(view="market", question="answers", seed=9))
    was = in_link(app)
    assert in_link(upload(app, "main", "workbook.xlsx", data)) == was
    assert "wages" in app.error[0].value


@pytest.mark.parametrize("place", ["main", "sidebar"])
def test_the_own_brand_is_the_boosted_seller_of_each_market(open_page, place):
    app = open_page("policy").button(key="own_own-brand").click().run()
    was = in_link(app)
    assert in_link(upload(app, place, "shop.csv", OWN_BRAND_LAST)).favoured == 4
    assert "from 89.3% to 84.8%" in texts(app.main)[0].value
    upload(app, place, "shop.csv", OWN_BRAND_LAST.replace(b"2%,30", b"2%,").replace(b"6%,", b"6%,30"))
    assert in_link(app).favoured == 1
    assert in_link(app.button(key="undo").click().run()).favoured == 4
    assert in_link(app.button(key="undo").click().run()) == was
    found = in_link(app.selectbox(key="preset").set_value("own-brand").run())
    assert found.after.publisher_names[found.favoured] == "House Brand"


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_bare_table_is_asked_the_question(open_page, question):
    app = open_page("policy", PolicyView(view="market", question=question))
    found = in_link(upload(app, "main", "shop.csv", NO_BOOSTS))
    assert found.after == QUESTIONS[question].trial(found.before, 0)


def test_her_choice_of_own_brand_and_its_boost_outlast_a_corrected_table(open_page):
    app = upload(open_page("policy", PolicyView(view="market", question="own-brand")), "main", "shop.csv", NO_BOOSTS)
    next(slider for slider in app.slider if slider.key.startswith("policy_boost")).set_value(0.15).run()
    next(box for box in app.selectbox if box.key.startswith("favoured")).set_value(1).run()
    found = in_link(upload(app, "main", "shop.csv", NO_BOOSTS.replace(b"Acme", b"New,0.1,0.2\nAcme")))
    assert (found.favoured, [seller.boost for seller in found.after.publishers]) == (2, [0, 0, 0.15])


@pytest.mark.parametrize(("hers", "favoured"), [(b"10", 0), (b"", 4)])
def test_her_own_brand_gives_way_only_when_the_table_boosts_others_alone(open_page, hers, favoured):
    app = upload(open_page("policy", PolicyView(view="market", question="own-brand")), "main", "shop.csv", NO_BOOSTS)
    table = OWN_BRAND_LAST.replace(b"30,5%,", b"30,5%," + hers)
    assert in_link(upload(app, "main", "shop.csv", table)).favoured == favoured


def test_a_bare_table_gets_no_boost_on_another_page(open_page):
    app = open_page("policy").button(key="own_own-brand").click().run().switch_page("pages/market.py").run()
    app = upload(app, "sidebar", "shop.csv", NO_BOOSTS).switch_page("pages/policy.py").run()
    assert [seller.boost for seller in in_link(app).after.publishers] == [0, 0]


@pytest.mark.parametrize(("title", "shown"), [(preset("newsroom").title, "Shops"), ("", "Shops"), ("Mine", "Mine")])
def test_a_filled_in_template_has_her_title_or_its_files_name(open_page, title, shown):
    data = write_workbook(changed(MINE, ("title",), title), {})
    app = upload(open_page("policy", PolicyView(view="market")), "main", "Shops.xlsx", data)
    assert in_link(app).after.title == shown


def test_a_boost_that_an_upload_was_given_goes_with_its_question(open_page):
    app = upload(open_page("policy", PolicyView(view="market", question="own-brand")), "main", "shop.csv", NO_BOOSTS)
    assert any(seller.boost for seller in in_link(app).after.publishers)
    app.button_group(key="view").set_value("question").run().button(key="own_pay").click().run()
    assert not any(seller.boost for seller in in_link(app).after.publishers)
