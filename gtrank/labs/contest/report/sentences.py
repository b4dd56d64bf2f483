"""The lab's results in words."""

from collections.abc import Mapping

from gtrank.basics.estimates import Estimate
from gtrank.basics.wording import counted
from gtrank.labs.contest.analysis import MEASURES, Analysis, Summary
from gtrank.labs.contest.regularization import Fit, Regularization
from gtrank.labs.contest.rivals import STRATEGIES
from gtrank.labs.contest.simulation import Outcome, Simulation
from gtrank.report.drawing.words import percent, whole

ROBUSTNESS = {
    "kendall_distance": "the share of pairs that swap between rounds",
    "top_change": "the share of rounds with a new winner",
    "rbo": "the overlap at the top between rounds",
}


def about_simulation(simulation: Simulation, randomness: float) -> str:
    outcome = simulation.at(randomness)
    return f"{_which_pays(outcome, len(simulation.rules.authors))} {_variety(outcome, simulation)}"


def _which_pays(outcome: Outcome, authors: int) -> str:
    (best, share), *others = ((STRATEGIES[name], wins.mean) for name, wins in outcome.wins.items())
    if outcome.lead is None:
        return f"All {authors} authors are {best.doing}, so each wins {whole(share)} of the rounds on average."
    second, second_share = others[0]
    verdict = f"{best.doing.capitalize()} pays best" if outcome.lead.direction > 0 else "No strategy clearly pays best"
    return (
        f"{verdict}: each {best.author.lower()} wins {whole(share)} of the rounds, "
        f"and each {second.author.lower()} {whole(second_share)}."
    )


def _variety(outcome: Outcome, simulation: Simulation) -> str:
    lost, plain = outcome.unique_lost.mean, simulation.outcomes[0].unique_lost.mean
    if not lost and not plain:
        return "No unique information is lost."
    if not outcome.randomness:
        return f"With no randomness, {percent(lost)} of the unique information is lost."
    if not (direction := outcome.unique_lost_change.direction):
        return f"This much randomness makes no clear difference to the unique information lost ({percent(lost)})."
    verb = "raises" if direction > 0 else "cuts"
    return f"This much randomness {verb} the unique information lost from {percent(plain)} to {percent(lost)}."


def imitation(found: Mapping[str, Estimate]) -> str:
    """What the gain toward the winner and its control show, as a clause."""
    gain, margin = found["gain_toward_winner"], found.get("gain_over_control")
    if gain.interval is None:
        return f"Losers' likeness to the last winner changed by {gain.mean:+z.3f} a round, on one query alone"
    if gain.direction <= 0:
        return f"Losers {'moved away from' if gain.direction else 'did not clearly move toward'} the last winner"
    if margin is None:
        return "Losers moved toward the last winner"
    hedge = "" if margin.direction > 0 else "but not clearly "
    return f"Losers moved toward the last winner, {hedge}more than toward other losers"


def about_competition(summary: Summary) -> str:
    found, parts = summary.pooled, []
    if "gain_toward_winner" in found:
        parts.append(f"{imitation(found)}.")
    if "kendall_distance" in found:
        parts.append(
            f"From one round to the next, {percent(found['kendall_distance'].mean)} of pairs swapped places "
            f"and the winner changed {percent(found['top_change'].mean)} of the time."
        )
    if parts:
        return " ".join(parts)
    likeness = [(number, some["likeness"].mean) for number, some in summary.by_round.items() if "likeness" in some]
    if len(likeness) < 2:
        return "These files hold too little to show how the texts or the rankings changed."
    (first, start), (last, end) = likeness[0], likeness[-1]
    return (
        "Without rankings in two rounds in a row, only the texts can be compared. Two rivals had "
        f"{whole(start)} of their words in common in round {first}, and {whole(end)} in round {last}."
    )


def size(summary: Summary) -> str:
    return f"{counted(summary.documents, 'document')} in {counted(summary.games, 'game')}"


def report(analysis: Analysis) -> str:
    """The whole analysis as plain text, for a terminal."""
    overall = analysis.overall
    lines = [f"{size(overall)} over {counted(len(overall.by_round), 'round')}.", about_competition(overall)]
    groups = {"All games": overall} | {f"Ranker {name}": summary for name, summary in analysis.by_ranker.items()}
    for title, summary in groups.items():
        lines += ["", f"{title:<40}{'Mean':>8}  95% interval"] if summary.pooled else []
        for name, value in summary.pooled.items():
            form = MEASURES[name].form
            lines.append(f"  {MEASURES[name].label:<38}{format(value.mean, form):>8}  {value.span(form)}")
    headings = {
        "kendall_distance": "Kendall", "top_change": "Top change", "rbo": "RBO",
        "gain_toward_winner": "Gain", "control": "Control", "likeness": "Likeness",
    }  # fmt: skip
    if shown := [name for name in headings if name in overall.pooled]:
        lines += ["", "Round" + "".join(f"{headings[name]:>12}" for name in shown)]
        for number, found in overall.by_round.items():
            cells = (format(found[name].mean, MEASURES[name].form) if name in found else "-" for name in shown)
            lines.append(f"{number:>5}" + "".join(f"{cell:>12}" for cell in cells))
    return "\n".join([*lines, *([""] if analysis.notes else []), *analysis.notes])


def about_penalty(result: Regularization, fit: Fit, measure: str = "kendall_distance") -> str:
    weakest, subject = result.fits[0], ROBUSTNESS[measure]
    now, quality = (fit.measures[name].mean for name in (measure, "ndcg"))
    if fit is weakest:
        return (
            f"With the weakest penalty, {subject} is {percent(now)} and ranking quality is {quality:.3f}. "
            "Raise the penalty to compare."
        )
    before, best = (weakest.measures[name].mean for name in (measure, "ndcg"))
    steps, quality_steps = f"{percent(before)} to {percent(now)}", f"{best:.3f} to {quality:.3f}"
    robust = {
        -1: f"cuts {subject} from {steps}",
        0: f"makes no clear difference to {subject} ({steps})",
        1: f"raises {subject} from {steps}",
    }[fit.changes[measure].direction]
    good = {-1: "falls from {}", 0: "shows no clear change ({})", 1: "rises from {}"}[fit.changes["ndcg"].direction]
    return (
        f"Against the weakest penalty, a penalty of {fit.penalty:,g} {robust}. "
        f"Ranking quality {good.format(quality_steps)}."
    )
