"""Publishers who err, told and drawn along the noise."""

from collections.abc import Collection, Sequence

from gtrank.analysis.market.mistakes import DICE, NOISES, Branch
from gtrank.analysis.market.solution import Solution
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import listed
from gtrank.content.glossary import tip
from gtrank.model.documents import choice_names
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.chart import Chart, leading
from gtrank.report.drawing.colours import BLUE, GREEN, GREY, ORANGE, colour
from gtrank.report.drawing.plot import DASHES, Axis, Layer, Line, Mark, Plot, Rule
from gtrank.report.drawing.words import difference, number, payoff, payoff_unit, percent, points, setting, signed
from gtrank.report.market import chances, choices
from gtrank.report.market.curves import share_axis
from gtrank.report.market.measures import PLAIN
from gtrank.report.parts import Basis, Caption, Figure
from gtrank.solvers.result import MixedEquilibrium


def noise_label(scenario: Scenario) -> str:
    return f"Noise, from dice to no mistakes ({payoff_unit(scenario.reward)})"


def in_100(noise: float) -> str:
    return number(100 * noise)


def meaning(noise: float) -> Caption:
    return Caption(f"A choice that pays {in_100(noise)} more in 100 than another is made 2.7 times as often.")


def what_to_reduce(scenario: Scenario) -> str:
    if scenario.is_wide:
        return "let a page cover fewer topics"
    parts = {"publishers": True, "tactics": scenario.tactics, "choices of page": scenario.kind != "single"}
    return "remove some " + listed((name for name, applies in parts.items() if applies), last="or")


def out_of_reach(scenario: Scenario) -> str:
    return f"This market is too large to work out with mistakes; {what_to_reduce(scenario)}."


def not_reached(scenario: Scenario, noise: float, branch: Branch) -> str:
    if not (reached := branch.keys() - {DICE}):
        return out_of_reach(scenario)
    return (
        f"The search stopped at a noise of {in_100(min(reached))}, short of {in_100(noise)}; "
        f"choose more noise, or {what_to_reduce(scenario)}."
    )


def without_mistakes(solution: Solution) -> dict[str, float]:
    """By name, the worst equilibrium known, and the best if it reads differently."""
    found = solution.leading
    if found.worst_welfare is None:
        return {}
    kind = "stable outcome" if solution.basis == "pure" else "mixed equilibrium"
    kind += "" if found.extremes_exact else " found"
    if found.best_welfare is None or not difference(found.worst_welfare, found.best_welfare):
        return {kind: found.worst_welfare}
    return {f"worst {kind}": found.worst_welfare, f"best {kind}": found.best_welfare}


def sentence(solution: Solution, noise: float, point: MixedEquilibrium) -> str:
    scenario, against = solution.scenario, ""
    for name, welfare in list(without_mistakes(solution).items())[:1]:
        change = difference(welfare, point.welfare)
        size = f"{payoff(abs(change))} in 100 {'more' if change > 0 else 'less'} than" if change else "the same as"
        against = f", which is {size} in the {name} without mistakes"
    return (
        f"At a noise of {in_100(noise)} {payoff_unit(scenario.reward)}, {chances.habit(scenario, point)}, "
        f"and readers' satisfaction is {percent(point.welfare)}{against}."
    )


def figures(solution: Solution, noise: float, branch: Branch, prp: Branch) -> list[Figure]:
    point, ends = branch[noise], without_mistakes(solution)
    gain = difference(prp[noise].welfare, point.welfare) if noise in prp else None
    change = None if gain is None else f"{signed(gain)} from best result first"
    stable = f"Readers' satisfaction in the {' and the '.join(ends) or 'equilibria, of which none was found'}."
    dice = "Readers' satisfaction if every choice is as likely as any other."
    lost = f"The most that a publisher would gain by never erring, as {payoff_unit(solution.scenario.reward)}."
    return [
        Figure(PLAIN["welfare"], percent(point.welfare), tip("welfare"), change, leads=True),
        Figure("Choosing by dice", percent(branch[DICE].welfare), dice),
        Figure("Without mistakes", " to ".join(map(percent, ends.values())) or "unknown", stable),
        Figure("Most that a publisher loses", f"{payoff(point.regret)} in 100", lost),
    ]


