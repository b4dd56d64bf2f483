"""The views of the lab on strategic users, and the controls and figures that they share."""

import streamlit as st

from gtrank.labs.strategic_users import remedies, replay_log, respond, settle, simulate
from gtrank.labs.strategic_users.limit import Outcome, Response
from gtrank.labs.strategic_users.report import charts, sentences
from gtrank.labs.strategic_users.settings import ASKING_ORDERS, FIXED_FEEDS, ITEMS, StrategicUsersSettings
from gtrank.report.parts import Figure, Kind
from gtrank.ui import lab, show, widgets, work

Page = lab.Page[StrategicUsersSettings]


def pick_items(page: Page, field: str, label: str, term: str) -> None:
    page.form.pills(field, label, dict(enumerate(ITEMS)), term=term)


def mixed_rates(page: Page) -> None:
    for genre in ("music", "sport"):
        label = f"“Mixed taste” clicks on {genre}"
        page.form.slider(f"mixed_{genre}", label, 0.05, format="percent", term="mixed_model")


def true_model(page: Page) -> None:
    page.form.toggle("true_model", "Add the model “Her true taste”", term="true_model")


def game(page: Page) -> None:
    """What she likes, and in a fold the platform's settings, but for those that the view has as its main control."""
    form, settings = page.form, page.settings
    with page.controls:
        pick_items(page, "likes", "She likes", "likes")
    with page.controls, show.extras("The platform", "platform"):
        form.slider("randomness", "Randomness in the feed", 0.01, format="%.2f", term="randomness")
        form.slider("fan_rate", "Click chance of a fan", 0.01, format="percent", term="models")
        if settings.view != "richer":
            form.toggle("mixed_model", "Add the model “Mixed taste”", term="mixed_model")
            if settings.mixed_model:
                mixed_rates(page)
        if settings.view != "trust":
            true_model(page)


def payoff(page: Page, label: str, term: str, value: float, baseline: float = 0, name: str = "") -> Figure:
    """A key figure per 100 items, with its change against a baseline that has a name."""
    return page.figure(label, 100 * value, term, (100 * baseline, name) if name else None)


def naive_and_strategic(page: Page, response: Response) -> list[Figure]:
    naive, strategic = response.naive.welfare, response.strategic.welfare
    return [
        payoff(page, "Her welfare, naive", "naive", naive),
        payoff(page, "Her welfare, strategic", "strategic", strategic, naive, "naive"),
    ]


def basis(exact: bool) -> dict[Kind, str]:
    note = "Long-run figures, per 100 items shown."
    return {"exact": note} if exact else {"bound": f"{note} Where several models survive, the worst counts."}


def steer(page: Page) -> None:
    settings, platform, models = page.settings, page.settings.platform, list(page.settings.models)
    outcome, response = settle(platform, settings.likes, settings.clicks), respond(platform, settings.likes)
    with page.controls:
        pick_items(page, "clicks", "She clicks", "clicks")
        with st.container(horizontal=True, gap="xsmall"):
            for key, label, play in (("naive", "Naive", response.naive), ("best", "Strategic", response.strategic)):
                widgets.button(f"{label} clicks", f"play_{key}", page.form.update, {"clicks": play.clicks})
    game(page)
    with page.controls, show.extras("The simulation", "simulation"):
        page.form.slider("rounds", "Rounds", 50, term="round")
        page.form.seed()
    inputs = platform, settings.clicks, settings.rounds
    run = work.result("Playing the rounds", (inputs, settings.seed), lambda _: simulate(*inputs, seed=settings.seed))
    figures = [
        payoff(page, "Her welfare", "welfare", outcome.welfare, response.naive.welfare, "naive"),
        payoff(page, "The platform's clicks", "click_rate", outcome.click_rate, response.naive.click_rate, "naive"),
        payoff(page, "The best she can do", "strategic", response.strategic.welfare),
    ]
    bases = basis(outcome.exact and response.exact)
    bases["simulated"] = sentences.simulated(run)
    belief, feed = charts.belief(run, models), charts.feed(run, settings.likes)
    page.present(sentences.steering(outcome, response, models), figures, bases, belief=belief, feed=feed)


def gaming(page: Page) -> None:
    game(page)
    response = respond(page.settings.platform, page.settings.likes)
    naive, strategic = response.naive.click_rate, response.strategic.click_rate
    figures = [
        *naive_and_strategic(page, response),
        payoff(page, "Platform's clicks, naive", "click_rate", naive),
        payoff(page, "Platform's clicks, strategic", "click_rate", strategic, naive, "naive"),
    ]
    chart = charts.feeds(response, page.settings.platform)
    page.present(sentences.gaming(response), figures, basis(response.exact), feeds=chart)


