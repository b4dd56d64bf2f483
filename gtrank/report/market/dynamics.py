"""Publishers adapting, told and drawn step by step."""

from dataclasses import replace
from itertools import pairwise

from gtrank.analysis.market.change import FEW
from gtrank.analysis.market.outcome import Outcome
from gtrank.analysis.market.play import Run, Step
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, listed
from gtrank.model.documents import is_out, split, tactics_of
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.chart import SHOWN, Chart, Custom, Table
from gtrank.report.drawing.colours import BLUE, GREY, ORANGE, colour
from gtrank.report.drawing.markup import render
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.plot import DASHES, Axis, Layer, Line, Plot, Replay, Shade, categories
from gtrank.report.drawing.words import difference, fixed, payoff, payoffs, percent
from gtrank.report.market import choices
from gtrank.report.market.curves import share_axis
from gtrank.report.market.equilibria import Card
from gtrank.report.market.market_text import rise

RULES = {
    "best_response": "Best move in turn (best response)",
    "fictitious_play": "Best so far (fictitious play)",
    "no_regret": "Trial and error (no-regret)",
}
_MOST_LANES = 16
_LONGEST_DRAWN_CYCLE = 24


def summary(run: Run) -> str:
    moves, welfare = len(run.steps) - 1, percent(run.steps[-1].welfare)
    if run.rule != "best_response":
        end = "in a stable outcome" if run.settled else "with some publisher still wanting to move"
        return (
            f"Over {moves} rounds readers' satisfaction averages {percent(run.mean_welfare)}. Play ends {end}, and no "
            f"publisher would have gained over {payoff(run.regret[-1] + 0.0005, run.scenario.reward)} a round by "
            "sticking to one choice (its regret)."
        )
    if run.cycle_from is not None:
        return f"Publishers go round in a cycle: the same {counted(moves - run.cycle_from, 'move')} repeat for ever."
    if not run.settled:
        return f"After {moves} moves publishers have neither settled nor repeated themselves."
    if not moves:
        return f"The start is already a stable outcome, so nobody moves. Readers' satisfaction is {welfare}."
    return (
        f"Publishers settle after {counted(moves, 'move')}. Readers' satisfaction starts at "
        f"{percent(run.steps[0].welfare)} and ends at {welfare}."
    )


def against_the_bound(run: Run, bound: float) -> str:
    """Which learning the lower bound covers, and why this run may lie under it."""
    scope = (
        f"The lower bound of {percent(bound)} on readers' satisfaction covers every equilibrium, "
        "and the long-run average of trial and error"
    )
    if run.rule == "best_response":
        lowest = min(step.welfare for step in run.steps)
        dip = f", as this path does at {percent(lowest)}" if difference(bound, lowest) < 0 else ""
        return f"{scope}. Until they settle, best moves in turn can lie under the bound{dip}."
    limit = (
        "Picking the best so far can go on missing a better choice, so it is not covered"
        if run.rule == "fictitious_play"
        else f"Single rounds are not covered, and {len(run.steps) - 1} rounds may be too few"
    )
    if difference(bound, run.mean_welfare) >= 0:
        return f"{scope}. {limit}, though this run's average is not under the bound."
    regret, _ = payoffs(run.regret[-1], 0, run.scenario.reward)
    return (
        f"{scope}. {limit}. This run averages under the bound because a publisher would have gained {regret} a "
        "round by sticking to one choice."
    )


def _changed(before: Outcome | Step, after: Outcome | Step) -> list[int]:
    return [i for i, (old, new) in enumerate(zip(before.profile, after.profile, strict=True)) if old != new]


def what_changed(
    scenario: Scenario, before: Outcome | Step, after: Outcome | Step, skip: int = -1, write: Naming = isolated
) -> str:
    """Who does what. On screen, the moves of many are cut short."""
    names, old, new = scenario.publisher_names, before.profile, after.profile
    moves = [
        f"{write(names[i])} {choices.move(scenario, i, old[i], new[i], write)}"
        for i in _changed(before, after)
        if i != skip
    ]
    most = 4 if len(names) > FEW and write is isolated else len(names)
    if not scenario.tactics:
        return listed(moves, most)
    # One publisher's move may itself be a list.
    return "; ".join(moves if len(moves) <= most else [*moves[: most - 1], f"{len(moves) - most + 1} more move"])


