import re

import pytest

from gtrank.labs.dialogue.settings import DialogueSettings as Settings
from tests.parts import drawings, key_figures, texts, titles

LARGEST = {"senses": 4, "accuracy": 0.6, "question_cost": 0.05, "car_share": 0.25}


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (Settings(), "60% sure that you mean the car, and asks"),
        (Settings(**LARGEST), "the guitar and the console equally likely"),
        (
            Settings(engine="likeliest", replies=(-1,)),
            "After your skip the engine is 53% sure that you mean the animal",
        ),
        (Settings(replies=(0, -1, -1, -1, -1)), "took your answer as certain"),
        (Settings(engine="prp", screen=4, replies=(-1, -1)), "skipped every result"),
        (Settings(car_share=0.5, question_cost=1.5), "Asking is no cheaper"),
        (Settings(view="tree"), "ask before it shows anything"),
        (Settings(view="tree", car_share=0.75), "show one screen of results, and ask"),
        (Settings(view="tree", car_share=0.8), "never ask"),
        (Settings(view="tree", **LARGEST), "ask before it shows anything"),
        (Settings(view="map", car_share=0.5), "less than about 1.50 screens"),
        (Settings(view="map", accuracy=0.5), "never pays"),
        (Settings(view="compare"), "(PRP) costs 0.38 more, and acting on the likeliest sense alone costs 0.40 more"),
        (Settings(view="compare", car_share=0.5, accuracy=0.5), "costs the same"),
        (Settings(view="reading"), "surplus of 3.96, against 2.63"),
        (Settings(view="reading", rewards=(0, 0, 0), reading_costs=(1, 1, 1)), "no order beats"),
    ],
)
def test_the_sentence_fits_the_settings(open_page, settings, words):
    app = open_page("dialogue", settings)
    assert not app.error
    assert words in texts(app)[0].value


def test_a_search_can_be_played_and_undone(open_page):
    app = open_page("dialogue")
    for key in ("reply_0_1", "reply_1_skip", "reply_2_0"):
        app.button(key=key).click().run()
    assert texts(app)[0].value == "You found “Jaguar or leopard?” in 3 moves, at a cost of 3.00."
    assert texts(app.button(key="take_back").click().run())[0].value.startswith("After your skip")
    assert texts(app.button(key="restart").click().run())[0].value.startswith("You search")


def test_moving_a_slider_starts_the_search_again(open_page):
    app = open_page("dialogue", Settings(replies=(1,)))
    assert texts(app.slider(key="car_share").set_value(0.9).run())[0].value.startswith("You search")


def headings(app):
    return " ".join(part.value for part in titles(app)).replace("\\", "")


def test_a_finished_search_shows_its_final_figures(open_page):
    app = open_page("dialogue", Settings(engine="prp", replies=(-1, -1, 0)))
    assert [(part.label, part.value) for part in key_figures(app)] == [
        ("Your search cost", "3.00"),
        ("An average search costs", "3.38"),
    ]
    assert "belief in the animal has gone from 40% to 100%" in headings(app)
    assert "You wanted Animal 1" in headings(app)
    bars = re.findall(r'gt-label">([^<]*)<.*?gt-value">([^,]*),', drawings(app)[1], re.DOTALL)
    assert (bars[0][0], [chance for _, chance in bars]) == ("Animal 1", ["100%", *["0%"] * 5])


def test_a_search_that_runs_out_shows_no_chances(open_page):
    app = open_page("dialogue", Settings(replies=(0, -1, -1, -1, -1)))
    assert "No result has any chance left" in headings(app)
    assert "no sense of “jaguar” fits" in headings(app)


def test_a_reply_to_a_card_that_has_been_replaced_is_ignored(open_page):
    app = open_page("dialogue")
    app.session_state["_settings_dialogue"] = Settings(car_share=0.9)
    assert texts(app.button(key="reply_0_0").click().run())[0].value.startswith("You search")


@pytest.mark.parametrize(("senses", "share", "worth"), [(2, 0.5, 1.5), (3, 1 / 3, 3), (4, 0.25, 4.5)])
def test_the_slider_reaches_past_the_most_that_a_question_is_worth(open_page, senses, share, worth):
    app = open_page("dialogue", Settings(view="map", senses=senses, car_share=share))
    assert f"less than about {worth:.2f} screens" in texts(app)[0].value
    slider = app.slider(key="question_cost")
    assert texts(slider.set_value(slider.max).run())[0].value.endswith("never ask.")
