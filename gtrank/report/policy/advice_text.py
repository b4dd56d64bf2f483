"""Advice in sentences. No other sentence of Policy names a best setting."""

from gtrank.analysis.market.compare import closures
from gtrank.analysis.market.outcome import Outcome
from gtrank.analysis.policy.advice import Advice
from gtrank.analysis.policy.design import Minimums, score
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, listed
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.words import exact_percent, percent, signed, whole
from gtrank.report.policy import study_text
from gtrank.report.policy.axis_text import in_a_sentence
from gtrank.report.policy.policy_text import harms, sides

_BOLDER = 0.01  # how much more a risky setting must gain on average to be worth a mention


def minimums(minimums: Minimums) -> str:
    """ "consistency at least 80%"; empty when there are none."""
    return listed(f"{name} at least {exact_percent(minimum)}" for name, minimum in vars(minimums).items() if minimum)


def headline(advice: Advice, before: Scenario, write: Naming = isolated) -> str:
    limited = " that meets your minimums" if minimums(advice.minimums) else ""
    closing = " without closing more publishers than After" if advice.passed_over else ""
    if not (advice.pick and advice.test):
        if not advice.design.candidates:
            return "There is no advice: no setting tried has a known equilibrium."
        if advice.before_qualifies:
            fault = "meets your minimums" if limited else "differs from them"
            return f"Stay with Before's rules: no other setting tried {fault}{closing}."
        return f"No setting tried meets your minimums{closing}, and Before misses one. Lower one, or move other levers."
    old, new = sides(before, advice.pick.scenario, write)
    return {
        "safe": f"{'If the assumptions hold, the' if _losses(advice) else 'The'} advice is {new}.",
        "unconfirmed": f"The best bet is {new}. It cannot be called safe, since the search stopped early.",
        "risky": f"Nothing tried{limited} is safe. The best bet is {new}.",
        "keep": f"Stay with {old}: no setting tried{limited} does better on nearby markets{closing}. "
        f"If the rules must change, the least harmful is {new}.",
        "forced": f"Before misses your minimums, and nothing that meets them does better for readers{closing}. "
        f"The best is {new}.",
        "untested": f"No advice could be tested, since nearby markets have no known equilibrium. One to try is {new}.",
    }[advice.kind]


def label(advice: Advice) -> str:
    """For the pick, in a chart or a table."""
    return {"safe": "Advised", "keep": "Least harmful"}.get(advice.kind, "Best bet")


def reasons(advice: Advice, write: Naming = isolated) -> list[str]:
    """What the pick gives readers and whom it harms, how it does on fresh markets, and what it gives up."""
    if not (advice.pick and advice.test):
        return _passed_over(advice, write)
    pick, plan = advice.pick, advice.test.plan
    fresh = counted(plan.markets, "fresh market")
    against = f", against {percent(advice.before.welfare)} before" if advice.before else ""
    partial = ", in a partial search" if advice.option and not advice.option.exact else ""
    return [
        f"On your numbers it gives readers {percent(pick.outcome.welfare)}{against}{partial}.",
        harms(pick.scenario, advice.before, pick.outcome, write),
        f"Of {fresh} {study_text.off_by(plan)}, {study_text.tally(advice.test.nearby)}.",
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
    name = sides(advice.baseline.scenario, best.scenario, write)[1]
    welfare = percent(best.outcome.welfare)
    return [f"Readers would get {welfare} with {name}, but that closes {closed}, more than After."]


def _losses(advice: Advice) -> list[str]:
    """The assumptions under which an advised gain is a loss."""
    flips = study_text.flips(advice.variants, "better") if advice.kind in ("safe", "unconfirmed", "risky") else []
    return [variant.assumption for variant, way, _ in flips if way == "worse"]


def _cautions(advice: Advice) -> list[str]:
    """What a safe pick gives up, and what it rests on."""
    notes, gains = [], [(finalist.mean, finalist.risk) for finalist in advice.finalists if finalist.mean is not None]
    if advice.kind == "safe" and gains and (bold := max(gains))[0] > gains[0][0] + _BOLDER:
        notes.append(f"A bolder setting averages {signed(bold[0])}, but risks a loss in {whole(bold[1])} of markets.")
    if losses := _losses(advice):
        more = f", and under {counted(len(losses) - 1, 'more assumption')}" if len(losses) > 1 else ""
        notes.append(f"The advice would leave readers worse off if {losses[0]}{more}.")
    return notes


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
        text += f". It chose on {markets}, and tested on others (seed {advice.test.plan.seed})"
    unknown, cut = found.tried - len(found.candidates), sum(not candidate.complete for candidate in found.candidates)
    text += f". No equilibrium is known for {unknown} of the settings" if unknown else ""
    text += f". For {cut} of the settings the search stopped early, so worse equilibria may exist" if cut else ""
    return f"{text}."
