"""Results in words. Payoffs are given per 100 items shown."""

from collections.abc import Iterable, Sequence

from gtrank.basics.wording import listed
from gtrank.labs.strategic_users.effects import Forecast, Replay
from gtrank.labs.strategic_users.limit import TOLERANCE, Outcome, Response
from gtrank.labs.strategic_users.remedies import Menu
from gtrank.labs.strategic_users.settings import ITEMS
from gtrank.labs.strategic_users.simulation import Simulation
from gtrank.report.drawing.words import amount, amount_difference


def per_hundred(payoff: float) -> str:
    return amount(100 * payoff)


def items(numbers: Iterable[int]) -> str:
    return listed(ITEMS[item] for item in sorted(numbers)) or "nothing"


def steering(outcome: Outcome, response: Response, models: Sequence[str]) -> str:
    names = [f"“{models[model]}”" for model in outcome.survivors]
    belief = f"settles on {names[0]}" if len(names) == 1 else f"narrows her down to {' or '.join(names)}"
    welfare = f"{'' if outcome.exact else 'at least '}{per_hundred(outcome.welfare)} per 100 items shown"
    best, naive = response.strategic, response.naive
    if outcome.welfare >= best.welfare - TOLERANCE:
        verdict = "No set of clicks guarantees more"
        if not response.trusts:
            verdict += f"; clicking what she likes {_gives(naive)}"
    else:
        verdict = f"Clicking {'what she likes' if response.trusts else items(best.clicks)} {_gives(best)}"
    return f"When she clicks {items(outcome.clicks)}, the platform {belief} and her welfare is {welfare}. {verdict}."


def simulated(run: Simulation) -> str:
    return (
        f"The charts are means of {run.runs} runs with seed {run.seed}; the belief has 95% bands. In the last round "
        f"the platform expects {per_hundred(run.click_rate[-1])} ± {per_hundred(run.click_rate_margin[-1])} clicks "
        "per 100 items. Music is drawn below sport in the feed."
    )


def gaming(response: Response) -> str:
    naive, strategic = response.naive, response.strategic
    if response.trusts:
        return (
            "Not here: her best strategy is to click what she likes, so the platform gets "
            f"{per_hundred(naive.click_rate)} clicks per 100 items either way.{_worst_cases(response.exact)}"
        )
    return (
        f"Yes. She does best to {_deception(response)}. Her welfare {_moves(naive.welfare, strategic.welfare)} per "
        f"100 items, and the platform's click count {_moves(naive.click_rate, strategic.click_rate)}."
        f"{_worst_cases(response.exact)}"
    )


def logs(replay: Replay) -> str:
    strategic, naive = replay.strategic, replay.naive
    predicted, actual = per_hundred(strategic.predicted.click_rate), per_hundred(strategic.actual.click_rate)
    if predicted == actual:
        outcome = "and that is what it gets"
    elif strategic.actual.clicks != strategic.logged.clicks:
        outcome = f"but she switches to clicking {items(strategic.actual.clicks)}, and it gets {actual}"
    else:
        outcome = f"but the new feed changes what the platform believes, and it gets {actual}"
    return (
        f"From a strategic user's log the platform expects {predicted} clicks per 100 items under the new rule, "
        f"{outcome}. For a naive user the forecast is {miss(naive)}.{_worst_cases(strategic.exact and naive.exact)}"
    )


def miss(forecast: Forecast) -> str:
    error = amount_difference(100 * forecast.actual.click_rate, 100 * forecast.predicted.click_rate)
    return f"{amount(abs(error))} too {'high' if error > 0 else 'low'}" if error else "right"


def richer(before: Response, after: Response) -> str:
    old, new = before.strategic.click_rate, after.strategic.click_rate
    verdict = "Yes" if new < old - TOLERANCE else "Not with a strategic user here"
    return (
        f"{verdict}. When the platform adds the model “Mixed taste”, its click count per 100 items "
        f"{_moves(old, new)} with a strategic user. With a naive user it "
        f"{_moves(before.naive.click_rate, after.naive.click_rate)}.{_worst_cases(before.exact and after.exact)}"
    )


def better_than_naive(response: Response) -> int:
    return sum(option.welfare > response.naive.welfare + TOLERANCE for option in response.options)


def trust(response: Response) -> str:
    count, tried = better_than_naive(response), len(response.options)
    if response.trusts:
        return (
            f"She can. None of the {tried} sets of clicks guarantees more than clicking what she likes: "
            f"a welfare of {per_hundred(response.naive.welfare)} per 100 items.{_worst_cases(response.exact)}"
        )
    return (
        f"She cannot: {count} of the {tried} sets of clicks {'beats' if count == 1 else 'beat'} clicking what she "
        f"likes. The best is to {_deception(response)}: her welfare "
        f"{_moves(response.naive.welfare, response.strategic.welfare)} per 100 items.{_worst_cases(response.exact)}"
    )


def asking(before: Response, after: Response, asked: Sequence[int]) -> str:
    conduct = "has no reason to game the feed" if after.trusts else f"does best to {_deception(after, asked)}"
    if not asked:
        return f"With no questions she {conduct}. Move the slider to let the platform ask."
    return (
        f"Once the platform asks about {items(asked)}, she {conduct}. Her welfare "
        f"{_moves(before.strategic.welfare, after.strategic.welfare)} per 100 items."
        f"{_worst_cases(before.exact and after.exact)}"
    )


def choosing(menu: Menu) -> str:
    learning = menu.learning
    if menu.choice:
        return (
            f"She picks “{menu.choice}” and clicks what she likes, since clicks no longer steer her feed. Against her "
            f"best play on the feed that learns, her welfare {_moves(learning.strategic.welfare, menu.welfare)} per "
            f"100 items.{_worst_cases(learning.exact)}"
        )
    reason = (
        "No fixed feed on offer beats the one that learns" if menu.fixed else "Only the feed that learns is offered"
    )
    conduct = "clicks what she likes" if learning.trusts else "still games it"
    return (
        f"{reason}, so she keeps it and {conduct}, for a welfare of {per_hundred(menu.welfare)} per 100 items."
        f"{_worst_cases(learning.exact)}"
    )


def _deception(response: Response, asked: Sequence[int] = ()) -> str:
    """How her best strategy differs from naive play, as a verb phrase."""
    likes, best = set(response.naive.clicks), response.strategic
    denied, claimed = likes.intersection(asked) - set(best.answers), set(best.answers) - likes
    parts = (
        ("skip {}, which she likes", likes - set(best.clicks)),
        ("click {}, which she dislikes", set(best.clicks) - likes),
        ("deny that she likes {}", denied),
        ("claim to like {}", claimed),
    )
    return ", and ".join(phrase.format(items(chosen)) for phrase, chosen in parts if chosen)


def _gives(outcome: Outcome) -> str:
    return f"{'gives' if outcome.exact else 'guarantees'} {per_hundred(outcome.welfare)}"


def _moves(before: float, after: float) -> str:
    if abs(after - before) <= TOLERANCE:
        return f"stays at {per_hundred(after)}"
    verb = "rises" if after > before else "falls"
    if per_hundred(before) == per_hundred(after):
        return f"{verb} by less than 0.01 from {per_hundred(before)}"
    return f"{verb} from {per_hundred(before)} to {per_hundred(after)}"


def _worst_cases(exact: bool) -> str:
    return "" if exact else " These are worst cases: more than one model survives."
