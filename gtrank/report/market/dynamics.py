"""Publishers adapting, told and drawn step by step."""

from itertools import pairwise
from typing import Any

from gtrank.analysis.market.change import FEW
from gtrank.analysis.market.outcome import Outcome
from gtrank.analysis.market.play import Run, Step
from gtrank.basics.user_text import isolated, left_to_right
from gtrank.basics.wording import counted, listed
from gtrank.model.documents import is_out
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.chart import BLUE, GREY, ORANGE, Chart, axis, colour, faint, figure, line, wrapped
from gtrank.report.drawing.markup import Picture, render
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.words import difference, payoff, payoffs, percent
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
    return listed(moves, 4 if len(names) > FEW and write is isolated else len(names))


def account(run: Run, write: Naming = isolated) -> dict[str, list[Any]]:
    scenario, told = run.scenario, ["The start"]
    for before, after in pairwise(run.steps):
        if run.rule == "best_response":
            i = _changed(before, after)[0]
            step = choices.move(scenario, i, before.profile[i], after.profile[i], write, origin=True)
            gain = rise(before.payoff[i], after.payoff[i], scenario.reward)
            text = f"{write(scenario.publisher_names[i])} {step}, for a payoff that rises {gain}"
        else:
            text = what_changed(scenario, before, after, write=write) or "Nobody moves"
        told.append(left_to_right(text) if write is isolated else text)
    welfare = "Satisfaction" if write is isolated else "Welfare"
    return {"Step": list(range(len(told))), "What happens": told, welfare: [step.welfare for step in run.steps]}


def _every_choice(run: Run) -> dict[str, list[str]]:
    names = run.scenario.publisher_names
    return {f"Choice of {name}": [step.choices[i] for step in run.steps] for i, name in enumerate(names)}


def course(run: Run) -> Chart:
    """The animation; or, where publishers or pages are too many for its lanes, welfare and exit step by step."""
    scenario, steps = run.scenario, list(range(len(run.steps)))
    if len(scenario.publishers) <= FEW and not (scenario.kind == "any" and choices.has_long_pages(scenario)):
        return animation(run)
    series = {"Welfare": [step.welfare for step in run.steps]}
    out = [sum(is_out(scenario, *own) for own in enumerate(step.profile)) / len(step.profile) for step in run.steps]
    series |= {"Publishers who stay out": out} if any(out) else {}
    looks = zip(series.items(), (BLUE, ORANGE), ("solid", "dash"), strict=False)
    traces = [
        line(name, steps, own, hue, dash, mode="lines" if steps[1:] else "markers") for (name, own), hue, dash in looks
    ]
    across = axis("Move" if run.rule == "best_response" else "Round", dtick=1 if len(steps) < 15 else None)
    title = f"Readers' satisfaction goes from {percent(run.steps[0].welfare)} to {percent(run.steps[-1].welfare)}"
    drawn = figure(traces, across, share_axis("Share"), shapes=_cycle_shape(run), showlegend=True)
    return Chart(title, drawn, {"Step": steps, **series, **_every_choice(run)})


def animation(run: Run) -> Chart:
    """One lane a choice and one line a publisher; the marks move along the lines when played."""
    names, steps = run.scenario.publisher_names, list(range(len(run.steps)))
    pages = [[choices.page(run.scenario, *own, str) for own in enumerate(step.profile)] for step in run.steps]
    visits = [page for step in pages for page in step]
    lanes = list(dict.fromkeys(visits))
    if crowded := len(lanes) > _MOST_LANES:
        lanes = sorted(lanes, key=visits.count, reverse=True)[: _MOST_LANES - 1]
    lane_of = {choice: lane for lane, choice in enumerate(lanes)}
    heights = [
        [lane_of.get(step[i], len(lanes)) + 0.6 * ((i + 0.5) / len(names) - 0.5) for step in pages]
        for i in range(len(names))
    ]

    stagger = [(i % 3 - 1) * len(steps) / 45 * (len(names) > 5) for i in range(len(names))]  # so that marks do not hide

    def marks(step: int) -> dict[str, Any]:
        return {"x": [step + shift for shift in stagger], "y": [own[step] for own in heights]}

    traces = [
        line(f"{i + 1} {wrapped(name, 30)}", steps, own, colour(i), width=2, hoverinfo="name")
        for i, (name, own) in enumerate(zip(names, heights, strict=True))
    ]
    numbers = [str(i + 1) for i in range(len(names))]
    dots = {"color": [colour(i) for i in range(len(names))], "size": 18}
    style = {"mode": "markers+text", "text": numbers, "marker": dots, "textfont": {"color": "black", "size": 11}}
    traces.append(marks(0) | style | {"showlegend": False, "hoverinfo": "skip", "cliponaxis": False})
    labels = [wrapped(lane, 18) for lane in lanes] + (["(others)"] if crowded else [])
    across = axis(
        "Move" if run.rule == "best_response" else "Round", range=[-0.05 * len(steps), max(steps[-1], 1) * 1.06]
    )
    across |= {"dtick": 1 if len(steps) < 15 else None, "zeroline": False, "side": "bottom"}
    down = axis(tickvals=list(range(len(labels))), ticktext=labels, range=[len(labels) - 0.5, -0.5], zeroline=False)
    height = 230 + len(labels) * max(48, 9 * len(names)) // (1 + (len(labels) > 8)) + 12 * len(names)
    drawn = figure(traces, across, down, height=height, **_player(len(steps)), shapes=_cycle_shape(run))
    drawn.frames = [{"name": str(step), "data": [marks(step)], "traces": [len(names)]} for step in steps]
    columns = {"Step": steps, **_every_choice(run)}
    title = "The shaded moves repeat for ever" if run.cycle_from is not None else "Who offers what, step by step"
    return Chart(f"{title}. Press Replay to watch", drawn, columns)


