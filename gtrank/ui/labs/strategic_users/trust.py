"""The trust test and the two remedies."""

from gtrank.labs.strategic_users import remedies, respond
from gtrank.labs.strategic_users.limit import Outcome
from gtrank.labs.strategic_users.report import charts, sentences
from gtrank.labs.strategic_users.settings import ASKING_ORDERS, FIXED_FEEDS, ITEMS
from gtrank.ui import show, work
from gtrank.ui.labs.strategic_users import parts
from gtrank.ui.labs.strategic_users.parts import Page, basis, payoff


def trust(page: Page) -> None:
    with page.controls:
        parts.true_model(page)
    parts.game(page)
    response = respond(page.settings.platform, page.settings.likes)
    figures = [_verdict(page, response.trusts), *parts.naive_and_strategic(page, response)]
    page.present(sentences.trust(response), figures, basis(response.exact), options=charts.options(response))
    page.results.caption("Each mark is one set of clicks, at its worst case.")


def ask(page: Page) -> None:
    with page.controls:
        page.form.slider("questions", "Items the platform asks about", 1, term="feedback")
        orders = {key: ", ".join(ITEMS[item] for item in items[:3]) + ", …" for key, items in ASKING_ORDERS.items()}
        page.form.choice("asking_order", "Order of the questions", orders, "radio")
    parts.game(page)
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
    parts.game(page)
    menu = remedies.offer(settings.platform, settings.likes, {FIXED_FEEDS[feed]: feed for feed in settings.offered})
    figures = [_verdict(page, menu.trusts), *_payoffs(page, menu, menu.learning.strategic, "no choice")]
    page.present(sentences.choosing(menu), figures, basis(menu.learning.exact), algorithms=charts.algorithms(menu))


def _verdict(page: Page, trusts: bool) -> show.Figure:
    return page.figure("Can she trust it?", "Yes" if trusts else "No", "trust")


def _payoffs(page: Page, new: Outcome | remedies.Menu, old: Outcome, baseline: str) -> list[show.Figure]:
    return [
        payoff(page, "Her welfare", "welfare", new.welfare, old.welfare, baseline),
        payoff(page, "The platform's clicks", "click_rate", new.click_rate, old.click_rate, baseline),
    ]
