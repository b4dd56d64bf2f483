"""The lab's results in words."""

from collections.abc import Mapping

from gtrank.basics.estimates import Estimate
from gtrank.labs.contest.analysis import MEASURES, Analysis, Summary
from gtrank.labs.contest.game import Game
from gtrank.labs.contest.regularization import Fit, Regularization
from gtrank.labs.contest.rivals import STRATEGIES
from gtrank.labs.contest.scoring import SCORERS
from gtrank.labs.contest.simulation import Outcome, Simulation

_ROBUSTNESS = {
    "kendall_distance": "the share of pairs that swap between rounds",
    "top_change": "the share of rounds with a new winner",
    "rbo": "the overlap at the top between rounds",
}


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def ordinal(position: int) -> str:
    return ("first", "second", "third", "fourth", "fifth")[position - 1]


def about_game(game: Game) -> str:
    now = game.rounds[-1]
    place = f"{ordinal(now.positions[0])} of {len(game.authors)}"
    if not game.played:
        return f"Readers search for “{game.query}”, and your text is {place}. Edit it to win the next round."
    loss = (
        f"Readers have lost {now.unique_lost:.0%} of the unique information in the starting texts."
        if now.unique_lost
        else "All the unique information in the starting texts is still there."
    )
    if game.finished:
        return f"You won {game.wins[0]} of {count(game.played, 'round')}, and were {place} in the last. {loss}"
    winner = f", and {game.authors[now.winner]} is first" if now.winner else ""
    return f"After round {game.played} you are {place}{winner}. {loss}"


def reveal(game: Game, guess: str) -> str:
    scorer = SCORERS[game.ranker]
    verdict = (
        "" if guess not in SCORERS else "You guessed right. " if guess == game.ranker else "Not what you guessed. "
    )
    luck = f" Randomness of {game.rules.randomness:.2f} then drew the order." if game.rules.randomness else ""
    return f"{verdict}The ranker was “{scorer.label}”. It {scorer.rewards}.{luck}"


def about_simulation(simulation: Simulation, randomness: float) -> str:
    outcome = simulation.at(randomness)
    return f"{_which_pays(outcome, len(simulation.rules.authors))} {_variety(outcome, simulation)}"


def _which_pays(outcome: Outcome, authors: int) -> str:
    (best, share), *others = ((STRATEGIES[name], wins.mean) for name, wins in outcome.wins.items())
    if outcome.lead is None:
        return f"All {authors} authors are {best.doing}, so each wins {share:.0%} of the rounds on average."
    second, second_share = others[0]
    verdict = f"{best.doing.capitalize()} pays best" if outcome.lead.direction > 0 else "No strategy clearly pays best"
    return (
        f"{verdict}: each {best.author.lower()} wins {share:.0%} of the rounds, "
        f"and each {second.author.lower()} {second_share:.0%}."
    )


def _variety(outcome: Outcome, simulation: Simulation) -> str:
    lost, plain = outcome.unique_lost.mean, simulation.outcomes[0].unique_lost.mean
    if not lost and not plain:
        return "No unique information is lost."
    if not outcome.randomness:
        return f"With no randomness, {lost:.0%} of the unique information is lost."
    if not (direction := outcome.unique_lost_change.direction):
        return f"This much randomness makes no clear difference to the unique information lost ({lost:.0%})."
    digits = int(f"{lost:.0%}" == f"{plain:.0%}")
    return (
        f"This much randomness {'raises' if direction > 0 else 'cuts'} the unique information lost "
        f"from {plain:.{digits}%} to {lost:.{digits}%}."
    )


def imitation(found: Mapping[str, Estimate]) -> str:
    """What the gain toward the winner and its control show, as a clause."""
    gain, margin = found["gain_toward_winner"], found.get("gain_over_control")
    if gain.interval is None:
        return f"Losers' likeness to the last winner changed by {gain.mean:+.3f} a round, on one query alone"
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
            f"From one round to the next, {found['kendall_distance'].mean:.1%} of pairs swapped places "
            f"and the winner changed {found['top_change'].mean:.1%} of the time."
        )
    if parts:
        return " ".join(parts)
    likeness = [(number, some["likeness"].mean) for number, some in summary.by_round.items() if "likeness" in some]
    if len(likeness) < 2:
        return "These files hold too little to show how the texts or the rankings changed."
    (first, start), (last, end) = likeness[0], likeness[-1]
    return (
        "Without rankings in two rounds in a row, only the texts can be compared. Two rivals had "
        f"{start:.0%} of their words in common in round {first}, and {end:.0%} in round {last}."
    )


def report(analysis: Analysis) -> str:
    """The whole analysis as plain text, for a terminal."""
    overall = analysis.overall
    size = f"{count(overall.documents, 'document')} in {count(overall.games, 'game')}"
    lines = [f"{size} over {count(len(overall.by_round), 'round')}.", about_competition(overall)]
    groups = {"All games": overall} | {f"Ranker {name}": summary for name, summary in analysis.by_ranker.items()}
    for title, summary in groups.items():
        lines += ["", f"{title:<40}{'Mean':>8}  95% interval"] * bool(summary.pooled)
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
    weakest, subject = result.fits[0], _ROBUSTNESS[measure]
    now, quality = (fit.measures[name].mean for name in (measure, "ndcg"))
    if fit is weakest:
        return (
            f"With the weakest penalty, {subject} is {now:.1%} and ranking quality is {quality:.3f}. "
            "Raise the penalty to compare."
        )
    before, best = (weakest.measures[name].mean for name in (measure, "ndcg"))
    robust = {
        -1: f"cuts {subject} from {before:.1%} to {now:.1%}",
        0: f"makes no clear difference to {subject} ({before:.1%} to {now:.1%})",
        1: f"raises {subject} from {before:.1%} to {now:.1%}",
    }[fit.changes[measure].direction]
    good = {
        -1: f"falls from {best:.3f} to {quality:.3f}",
        0: f"shows no clear change ({best:.3f} to {quality:.3f})",
        1: f"rises from {best:.3f} to {quality:.3f}",
    }[fit.changes["ndcg"].direction]
    return f"Against the weakest penalty, a penalty of {fit.penalty:,g} {robust}. Ranking quality {good}."
