"""What a reload keeps, with a stand-in for the browser's tab; and where Reset, Undo and the next question lead."""

import json

import pytest

from gtrank.analysis.policy.before import Before
from gtrank.analysis.policy.questions import QUESTIONS
from gtrank.files import links, settings
from gtrank.files.market_views import EquilibriaView, LessonsView
from gtrank.files.policy_view import PolicyView
from gtrank.labs.incentives.settings import IncentiveSettings
from gtrank.model.edits import changed
from gtrank.ui.state import MOST_RECENT
from tests.markets import preset, too_large_for_a_link
from tests.pages.test_lessons import address, kept, wording
from tests.pages.test_market import picker, scenario_in_link
from tests.pages.test_policy import MINE, go_to, in_link
from tests.views import SETTINGS

pytestmark = pytest.mark.usefixtures("coarse_policy")
TOKEN = links.to_token(MINE)


class Tab:
    def __init__(self, open_page):
        self.open_page, self.parts = open_page, {}

    def mount(self, key, data, **events):
        self.parts[data["part"]] = json.loads(json.dumps(data))

    def load(self, page, damage=lambda entries: entries, **query):
        """A new visit in this tab."""
        entries = [*self.parts["present"]["entries"], *self.parts["earlier"]["entries"]]
        found = {"writer": self.parts["present"]["visit"], "entries": damage(entries)}
        app = self.open_page(page, **query)
        return self.say(app, found=found)

    def say(self, app, **event):
        app.session_state["frame-storage-present"] = event
        assert not app.run().exception
        del app.session_state["frame-storage-present"]
        return app

    def reload(self, app, page):
        return self.load(page, **address(app))


@pytest.fixture
def tab(open_page, monkeypatch):
    tab = Tab(open_page)
    monkeypatch.setattr("gtrank.ui.storage._mount", tab.mount)
    return tab


def turn_to(app, page):
    app.query_params.clear()
    return app.switch_page(f"pages/{page}.py").run()


def plain(text):
    return "".join(c for c in text if c.isprintable() and c != "\\")


def recent(app):
    return [plain(option) for option in app.selectbox(key="preset").options if option.startswith("Recent")]


def pick_recent(app, number=0):
    return app.selectbox(key="preset").set_value(app.session_state["_history"].recent[number].key).run()


def test_her_market_outlasts_examples_and_reloads_with_its_edits_and_its_reset(open_page, tab):
    app = open_page("market", s=TOKEN).slider(key="demand_0").set_value(1.0).run()
    for example in ("backfire", "two-authors"):
        app = tab.reload(app.selectbox(key="preset").set_value(example).run(), "market")
    assert (scenario_in_link(app), recent(app)) == (preset("two-authors"), ["Recent: Mine"])
    assert scenario_in_link(pick_recent(app)) == changed(MINE, ("topics", 0, "demand"), 1.0)
    assert (recent(app), plain(app.button(key="reset").label)) == ([], "Reset to Mine, as opened")
    assert scenario_in_link(app.button(key="reset").click().run()) == MINE


@pytest.mark.parametrize(("view", "keys"), [("study", ["load_worst_nearby"]), ("hunt", ["start", "load_hunted"])])
def test_the_way_back_from_a_worst_case_outlasts_a_reload(open_page, tab, monkeypatch, view, keys):
    monkeypatch.setattr("gtrank.analysis.policy.study.USUAL_MARKETS", 10)
    mine, before = MINE.with_ranker("softmax", 0.3), Before(reward="exposure")
    app = open_page("policy", PolicyView(view=view, before=before), s=links.to_token(mine))
    for key in keys:
        next(button for button in app.button if button.key == key or button.label.startswith("Hunt")).click().run()
    assert in_link(app).after.market != mine.market
    app = tab.reload(app, "policy")
    assert recent(app) == ["Recent: Mine"]
    found = in_link(app.button(key="back_to_mine").click().run())
    assert (found.after, found.before.reward, recent(app)) == (mine, "exposure", [])


