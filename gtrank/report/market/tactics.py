"""Who uses which tactic, what readers gain or lose by it, and what the effort buys.

A `sample` is one equilibrium, or rounds of simulated learning, which are averaged.
"""

from collections.abc import Collection

from gtrank.analysis.market.outcome import NOTICEABLE, Outcome
from gtrank.analysis.market.solution import Solution
from gtrank.analysis.market.tactics import played, use
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import listed
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import GAIN
from gtrank.report.drawing.chart import Bar, BarRows, Chart, Span, leading, plain_bar
from gtrank.report.drawing.colours import GREY, colour
from gtrank.report.drawing.names import publisher_labels
from gtrank.report.drawing.words import capital, difference, number, payoff, payoff_unit, percent, round_scale, whole
from gtrank.report.market import choices, market_text

Sample = tuple[Outcome, ...]
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def story(solution: Solution, sample: Sample, without: Solution) -> str:
    """Who does what, and how readers fare against the same rules `without` tactics."""
    scenario, outcome = solution.scenario, sample[0]
    welfare = sum(each.welfare for each in sample) / len(sample)
    change = difference(without.worst.welfare, welfare) if without.worst else 0
    if solution.basis != "pure":
        opening = "Publishers never settle" if solution.pure.complete else "No stable outcome was found"
        how = "In a mixed equilibrium" if solution.worst else "In simulated learning"
        return f"{opening}. {how} {_habits(scenario, sample)}, and {_fate(welfare, without, 'averages')}"
    where = market_text.which_outcome(solution, outcome)
    if not (deeds := _deeds(scenario, outcome, opens=not where)) and abs(change) < NOTICEABLE:
        return f"No publisher finds a tactic worth using. {market_text.story(solution, outcome)}"
    nobody = "no publisher uses a tactic" if where else "No publisher uses a tactic"
    return f"{where}{f'{deeds}, and' if deeds else f'{nobody}, yet'} {_fate(welfare, without, 'is')}"


def _deeds(scenario: Scenario, outcome: Outcome, opens: bool) -> str:
    """ "Ada and Ben invest", or "three publishers invest and one games the ranker"."""
    names, deeds = publisher_labels(scenario), list[str]()
    users = {tactic: [i for i, uses in enumerate(each) if uses] for tactic, each in use(scenario, outcome).items()}
    users = {tactic: members for tactic, members in users.items() if members}
    for tactic, members in users.items():
        count, verb = len(members), choices.verb(tactic)
        who = _NUMBERS[count] if count < len(_NUMBERS) else str(count)
        if len(users) == 1 and count <= 2:
            who = listed(names[i] for i in members)
        elif not deeds:
            who = f"{'all ' if count == len(names) > 2 else ''}{who} {'publisher' if count == 1 else 'publishers'}"
            who = capital(who) if opens else who
        deeds.append(f"{who} {verb.present if count == 1 else verb.plain}")
    return listed(deeds)


def _pages(scenario: Scenario) -> str:
    return {"single": "pages", "catalogue": "items"}.get(scenario.kind, "topics")


def _habits(scenario: Scenario, sample: Sample) -> str:
    """ "they invest on 41% of their pages and game the ranker on 25%"."""
    shares = [(tactic, share) for tactic, share in played(scenario, sample).overall.items() if share > GAIN]
    habits = [f"{choices.verb(tactic).plain} on {whole(share)}" for tactic, share in shares]
    return f"they {listed([f'{habits[0]} of their {_pages(scenario)}', *habits[1:]]) if habits else 'use no tactic'}"


def _fate(welfare: float, without: Solution, verb: str) -> str:
    if (before := without.worst) is None:
        return f"readers' satisfaction {verb} {percent(welfare)}."
    change, known = difference(before.welfare, welfare), without.leading
    fate = f"{'gain' if change > 0 else 'lose'} {payoff(abs(change))} in 100" if change else "neither gain nor lose"
    worst = " at worst" if (known.best_welfare or 0) - before.welfare >= NOTICEABLE else ""
    which = worst if known.extremes_exact else " in the worst outcome found"
    return (
        f"readers {fate}: satisfaction {verb} {percent(welfare)}, against {percent(before.welfare)}{which} under the "
        "same rules with no tactics."
    )


def use_bars(solution: Solution, sample: Sample, found: Collection[int] = ()) -> Chart:
    """How often each tactic is played: by all, and then by each publisher that plays any."""
    scenario = solution.scenario
    play, names = played(scenario, sample), publisher_labels(scenario)
    only = "" if scenario.tactics[1:] else f"publishers {choices.verb(scenario.tactics[0].name).plain}"

    def bars(shares: dict[str, float], hue: str) -> list[Bar]:
        told = {tactic: whole(share) + ("" if only else f" {isolated(tactic)}") for tactic, share in shares.items()}
        return [plain_bar(0, share, hue, told[tactic]) for tactic, share in shares.items()]

    each = [{tactic: share for tactic, share in own.items() if share > GAIN} for own in play.by_publisher]
    users = [i for i, own in enumerate(each) if own]
    wanted = [row for row, i in enumerate(users) if i in found]
    rows = [(names[i], bars(each[i], colour(i))) for i in users]
    rows, shown = leading(rows, [sample[-1].exposure[i] for i in users], wanted)
    where = {"pure": "", "mixed": ", in a mixed equilibrium", "none": ", in simulated learning"}[solution.basis]
    scale = f"Share of the {_pages(scenario)} on offer, from 0 to {whole(1)}. The rest are made as usual."
    columns = {"Publisher": ["All publishers", *scenario.publisher_names]} | {
        f"Share with {tactic}": [share, *(own[tactic] for own in play.by_publisher)]
        for tactic, share in play.overall.items()
    }
    figure = BarRows([("All publishers", bars(play.overall, GREY)), *rows], 0, 1, scale, shown + 1)
    return Chart(f"How often {only or 'each tactic is played'}{where}", figure, columns)


def effort_bars(scenario: Scenario, sample: Sample, found: Collection[int] = ()) -> Chart | None:
    """None when nobody spends anything."""
    (useful, wasted), names = played(scenario, sample).effort, publisher_labels(scenario)
    spent = [sum(pair) for pair in zip(useful, wasted, strict=True)]
    if not (payers := [i for i, amount in enumerate(spent) if amount > GAIN]):
        return None

    def bar(i: int) -> Bar:
        spans = [Span(0, useful[i], colour(i)), Span(useful[i], spent[i], colour(i), hollow=True)]
        return Bar(spans, f"{payoff(useful[i])} of {payoff(spent[i])}")

    wanted = [row for row, i in enumerate(payers) if i in found]
    rows, shown = leading([(names[i], [bar(i)]) for i in payers], [spent[i] for i in payers], wanted)
    share, top = sum(useful) / sum(spent), round_scale(max(*spent, 0.01))[0]
    part = "None" if share <= GAIN else "All" if share >= 1 - GAIN else capital(whole(share))
    scale = (
        f"Spending, as {payoff_unit(scenario.reward)}, from 0 to {number(100 * top)}. Solid: effort that reaches "
        "readers. Hatched: effort that does not."
    )
    columns = {"Publisher": scenario.publisher_names, "Reaches readers": useful, "Does not reach readers": wasted}
    return Chart(f"{part} of what publishers spend reaches readers", BarRows(rows, 0, top, scale, shown), columns)
