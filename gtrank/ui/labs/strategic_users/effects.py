"""Steering a feed, and its three effects: it can help, it makes logs mislead, and a richer model can then lose."""

import streamlit as st

from gtrank.labs.strategic_users import replay_log, respond, settle, simulate
from gtrank.labs.strategic_users.report import charts, sentences
from gtrank.ui import show, widgets, work
from gtrank.ui.labs.strategic_users import parts
from gtrank.ui.labs.strategic_users.parts import Page, basis, payoff


def steer(page: Page) -> None:
    settings, platform, models = page.settings, page.settings.platform, list(page.settings.models)
    outcome, response = settle(platform, settings.likes, settings.clicks), respond(platform, settings.likes)
    with page.controls:
        parts.pick_items(page, "clicks", "She clicks", "clicks")
        with st.container(horizontal=True, gap="xsmall"):
            for key, label, play in (("naive", "Naive", response.naive), ("best", "Strategic", response.strategic)):
                widgets.button(f"{label} clicks", f"play_{key}", page.form.update, {"clicks": play.clicks})
    parts.game(page)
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
    parts.game(page)
    response = respond(page.settings.platform, page.settings.likes)
    naive, strategic = response.naive.click_rate, response.strategic.click_rate
    figures = [
        *parts.naive_and_strategic(page, response),
        payoff(page, "Platform's clicks, naive", "click_rate", naive),
        payoff(page, "Platform's clicks, strategic", "click_rate", strategic, naive, "naive"),
    ]
    chart = charts.feeds(response, page.settings.platform)
    page.present(sentences.gaming(response), figures, basis(response.exact), feeds=chart)


def logs(page: Page) -> None:
    with page.controls:
        parts.pick_items(page, "demoted", "The new rule demotes", "demotion")
        page.form.slider("demoted_weight", "Weight of a demoted item", 0.01, term="demotion")
    parts.game(page)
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
        parts.mixed_rates(page)
    parts.game(page)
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
