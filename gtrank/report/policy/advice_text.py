"""Advice in sentences. No other sentence of Policy names a best setting."""

import numpy as np

from gtrank.analysis.market.compare import closures
from gtrank.analysis.market.outcome import Outcome
from gtrank.analysis.policy.advice import LOSS_WEIGHT, Advice
from gtrank.analysis.policy.assumptions import Variant
from gtrank.analysis.policy.design import Minimums, score
from gtrank.analysis.policy.study import Trial
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, listed
from gtrank.model.levers import DETECTION
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.words import exact_percent, percent, points, signed
from gtrank.report.policy import study_text
from gtrank.report.policy.axis_text import in_a_sentence
from gtrank.report.policy.plain_rules import FREE_DETECTION, PLAIN
from gtrank.report.policy.policy_text import direction, losses, sides, to_publishers

WEIGHING = f"each loss counted {LOSS_WEIGHT} times"
_MOST_REVERSALS = 2
_BOLDER = 0.01  # how much more a risky setting must gain on average to be worth a mention


def minimums(minimums: Minimums) -> str:
    """ "consistency at least 80%"; empty when there are none."""
    return listed(f"{name} at least {exact_percent(minimum)}" for name, minimum in vars(minimums).items() if minimum)


def headline(advice: Advice, before: Scenario, write: Naming = isolated) -> str:
    """What to do and whom that harms, in one sentence."""
    limited = " that meets your minimums" if minimums(advice.minimums) else ""
    closing = " without closing more publishers than the proposal" if advice.passed_over else ""
    if not (advice.pick and advice.test):
        if not advice.design.candidates:
            return "There is no advice: no setting tried has a known stable outcome."
        if advice.before_qualifies:
            fault = "meets your minimums" if limited else "differs from them"
            return f"Stay with Before's rules: no other setting tried {fault}{closing}."
        return f"No setting tried meets your minimums{closing}, and Before misses one: lower one, or move other levers."
    old, new = sides(before, advice.pick.scenario, write, PLAIN)
    if advice.kind == "keep":
        return f"Stay with {old}: with {WEIGHING}, no setting tried{limited} does better for readers{closing}."
    harm, reversals = _harm(advice.test.nearby), _reversals(advice)
    harm += f", but would harm them if {reversals[0].assumption}, which no rerun assumes" if reversals else ""
    helps = f"{new}, which helps readers on average and {harm}"
    doubt = (
        "readers lose by it on the numbers as given" if advice.loses_as_given else "the reruns leave its gain in doubt"
    )
    opening = {
        "safe": f"The advice is {helps}",
        "unconfirmed": f"As far as a partial search can tell, the best bet is {helps}",
        "risky": f"The best bet is {new}, which is not safe, since {doubt}",
        "forced": f"Before misses your minimums, and nothing that meets them does better for readers{closing}, so the "
        f"best bet is {new}",
        "untested": f"No advice could be tested, as the reruns have no known stable outcome; one to try is {new}",
    }[advice.kind]
    return f"{opening}; it {to_publishers(advice.pick.scenario, advice.before, advice.pick.outcome, write)}."


def _harm(trial: Trial) -> str:
    """How often, and how much."""
    most = f" (by {points(float(np.nanmin(trial.changes)))} at most)" if trial.shares["worse"].count else ""
    return f"harms them in {study_text.how_often(trial.shares['worse'])}{most}"


def label(advice: Advice) -> str:
    """For the pick, in a chart or a table."""
    return {"safe": "Advised", "keep": "Next best"}.get(advice.kind, "Best bet")


def reasons(advice: Advice, write: Naming = isolated) -> list[str]:
    """What the pick gives readers, how it does in fresh reruns, whom it harms, and what it gives up."""
    if not (advice.pick and advice.test):
        return _passed_over(advice, write)
    pick, plan, before = advice.pick, advice.test.plan, advice.before
    against = f", against {percent(before.welfare)} before" if before else ""
    partial = ", in a partial search" if advice.option and not advice.option.exact else ""
    subject, fallback = f"the {'advice' if advice.kind == 'safe' else 'best bet'}", []
    if advice.kind == "keep":
        subject, name = "it", sides(plan.baseline, pick.scenario, write, PLAIN)[1]
        deeds = to_publishers(pick.scenario, before, pick.outcome, write)
        fallback = [f"If the rules must change, the next best is {name}; it {deeds}."]
    return [
        *fallback,
        f"With {subject}, readers' satisfaction in this market is {percent(pick.outcome.welfare)}{against}{partial}.",
        study_text.nearby(advice.test, "It"),
        *(losses(pick.scenario, before, pick.outcome, write) if before else []),
        *_cautions(advice),
        *_passed_over(advice, write),
    ]