def _happenings(run: Run, write: Naming) -> list[str]:
    scenario, told = run.scenario, ["The start"]
    for before, after in pairwise(run.steps):
        if run.rule == "best_response":
            i = _changed(before, after)[0]
            step = choices.move(scenario, i, before.profile[i], after.profile[i], write, origin=True)
            gain = rise(before.payoff[i], after.payoff[i], scenario.reward)
            text = f"{write(scenario.publisher_names[i])} {step}, for a payoff that rises {gain}"
        else:
            text = what_changed(scenario, before, after, write=write) or "Nobody moves"
        told.append(text)
    return told


def account(run: Run, has_potential: bool = False) -> Chart:
    steps, welfare = range(len(run.steps)), [step.welfare for step in run.steps]
    potential = {"Potential": run.potential} if has_potential else {}
    more = ([fixed(value, 3) for value in values] for values in potential.values())
    rows = list(zip(map(str, steps), _happenings(run, isolated), map(percent, welfare), *more, strict=True))
    drawn = Table(["Step", "What happens", "Satisfaction", *potential], rows, SHOWN if len(rows) > FEW else None)
    columns = {"Step": steps, "What happens": _happenings(run, str), "Welfare": welfare, **potential}
    return Chart("Step by step", drawn, columns)


def _every_choice(run: Run) -> dict[str, list[str]]:
    names = run.scenario.publisher_names
    return {f"Choice of {name}": [step.choices[i] for step in run.steps] for i, name in enumerate(names)}


def course(run: Run) -> Chart:
    """The animation; or, where publishers or pages are too many for its lanes, welfare, exit and tactics as lines."""
    scenario, steps = run.scenario, list(range(len(run.steps)))
    if len(scenario.publishers) <= FEW and not (scenario.kind == "any" and choices.has_long_pages(scenario)):
        return animation(run)
    series = {"Welfare": [step.welfare for step in run.steps]}
    out = [
        sum(is_out(scenario, *choice) for choice in enumerate(step.profile)) / len(step.profile) for step in run.steps
    ]
    series |= {"Publishers who stay out": out} if any(out) else {}
    used = [[tactics_of(scenario, *choice).values() for choice in enumerate(step.profile)] for step in run.steps]
    for tactic in scenario.tactics:
        shares = [sum(tactic in each for each in row) / len(row) for row in used]
        series[f"Publishers who {choices.verb(tactic.name, str).plain}"] = shares
    layers: list[Layer] = [
        Line(name, steps, values, colour(k), DASHES[k], symbol=None if steps[1:] else "circle")
        for k, (name, values) in enumerate(series.items())
    ]
    title = f"Readers' satisfaction goes from {percent(run.steps[0].welfare)} to {percent(run.steps[-1].welfare)}"
    drawn = Plot([*_cycle_shade(run), *layers], _step_axis(run), share_axis("Share"))
    return Chart(title, drawn, {"Step": steps, **series, **_every_choice(run)})