def test_the_way_back_from_the_sandbox_outlasts_a_reload(open_page, tab):
    app = open_page("lessons", at="6-own-brand.2", s=TOKEN).button(key="sandbox").click().run()
    app = turn_to(tab.reload(turn_to(app, "market"), "market"), "lessons")
    app.button(key="frame-restore").click().run()
    assert (scenario_in_link(app), address(app)["at"]) == (MINE, "6-own-brand.2")


def test_every_pages_settings_outlast_reloads_on_another(open_page, tab):
    hands, before = ((1, 2), (3, 0), (0, 4)), Before(reward="exposure")
    open_page("lessons", LessonsView(view="hands", hands=hands), s=TOKEN)
    tab.load("policy", settings=PolicyView(view="compare", question="answers", before=before), s=TOKEN)
    app = tab.load("incentives", settings=IncentiveSettings(view="hidden", rate_percent=17.5))
    app = tab.reload(turn_to(app, "glossary"), "glossary")
    assert kept(turn_to(app, "lessons")).hands == hands
    found = in_link(turn_to(app, "policy"))
    assert (found.after, found.question.key, found.before.reward) == (MINE, "answers", "exposure")
    assert tab.load("incentives").session_state["_settings_incentives"].rate_percent == 17.5


def test_stored_positions_follow_a_removal_made_on_another_page(open_page, tab):
    app = turn_to(open_page("equilibria", EquilibriaView(view="moves", mover=3)), "market")
    app.session_state["names"] = True
    app.run().button(key="remove_publishers_0").click().run()
    mover = picker(turn_to(tab.reload(app, "market"), "equilibria"), "mover")
    assert mover.options[mover.index] == "Town Crier"


def test_a_link_wins_over_the_tab_and_its_messages_stay(open_page, tab):
    open_page("market", s=TOKEN)
    assert scenario_in_link(tab.load("market")) == MINE
    app = tab.load("lessons", at="9-missing.1")
    assert (scenario_in_link(app), "no lesson" in wording(app)) == (preset("newsroom"), True)
    app = tab.load("market", s=links.to_token(preset("backfire")))
    assert (scenario_in_link(app), recent(app)) == (preset("backfire"), ["Recent: Mine"])


def test_a_lab_names_the_upload_that_a_reload_lost_unless_a_link_has_replaced_its_settings(open_page, tab):
    files = settings.to_token(links.FileNames.of({"table": ["sales.csv"]}))
    open_page("duels", files=files)
    assert address(turn_to(tab.load("glossary"), "duels"))["files"] == files
    assert "files" not in address(tab.load("duels", settings=SETTINGS["duels"]()))


def test_an_entry_that_cannot_be_read_costs_no_other(open_page, tab):
    open_page("market", s=TOKEN).selectbox(key="preset").set_value("backfire").run()
    broken = {"page": "lessons", "settings": "x", "scenario": "", "files": {}}
    app = tab.load(
        "market", lambda entries: [None, {"link": 3}, entries[0] | {"link": {}}, broken, *entries[1:]], s=TOKEN[:-9]
    )
    assert scenario_in_link(app) == MINE
    assert address(turn_to(app, "lessons"))["at"] == "1-best-first.1"


def test_a_large_market_is_sent_again_only_while_it_is_on_show(open_page, tab):
    large = too_large_for_a_link()
    app = open_page("market", s=links.to_token(large))
    held = address(app)
    earlier = app.selectbox(key="preset").set_value("backfire").run() and tab.parts["earlier"]
    app.slider(key="randomness").set_value(0.1).run()
    assert (tab.parts["earlier"], len(json.dumps(tab.parts["present"])) < 2000) == (earlier, True)
    assert tab.load("market", **held).session_state["_history"].now.scenario == large