def _cycle_shape(run: Run) -> list[dict[str, Any]]:
    if run.cycle_from is None:
        return []
    box = {"type": "rect", "x0": run.cycle_from, "x1": len(run.steps) - 1, "yref": "paper", "y0": 0, "y1": 1}
    return [box | {"fillcolor": faint(GREY, 0.18), "line": {"width": 0}, "layer": "below"}]


def _player(steps: int) -> dict[str, Any]:
    pace = 700 if steps < 30 else 120
    play = {"frame": {"duration": pace, "redraw": False}, "transition": {"duration": pace * 0.7}, "fromcurrent": True}
    jump = {"frame": {"duration": 0, "redraw": False}, "transition": {"duration": 0}, "mode": "immediate"}
    buttons = [
        {"label": "Replay", "method": "animate", "args": [None, play]},
        {"label": "Pause", "method": "animate", "args": [[None], jump]},
    ]
    stops = [{"label": str(step), "method": "animate", "args": [[str(step)], jump]} for step in range(steps)]
    menu = {"type": "buttons", "direction": "left", "buttons": buttons, "x": 0, "xanchor": "left", "y": 0}
    look = {"yanchor": "top", "pad": {"t": 48}, "showactive": False, "bgcolor": "#e8eef4", "font": {"color": "#16202a"}}
    scrubber = {"steps": stops, "y": 0, "pad": {"t": 58}, "currentvalue": {"prefix": "Step ", "xanchor": "right"}}
    return {"updatemenus": [menu | look], "sliders": [scrubber]}


def cycle(run: Run) -> Picture | None:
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
    columns = {"Step": [k for k, _ in loop]} | {
        f"Choice of {names[i]}": [s.choices[i] for _, s in loop] for i in restless
    }
    title = f"The cycle has {counted(len(loop) - 1, 'arrangement')}"
    return Picture(title, render("cards", cards=cards, names=names, chain=True), columns)


def potential_chart(run: Run) -> Chart:
    steps, welfare = list(range(len(run.steps))), [step.welfare for step in run.steps]
    traces = [
        line("Potential", steps, run.potential, BLUE, mode="lines+markers"),
        line("Satisfaction", steps, welfare, ORANGE, "dash"),
    ]
    title = "The potential rises with every move, by exactly what the mover gains" if steps[1:] else "Nobody moves"
    across = axis("Move", dtick=1 if len(steps) < 15 else None)
    drawn = figure(traces, across, axis("Potential and satisfaction", rangemode="tozero", hoverformat=".3f"))
    return Chart(title, drawn, {"Move": steps, "Potential": run.potential, "Welfare": welfare})


def score_chart(rounds: tuple[Outcome, ...], player: int) -> Chart:
    """A player's traffic and the readers' welfare, round by round."""
    numbers = list(range(1, len(rounds) + 1))
    traffic, welfare = [step.exposure[player] for step in rounds], [step.welfare for step in rounds]
    traces = [
        line("Your traffic", numbers, traffic, colour(player), mode="lines+markers"),
        line("Satisfaction", numbers, welfare, GREY, "dash", mode="lines+markers"),
    ]
    best = max(numbers, key=lambda number: traffic[number - 1])
    across = axis("Round", dtick=1 + len(rounds) // 12, range=[0.5, max(5, len(rounds)) + 0.5])
    columns = {"Round": numbers, "Your traffic": traffic, "Welfare": welfare}
    return Chart(
        f"Your traffic was highest in round {best}", figure(traces, across, share_axis("Share"), height=280), columns
    )