def animation(run: Run) -> Chart:
    """One lane a choice and one line a publisher; the marks move along the lines when played."""
    names, steps = run.scenario.publisher_names, list(range(len(run.steps)))
    pages = [[choices.page(run.scenario, *choice, str) for choice in enumerate(step.profile)] for step in run.steps]
    visits = [page for step in pages for page in step]
    lanes = list(dict.fromkeys(visits))
    if crowded := len(lanes) > _MOST_LANES:
        lanes = sorted(lanes, key=visits.count, reverse=True)[: _MOST_LANES - 1]
    if run.scenario.tactics:  # the ways of making one page lie side by side
        made = [split(run.scenario, *choice) for step in run.steps for choice in enumerate(step.profile)]
        lanes.sort(key=dict(zip(visits, made, strict=True)).__getitem__)
    lane_of = {choice: lane for lane, choice in enumerate(lanes)}
    heights = [
        [lane_of.get(step[i], len(lanes)) + 0.6 * ((i + 0.5) / len(names) - 0.5) for step in pages]
        for i in range(len(names))
    ]

    stagger = [(i % 3 - 1) * len(steps) / 45 * (len(names) > 5) for i in range(len(names))]  # so that marks do not hide

    colours = [colour(i) for i in range(len(names))]
    lines = [Line(f"{i + 1} {name}", steps, heights[i], colours[i], width=2) for i, name in enumerate(names)]
    replay = Replay([[step + shift for shift in stagger] for step in steps], list(zip(*heights, strict=True)), colours)
    labels = lanes + (["(others)"] if crowded else [])
    down = replace(categories("", labels, downward=True), grid=True)
    height = 230 + len(labels) * max(48, 9 * len(names)) // (1 + (len(labels) > 8)) + 12 * len(names)
    drawn = Plot([*_cycle_shade(run), *lines, replay], _step_axis(run), down, height)
    columns = {"Step": steps, **_every_choice(run)}
    title = "The shaded moves repeat for ever" if run.cycle_from is not None else "Who offers what, step by step"
    return Chart(title, drawn, columns)


def _cycle_shade(run: Run) -> list[Shade]:
    return [] if run.cycle_from is None else [Shade(run.cycle_from, len(run.steps) - 1)]


def _step_axis(run: Run) -> Axis:
    steps = len(run.steps)
    return Axis("Move" if run.rule == "best_response" else "Round", -0.05 * steps, max(steps - 1, 1) * 1.06, whole=True)


def cycle(run: Run) -> Chart | None:
    """The arrangements of a cycle, as a ring of cards."""
    if run.cycle_from is None:
        return None
    loop = list(enumerate(run.steps))[run.cycle_from :]
    restless = sorted({i for (_, a), (_, b) in pairwise(loop) for i in _changed(a, b)})
    cards = [
        Card(f"Step {k}", "", [(i, choices.page(run.scenario, i, step.profile[i])) for i in restless], shown=FEW)
        for k, step in loop[:-1]
    ]
    if len(cards) > _LONGEST_DRAWN_CYCLE:
        cards = [*cards[:_LONGEST_DRAWN_CYCLE], Card(f"{len(cards) - _LONGEST_DRAWN_CYCLE} more", "", [])]
    names = run.scenario.publisher_names
    offers = {f"Choice of {names[i]}": [step.choices[i] for _, step in loop] for i in restless}
    columns = {"Step": [k for k, _ in loop], **offers}
    title = f"The cycle has {counted(len(loop) - 1, 'arrangement')}"
    return Chart(title, Custom(render("cards", cards=cards, names=names, chain=True)), columns)


def potential_chart(run: Run) -> Chart:
    steps, welfare = list(range(len(run.steps))), [step.welfare for step in run.steps]
    layers = [
        Line("Potential", steps, run.potential, BLUE, symbol="circle"),
        Line("Satisfaction", steps, welfare, ORANGE, "dash"),
    ]
    title = "The potential rises with every move, by exactly what the mover gains" if steps[1:] else "Nobody moves"
    up = Axis("Potential and satisfaction", 0 if min(run.potential) >= 0 else None, form=".3f")
    drawn = Plot(layers, _step_axis(run), up)
    return Chart(title, drawn, {"Move": steps, "Potential": run.potential, "Welfare": welfare})


def score_chart(rounds: tuple[Outcome, ...], player: int) -> Chart:
    """A player's traffic and the readers' welfare, round by round."""
    numbers = list(range(1, len(rounds) + 1))
    traffic, welfare = [step.exposure[player] for step in rounds], [step.welfare for step in rounds]
    layers = [
        Line("Your traffic", numbers, traffic, colour(player), symbol="circle"),
        Line("Satisfaction", numbers, welfare, GREY, "dash", symbol="circle"),
    ]
    best = max(numbers, key=lambda number: traffic[number - 1])
    across = Axis("Round", 0.5, max(5, len(rounds)) + 0.5, whole=True)
    columns = {"Round": numbers, "Your traffic": traffic, "Welfare": welfare}
    drawn = Plot(layers, across, share_axis("Share"), height=280)
    return Chart(f"Your traffic was highest in round {best}", drawn, columns)