def logs(page: Page) -> None:
    with page.controls:
        pick_items(page, "demoted", "The new rule demotes", "demotion")
        page.form.slider("demoted_weight", "Weight of a demoted item", 0.01, term="demotion")
    game(page)
    replay = replay_log(page.settings.platform, page.settings.likes, page.settings.new_weights)
    forecast, predicted = replay.strategic, replay.strategic.predicted.click_rate
    figures = [
        payoff(page, "Strategic clicks, old rule", "click_rate", forecast.logged.click_rate),
        payoff(page, "New rule, forecast", "replay", predicted),
        payoff(page, "New rule, actual", "click_rate", forecast.actual.click_rate, predicted, "the forecast"),
    ]
    bases = basis(forecast.exact and replay.naive.exact)
    page.present(sentences.logs(replay), figures, bases, forecasts=charts.forecasts(replay))


def richer(page: Page) -> None:
    with page.controls:
        mixed_rates(page)
    game(page)
    families = (page.settings.model_copy(update={"mixed_model": added}).platform for added in (False, True))
    before, after = (respond(platform, page.settings.likes) for platform in families)
    old, new = before.strategic, after.strategic
    figures = [
        payoff(page, "Clicks from a naive user", "naive", after.naive.click_rate, before.naive.click_rate, "before"),
        payoff(page, "Clicks from a strategic user", "strategic", new.click_rate, old.click_rate, "before"),
        payoff(page, "Her welfare, strategic", "welfare", new.welfare, old.welfare, "before"),
    ]
    bases = basis(before.exact and after.exact)
    page.present(sentences.richer(before, after), figures, bases, families=charts.families(before, after))


def trust(page: Page) -> None:
    with page.controls:
        true_model(page)
    game(page)
    response = respond(page.settings.platform, page.settings.likes)
    figures = [_verdict(page, response.trusts), *naive_and_strategic(page, response)]
    page.present(sentences.trust(response), figures, basis(response.exact), options=charts.options(response))
    page.results.caption("Each mark is one set of clicks, at its worst case.")


def ask(page: Page) -> None:
    with page.controls:
        page.form.slider("questions", "Items the platform asks about", 1, term="feedback")
        orders = {key: ", ".join(ITEMS[item] for item in items[:3]) + ", …" for key, items in ASKING_ORDERS.items()}
        page.form.choice("asking_order", "Order of the questions", orders, "radio")
    game(page)
    order, asked = ASKING_ORDERS[page.settings.asking_order], page.settings.questions
    inputs = page.settings.platform, page.settings.likes, order
    responses = work.result("Asking her", inputs, lambda _: remedies.survey(*inputs))
    before, after = responses[0], responses[asked]
    figures = [_verdict(page, after.trusts), *_payoffs(page, after.strategic, before.strategic, "not asking")]
    bases = basis(before.exact and after.exact)
    if not all(response.exact for response in responses):
        bases["bound"] = f"{bases.get('bound', '')} A vertical line runs from the worst surviving model to the best."
    chart = charts.questions(responses, asked)
    page.present(sentences.asking(before, after, order[:asked]), figures, bases, survey=chart)


def choose(page: Page) -> None:
    settings = page.settings
    with page.controls:
        page.form.pills("offered", "Fixed feeds on offer", dict(enumerate(FIXED_FEEDS)), term="choice")
    game(page)
    menu = remedies.offer(settings.platform, settings.likes, {FIXED_FEEDS[feed]: feed for feed in settings.offered})
    figures = [_verdict(page, menu.trusts), *_payoffs(page, menu, menu.learning.strategic, "no choice")]
    page.present(sentences.choosing(menu), figures, basis(menu.learning.exact), algorithms=charts.algorithms(menu))


def _verdict(page: Page, trusts: bool) -> Figure:
    return page.figure("Can she trust it?", "Yes" if trusts else "No", "trust")


def _payoffs(page: Page, new: Outcome | remedies.Menu, old: Outcome, baseline: str) -> list[Figure]:
    return [
        payoff(page, "Her welfare", "welfare", new.welfare, old.welfare, baseline),
        payoff(page, "The platform's clicks", "click_rate", new.click_rate, old.click_rate, baseline),
    ]
