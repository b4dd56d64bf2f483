"""The Lessons page: its links, its scoreboards, and its activities with the levers on."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from gtrank.analysis.market.outcome import outcome_of
from gtrank.analysis.market.play import first_instinct
from gtrank.files import links, settings
from gtrank.files.market_views import LessonsView, mark
from gtrank.model.documents import choice_of
from gtrank.model.edits import changed, with_tactics
from gtrank.model.tactics import GAME, INVEST
from gtrank.report.drawing.words import percent
from tests.markets import outlets, preset
from tests.parts import captions, key_figures, texts, titles
from tests.reference import Slow


def address(app):
    return {key: value if isinstance(value, str) else value[0] for key, value in app.query_params.items()}


def kept(app):
    """The settings that a reload would bring back."""
    return settings.from_token(LessonsView, address(app)["v"])


def wording(app):
    return " ".join(
        element.value.replace("\\", "") for element in (*titles(app), *captions(app), *app.info, *app.error)
    )


@pytest.mark.parametrize(
    ("query", "cause", "place"),
    [
        ({"v": "eNoti8ES"}, "damaged or cut short", "1-best-first.1"),
        ({"at": "2-equilibrium.2", "s": "eNp9kcFK"}, "damaged or cut short", "2-equilibrium.2"),
        ({"at": "2-equil"}, '"2-equil" is not a lesson and a step', "1-best-first.1"),
        ({"at": "2-equilibrum.2"}, 'the nearest is "2-equilibrium"', "1-best-first.1"),
        ({"at": "2-equilibrium.9"}, "step 9, but the lesson has 3 steps", "2-equilibrium.3"),
    ],
)
def test_a_damaged_link_names_its_cause(open_page, query, cause, place):
    app = open_page("lessons", **query)
    assert cause in wording(app)
    assert address(app)["at"] == place


@pytest.mark.parametrize(("value", "is_on"), [("0", False), ("False", False), ("off", False), ("1", True)])
def test_presentation_follows_its_value(open_page, value, is_on):
    assert open_page("lessons", present=value).toggle(key="frame-presentation").value is is_on


def shared(app):
    app.session_state["frame-share-menu"] = True
    return dict(parse_qsl(urlsplit(app.run().code[0].value).query))


def test_the_shared_link_is_a_clean_start_on_the_classs_market(open_page):
    answered = LessonsView(lesson="2-equilibrium", step=1, guess=0, revealed=True, role=1, rounds=(0,))
    assert shared(open_page("lessons", answered, present="1")) == {"at": "2-equilibrium.2"}
    query = shared(open_page("lessons", answered.at("play"), s=links.to_token(preset("own-brand"))))
    student = open_page("lessons", **query)
    assert texts(student)[0].value.startswith("You are PriceScout.")
    assert kept(student) == LessonsView(view="play", role=1)


def test_games_under_two_settings_are_side_by_side_and_outlive_a_reload(open_page):
    app = open_page("lessons", LessonsView(view="play"), s=links.to_token(preset("two-authors")))
    app.button(key="offer_1").click().run().button(key="offer_0").click().run()
    assert texts(app)[0].value.startswith("You offer A. Ben moves to B. You get 53% of all readers")
    app.slider(key="randomness").set_value(0.2).run()
    assert texts(app)[0].value.startswith("You are Ada.")
    app = open_page("lessons", **address(app.button(key="offer_1").click().run()))
    assert "The games so far" in wording(app)
    assert [(game.rules, game.rounds, game.offer, round(game.welfare, 3)) for game in kept(app).games] == [
        ("Best result first", 2, "A", 0.574),
        ("Softmax at 0.20", 1, "B", 0.947),
    ]


def test_two_votes_are_both_kept_and_counts_belong_to_their_market(open_page):
    first, second = ((0, 3), (4, 0)), ((2, 0), (0, 5))
    app = open_page("lessons", LessonsView(view="hands", hands=first), s=links.to_token(preset("two-authors")))
    assert "satisfaction of 94.7%, against 57.4% in the worst equilibrium and 94.7% at best" in texts(app)[0].value
    app.button(key="clear_hands").click().run().text_input(key="hands_1_1").set_value("5").run()
    assert texts(app)[0].value.startswith('Nobody plays "Ada"')
    app.text_input(key="hands_0_0").set_value("2").run()
    assert [(vote.hands, round(vote.welfare, 3)) for vote in kept(app).votes] == [(first, 0.947), (second, 0.574)]
    assert "How each role voted" in wording(app)
    assert kept(app.slider(key="demand_0").set_value(60).run()).hands == ()
    assert kept(app.selectbox(key="preset").set_value("backfire").run()).hands == ()
    assert kept(app.selectbox(key="preset").set_value("two-authors").run()).hands == second
    app.slider(key="randomness").set_value(0.2).run().text_input(key="hands_0_1").set_value("9").run()
    assert [vote.rules for vote in kept(app).votes] == ["Best result first", "Best result first", "Softmax at 0.20"]


def two_authors(open_page, view):
    return open_page("lessons", LessonsView(view=view), s=links.to_token(preset("two-authors")))


@pytest.mark.parametrize("count", [1, 7])
def test_the_example_is_never_counted(open_page, count):
    app = two_authors(open_page, "hands")
    assert texts(app)[0].value.startswith("In an example")
    assert app.button(key="clear_hands").disabled
    app.text_input(key="hands_0_1").set_value(str(count)).run()
    assert [(vote.hands, vote.welfare) for vote in kept(app).votes] == [(((0, count), (0, 0)), None)]
    assert kept(app.text_input(key="hands_0_1").set_value("").run()).votes == ()


@pytest.mark.parametrize(
    "typed", ["1,5", "1.5", "1,000", "1 5", "-1", "1e1", "²", "two", "1000001", "9" * 5000], ids=len
)
def test_a_count_that_is_not_whole_is_refused_and_the_old_one_stays(open_page, typed):
    app = two_authors(open_page, "hands").text_input(key="hands_0_0").set_value(" ٣ ").run()
    app.text_input(key="hands_0_0").set_value(typed).run()
    assert "is not a count of hands" in wording(app)
    assert (app.text_input(key="hands_0_0").value, kept(app).hands) == ("3", ((3, 0), (0, 0)))


def test_keeping_a_vote_keeps_the_result_on_screen(open_page):
    app = two_authors(open_page, "hands")
    app.text_input(key="hands_0_0").set_value("2").run().text_input(key="hands_1_0").set_value("3").run()
    shown = texts(app.slider(key="randomness").set_value(0.5).run())[0].value
    last = kept(app.button(key="clear_hands").click().run()).votes[-1]
    assert (last.rules, last.hands) == ("Softmax at 0.50", ((2, 0), (3, 0)))
    assert last.welfare == pytest.approx(Slow(preset("two-authors", "softmax", 0.5)).value((0, 0))[1])
    assert f"satisfaction of {last.welfare:.1%}" in shown


def test_a_step_is_as_it_was_left_until_she_predicts_again(open_page):
    app = open_page("lessons", LessonsView(lesson="1-best-first", guess=1)).button(key="reveal").click().run()
    assert app.button(key="next").click().run().radio[0].value is None
    app = open_page("lessons", **address(app.radio[0].set_value(2).run()))
    assert app.button(key="back").click().run().radio[0].value == 1
    assert "Not quite" in wording(app)
    assert app.button(key="afresh").click().run().radio[0].value is None
    assert app.button(key="next").click().run().radio[0].value == 2
    assert app.button(key="back").click().run().radio[0].value is None


def test_counts_do_not_carry_to_another_market_of_the_same_shape(open_page):
    view = LessonsView(view="hands", hands=((1, 2, 3),) * 3)
    app = open_page("lessons", view, s=links.to_token(preset("equal-quality")))
    assert kept(app.selectbox(key="preset").set_value("backfire").run()).hands == ()


def test_the_sandbox_says_what_it_replaced_even_after_a_second_visit(open_page):
    mine = changed(preset("backfire", "lottery", 0.3), ("title",), "Ours")
    app = open_page("lessons", at="1-best-first.3", s=links.to_token(mine)).button(key="sandbox").click().run()
    assert 'has replaced the one you had, "Ours"' in wording(app)
    app.switch_page("pages/lessons.py").run().selectbox(key="lesson").set_value("6-own-brand").run()
    app.button(key="sandbox").click().run().button(key="frame-restore").click().run()
    assert (links.from_token(address(app)["s"]), address(app)["at"]) == (mine, "6-own-brand.1")
    assert "has replaced" not in wording(app)


@pytest.mark.parametrize("key", ["own-brand", "answers", "contribution"])
def test_the_activities_agree_with_brute_force_under_the_levers(open_page, key):
    scenario = preset(key)
    slow, token = Slow(scenario), links.to_token(scenario)
    app = open_page("lessons", LessonsView(view="play", role=2), s=token).button(key="offer_0").click().run()
    profile = [*(max(range(3), key=lambda t, own=own: own.quality[t] * slow.demand[t]) for own in scenario.publishers)]
    profile[2] = 0
    for rival in (0, 1, 3, 4):
        pays = [
            slow.value((*profile[:rival], c, *profile[rival + 1 :]))[0][rival]
            for c in range(len(slow.documents[rival]))
        ]
        profile[rival] = pays.index(max(pays))
    payoffs, welfare = slow.value(profile)
    assert (kept(app).games[0].payoff, kept(app).games[0].welfare) == pytest.approx((payoffs[2], welfare))
    hands = [[int(c == choice) for c in range(len(own))] for choice, own in zip(profile, slow.documents, strict=True)]
    app = open_page("lessons", LessonsView(view="hands", hands=hands), s=token)
    assert f"satisfaction of {welfare:.1%}" in texts(app)[0].value
    assert not open_page("lessons", LessonsView(view="worksheet"), s=token).error


def test_with_any_number_of_topics_a_player_ticks_them_and_hands_say_why_not(open_page):
    scenario = outlets(50, 30)
    app = open_page("lessons", LessonsView(view="play"), s=links.to_token(scenario))
    for topics, opening in (([3, 17, 20, 21, 22, 23, 29], "You offer T"), ([], "You stay out")):
        next(group for group in app.button_group if group.key.startswith("offered")).set_value(topics)
        assert texts(app.button(key="offer_picked").click().run())[0].value.startswith(opening)
        assert kept(app).rounds[-1] == choice_of(scenario, 0, topics)
        assert len(texts(app)[0].value) < 300
    app = open_page("lessons", LessonsView(view="hands"), s=links.to_token(scenario))
    assert texts(app)[0].value.startswith("Covering any number of topics gives a role 1,073,741,824 choices")


def test_a_market_of_full_size_is_played_and_counted_one_role_at_a_time(open_page):
    token = links.to_token(scenario := outlets(50, 30, is_any=False))
    app = open_page("lessons", LessonsView(view="play", role=49), s=token)
    next(box for box in app.selectbox if box.key.startswith("offered")).set_value(29)
    assert texts(app.button(key="offer_picked").click().run())[0].value.startswith("You offer T29.")
    app = open_page("lessons", LessonsView(view="hands"), s=token)
    assert len([box for box in app.text_input if box.key.startswith("hands")]) == 31
    assert kept(app.text_input(key="hands_0_30").set_value("4").run()).votes[0].hands[0][30] == 4
    profile = (30, *first_instinct(scenario)[1:])
    assert f"satisfaction of {outcome_of(scenario, profile).welfare:.1%}" in texts(app)[0].value
    assert "No hands for 49 roles" in wording(app)


@pytest.mark.parametrize("key", ["arms-race", "recommender", "unique-information"])
def test_the_activities_agree_with_brute_force_with_tactics(open_page, key):
    scenario = with_tactics(preset(key), [GAME])
    slow, token = Slow(scenario), links.to_token(scenario)
    app = open_page("lessons", LessonsView(view="play", role=1), s=token).button(key="offer_1").click().run()
    profile = [*first_instinct(scenario)]
    profile[1] = 1
    for rival in (i for i in range(len(profile)) if i != 1):
        tried = [profile[rival], *range(len(slow.documents[rival]))]
        profile[rival] = max(
            tried, key=lambda c, i=rival: round(slow.value((*profile[:i], c, *profile[i + 1 :]))[0][i], 9)
        )
    payoffs, welfare = slow.value(profile)
    assert (kept(app).games[0].payoff, kept(app).games[0].welfare) == pytest.approx((payoffs[1], welfare))
    assert "Your payoff, after costs" in [figure.label for figure in key_figures(app)]
    hands = [[int(c == choice) for c in range(len(own))] for choice, own in zip(profile, slow.documents, strict=True)]
    app = open_page("lessons", LessonsView(view="hands", hands=hands), s=token)
    assert f"satisfaction of {percent(welfare)}" in texts(app)[0].value


def test_markets_that_differ_in_a_tactic_are_told_apart_and_older_marks_hold():
    newsroom = preset("newsroom")
    gamed = with_tactics(newsroom, [GAME])
    others = changed(gamed, ("tactics", 0, "cost"), 0.5), changed(gamed, ("publishers", 0, "tactics"), [])
    assert len({mark(scenario) for scenario in (newsroom, gamed, *others)}) == 4
    assert mark(changed(gamed, ("tactics", 0, "name"), "Tricks")) == mark(changed(gamed, ("detection",), 1))
    assert mark(newsroom) == "16c2b072"


def test_on_any_topics_a_player_picks_one_way_for_each(open_page):
    scenario = with_tactics(outlets(2, 16), [INVEST, GAME])
    app = open_page("lessons", LessonsView(view="play"), s=links.to_token(scenario))

    def offer(*rows):
        for group, topics in zip(
            (group for group in app.button_group if group.key.startswith("offered")), rows, strict=True
        ):
            group.set_value(topics)
        return app.button(key="offer_picked").click().run()

    assert 'Keep "T3" in one list' in wording(offer([3], [3, 4], []))
    assert kept(offer(list(range(3, 16)), [1], [0])).rounds == (
        choice_of(scenario, 0, {*range(16)} - {2}, {1: 1, 0: 2}),
    )


def test_a_show_of_hands_blames_the_tactics_where_they_make_the_choices_too_many(open_page):
    scenario = with_tactics(outlets(2, 12, is_any=False), [INVEST, GAME])
    app = open_page("lessons", LessonsView(view="hands"), s=links.to_token(scenario))
    assert texts(app)[0].value.startswith("Making each page in several ways gives a role 37 choices")