def test_the_list_is_short_and_a_file_opened_again_pushes_out_no_other(open_page, tab):
    open_page("market", s=TOKEN)
    for demand in range(10, 12 + MOST_RECENT):
        again = changed(changed(MINE, ("title",), "Again"), ("topics", 0, "demand"), float(demand))
        app = tab.load("market", s=links.to_token(again))
    assert recent(app) == ["Recent: Again", *(f"Recent: Again ({n})" for n in range(2, MOST_RECENT)), "Recent: Mine"]


@pytest.mark.parametrize("first", ["own", "example"])
@pytest.mark.parametrize("key", [key for key in QUESTIONS if key != "pay"])
def test_a_rule_that_a_question_switched_on_goes_off_after_a_reload_even_without_storage(open_page, first, key):
    app = open_page("policy", **({"s": TOKEN} if first == "own" else {})).button(key=f"{first}_{key}").click().run()
    app = go_to(open_page("policy", **address(app)), "question").button(key="own_pay").click().run()
    for side in (in_link(app).before, in_link(app).after):
        assert (side.answer.share, side.ranker.is_prp) == (0, True)
        assert not any(publisher.boost for publisher in side.publishers)


def test_a_table_does_not_make_a_questions_rule_hers(open_page):
    app = open_page("policy").button(key="own_answers").click().run()
    app.text_area(key="pasted").set_value("Name,A,B\nDemand,3,2\nAda,0.9,0.6\nBen,0.8,0.3")
    next(button for button in app.button if button.label == "Use this table").click().run()
    assert (in_link(app).after.publisher_names, in_link(app).after.answer.share) == (("Ada", "Ben"), 0.4)
    assert in_link(go_to(app, "question").button(key="own_pay").click().run()).after.answer.share == 0


def test_reset_after_renaming_everything_leads_to_the_example_and_keeps_her_names(open_page, tab):
    app, newsroom = open_page("market"), preset("newsroom")
    for group in ("publishers", "topics"):
        for index in range(len(getattr(newsroom, group))):
            app.session_state["names"] = True
            app.run().text_input(key=f"name_{group}_{index}").set_value(f"{group} {index}").run()
    renamed, app = scenario_in_link(app), tab.reload(app, "market")
    assert app.button(key="reset").label == "Reset to Newsroom"
    assert scenario_in_link(app.button(key="reset").click().run()) == newsroom
    assert scenario_in_link(pick_recent(app)) == renamed


def test_the_choice_of_an_equilibrium_is_a_step_of_its_own(open_page):
    app = open_page("equilibria", s=links.to_token(preset("two-authors", "lottery", 0.2)))
    chosen = address(picker(app, "equilibrium").set_value(2).run())
    assert open_page("equilibria", **chosen).button(key="undo").disabled
    app.button(key="undo").click().run()
    assert (address(app)["s"], "e" in address(app), picker(app, "equilibrium").value) == (chosen["s"], False, 0)
    assert address(app.button(key="redo").click().run())["e"] == chosen["e"]


def test_the_chosen_equilibrium_outlasts_a_reload_on_a_page_whose_address_lacks_it(open_page, tab):
    app = open_page("equilibria", s=links.to_token(preset("two-authors", "lottery", 0.2)))
    chosen = address(picker(app, "equilibrium").set_value(2).run())["e"]
    assert address(turn_to(tab.reload(turn_to(app, "lessons"), "lessons"), "market"))["e"] == chosen


def test_settings_that_are_too_long_for_the_address_outlast_a_reload(open_page, tab, monkeypatch):
    monkeypatch.setattr("gtrank.files.links.LONGEST", 100)
    view = LessonsView(view="hands", hands=((1, 2), (3, 0), (0, 4)))
    app = open_page("lessons", view, s=TOKEN)
    assert "v" not in address(app)
    assert tab.reload(app, "lessons").session_state["_settings_lessons"].hands == view.hands