def basis(solution: Solution, has_prp: bool) -> Basis:
    note = "Averages over publishers' chances, with no random draws, in the equilibrium reached as the noise falls."
    note += " The change is from best result first at the same noise." if has_prp else ""
    if without_mistakes(solution) and not solution.leading.extremes_exact:
        note += " Without mistakes, worse and better equilibria than those found may exist."
    return Basis("exact", note)


def _noises(branch: Branch) -> list[float]:
    return [noise for noise in NOISES if noise in branch]


def _plot(scenario: Scenario, layers: Sequence[Layer], noise: float, up: str) -> Plot:
    title = f"Noise, as {payoff_unit(scenario.reward)}: from dice to no mistakes"
    across = Axis(title, 110 * NOISES[0], 90 * NOISES[-1], log=True)
    return Plot([Rule(x=100 * noise, dash="dot", width=1), *layers], across, share_axis(up))


def _gain(change: float) -> str:
    return f"{'gains' if change > 0 else 'loses'} {points(change)}" if change else "changes nothing"


def _finding(scenario: Scenario, noise: float, branch: Branch, prp: Branch) -> str:
    least = min(branch)
    if noise in branch and {noise, least} <= prp.keys():
        changes = [(difference(prp[at].welfare, branch[at].welfare), at) for at in dict.fromkeys((noise, least))]
        told = ", and ".join(f"{_gain(change)} at a noise of {in_100(at)}" for change, at in changes)
        return f"Against best result first, {setting(scenario.ranker)} {told}"
    first, last = branch[DICE].welfare, branch[least].welfare
    title = f"Satisfaction goes from {percent(first)} by dice to {percent(last)} at a noise of {in_100(least)}"
    peak = max(_noises(branch), key=lambda at: round(branch[at].welfare, 6))
    if difference(max(first, last), branch[peak].welfare) > 0:
        title += f", and is highest at {in_100(peak)} ({percent(branch[peak].welfare)})"
    return title


def satisfaction(solution: Solution, noise: float, branch: Branch, prp: Branch) -> Chart:
    """Beside the equilibria without mistakes, and beside best result first where that is another ranker."""
    noises = _noises(branch)
    x, welfare = [100 * at for at in noises], [branch[at].welfare for at in noises]
    layers, columns = list[Layer](), dict[str, Sequence[object]](Noise=noises, Welfare=welfare)
    for (name, level), hue, dash in zip(without_mistakes(solution).items(), (GREY, GREEN), DASHES[2:], strict=False):
        layers.append(Line(name.capitalize(), x, [level] * len(x), hue, dash, 2))
        columns[f"Welfare, {name}"] = [level] * len(x)
    if prp:
        columns["Welfare, best result first"] = under = [prp[at].welfare if at in prp else None for at in noises]
        layers.append(Line("Best result first, with mistakes", x, under, ORANGE, "dash"))
    layers.append(Line("With mistakes", x, welfare, BLUE))
    layers += [Mark("Now", [100 * noise], [branch[noise].welfare])] if noise in branch else []
    columns["Regret"] = [branch[at].regret for at in noises]
    scenario = solution.scenario
    return Chart(_finding(scenario, noise, branch, prp), _plot(scenario, layers, noise, PLAIN["welfare"]), columns)


def final_choices(scenario: Scenario, noise: float, branch: Branch, found: Collection[int] = ()) -> Chart:
    """For each publisher, the chance of the choice that it makes most at the least noise."""
    noises, names, lines = _noises(branch), scenario.publisher_names, []
    end, columns = branch[noises[-1]], dict[str, Sequence[object]](Noise=noises)
    for i, choice in enumerate(map(chances.likeliest, end.strategies)):
        columns[f"{names[i]}: {choice_names(scenario)[i][choice]}"] = y = [
            branch[at].strategies[i][choice] for at in noises
        ]
        name = f"{isolated(names[i])}: {choices.page(scenario, i, choice)}"
        lines.append(Line(name, [100 * at for at in noises], y, colour(i), DASHES[i % len(DASHES)], 2))
    drawn, shown = leading(lines, end.payoff, found)
    title = "How each publisher comes to its likeliest choice as mistakes fade"
    title += f" ({shown} are drawn; the CSV has all)" if shown < len(lines) else ""
    return Chart(title, _plot(scenario, drawn[:shown], noise, "Chance"), columns)