def _passed_over(advice: Advice, write: Naming) -> list[str]:
    """The setting that readers would like best, of those that close too many."""
    best = max(advice.passed_over, key=lambda setting: round(setting.outcome.welfare, 9), default=None)
    rival = advice.pick.outcome if advice.pick else advice.before
    if best is None or (rival and best.outcome.welfare < rival.welfare + _BOLDER):
        return []
    closed = counted(len(closures(advice.before, best.outcome)), "publisher")
    name = sides(advice.baseline.scenario, best.scenario, write, PLAIN)[1]
    welfare = percent(best.outcome.welfare)
    return [f"Satisfaction would be {welfare} with {name}, but that closes {closed}, more than After."]


def _reversals(advice: Advice) -> list[Variant]:
    """The assumptions under which an advised gain is a loss."""
    flips = study_text.flips(advice.variants, "better") if advice.kind in ("safe", "unconfirmed", "risky") else []
    return [variant for variant, way, _ in flips if way == "worse"]


def _cautions(advice: Advice) -> list[str]:
    """What a safe pick gives up, and what it rests on."""
    notes, means = [], [finalist.mean for finalist in advice.finalists if finalist.mean is not None]
    if advice.kind == "safe" and means and max(means) > means[0] + _BOLDER:
        notes.append(f"A bolder setting averages {signed(max(means))}, but falls behind with {WEIGHING}.")
    return notes + (overturned(advice) if _reversals(advice) else [])


def overturned(advice: Advice) -> list[str]:
    """Whether another assumption turns an advised gain into a loss."""
    if reversals := _reversals(advice):
        cases = [f"if {v.assumption} ({study_text.size(v)})" for v in reversals[:_MOST_REVERSALS]]
        cases += [f"under {counted(more, 'more assumption')}"] if (more := len(reversals) - len(cases)) else []
        return [f"The advice would leave readers worse off {listed(cases)}."]
    if advice.kind != "safe" or not (tried := sum(variant.complete for variant in advice.variants)):
        return []
    rest = f"; {more} more could not be fully tested" if (more := len(advice.variants) - tried) else ""
    return [f"No harm from the advice was found under {counted(tried, 'other assumption')} about the market{rest}."]


def why(advice: Advice) -> str:
    """How the pick was chosen, for a reader who has its figures in a table."""
    tried = counted(advice.design.tried, "setting")
    if advice.finalists[0].score is None:
        return f"Of {tried}, it was chosen on the numbers as given alone."
    text = f"Of {tried}, it had the best average in reruns, with {WEIGHING}."
    effect = advice.option and advice.option.effect
    if advice.kind == "safe" and effect and direction(effect.before.welfare, effect.after.welfare) == "same":
        text += " On the numbers as given it makes no difference; when they are slightly off, it helps on average."
    return text


def missed(minimums: Minimums, after: Outcome) -> str:
    """The minimums that After itself is under; empty when it meets them all."""
    under = [
        f"{name} ({percent(score(after, name))} against {exact_percent(minimum)})"
        for name, minimum in vars(minimums).items()
        if not Minimums(**{name: minimum}).allow(after)
    ]
    return f"After misses your minimum on {listed(under)}." if under else ""


def method(advice: Advice, scenario: Scenario, write: Naming = isolated) -> str:
    found = advice.design
    moved = listed(in_a_sentence(axis, scenario, write) for axis in found.moved)
    sample = "" if found.is_whole else "a sample of "
    text = f"The design moved {moved}, and tried {sample}{counted(found.tried, 'setting')}"
    if advice.test:
        markets = counted(advice.finalists[0].markets, "nearby market")
        text += f". It chose the best average on {markets}, with {WEIGHING}, and tested that on others"
        text += f" (seed {advice.test.plan.seed})"
    unknown, cut = found.tried - len(found.candidates), sum(not candidate.complete for candidate in found.candidates)
    text += f". No stable outcome is known for {unknown} of the settings" if unknown else ""
    text += f". For {cut} of the settings the search was partial, so worse outcomes may exist" if cut else ""
    return f"{text}." + (f" {FREE_DETECTION}" if DETECTION in found.moved else "")
