from gtrank.labs.strategic_users import replay_log, respond, settle
from gtrank.labs.strategic_users.remedies import offer
from gtrank.labs.strategic_users.report import sentences
from gtrank.labs.strategic_users.settings import StrategicUsersSettings as Settings


def response_to(**changes):
    settings = Settings(**changes)
    return respond(settings.platform, settings.likes)


def test_gaming_is_named_only_when_it_pays():
    assert "skip Tennis and Cycling, which she likes" in sentences.gaming(response_to())
    assert sentences.gaming(response_to(randomness=1)).startswith("Not here")


def test_clicking_a_disliked_item_is_told_apart_from_skipping():
    response = response_to(likes=(0, 1, 2), mixed_model=True, mixed_music=0.5, mixed_sport=0.5)
    assert "click Metal, which she dislikes" in sentences.gaming(response)


def test_a_richer_family_can_hurt_or_change_nothing():
    assert "falls from 71.25 to 68.12" in sentences.richer(response_to(), response_to(mixed_model=True))
    sentence = sentences.richer(response_to(true_model=True), response_to(true_model=True, mixed_model=True))
    assert sentence.startswith("Not with")
    assert sentence.count("stays at 96.25") == 2


def test_an_unchanged_rule_is_forecast_rightly():
    assert "that is what it gets" in sentences.logs(replay_log(Settings().platform, Settings().likes, [1] * 8))


def test_several_survivors_are_called_worst_cases():
    settings, asked = Settings(), (0, 1, 2, 4, 5)
    assert "worst cases" in sentences.asking(response_to(), respond(settings.platform, settings.likes, asked), asked)


def test_clicking_nothing_and_offering_nothing():
    settings = Settings()
    sentence = sentences.steering(settle(settings.platform, settings.likes, ()), response_to(), list(settings.models))
    assert sentence.startswith("When she clicks nothing, the platform narrows her down to “Music fan” or “Sport fan”")
    assert "still games it" in sentences.choosing(offer(settings.platform, settings.likes, {}))
