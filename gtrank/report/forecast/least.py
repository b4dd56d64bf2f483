"""The least that it takes to meet a goal, in words and pictures."""

from collections.abc import Iterator

from gtrank.analysis.forecast.least import SURE, Least, Lever, Scan
from gtrank.basics.wording import counted, listed
from gtrank.model.forecast.outlets import EVERYONE
from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.colours import BLUE
from gtrank.report.drawing.plot import Axis, Line, Mark, Plot, Rule
from gtrank.report.drawing.words import capital, exact_percent, number, whole
from gtrank.report.forecast import amounts, sentences

LEVERS: dict[Lever, str] = {"answer_credit": "credit", "prominence": "prominence", "support": "support"}


def _amount(found: Least, lever: Lever, value: float) -> str:
    if lever == "support":
        return f"{amounts.money(found.base.forecast.outlets, value)} each"
    return exact_percent(value) if lever == "answer_credit" else amounts.times(value)


def goal(found: Least) -> str:
    """To follow "to"."""
    wanted, table = found.plan.goal, found.base.forecast.outlets
    if wanted.aim == "readers":
        return f"keep readers at {number(wanted.readers)}% of what they get today"
    return f"keep {'every outlet' if wanted.among == EVERYONE else sentences.whom(table, [wanted.among])} open"


def finding(found: Least) -> str:
    if found.is_met:
        also = f"and in {whole(found.holds)} of the simulated markets"
        return f"No remedy is needed to {goal(found)}, on your figures {also}."
    table, ways = found.base.forecast.outlets, []
    for scan in found.scans:
        if scan.option:
            bill = scan.option.forecast.credit_bill + scan.option.forecast.support_bill
            cost = f"a bill of {amounts.money(table, bill)}" if bill else "no bill"
            who = counted(sum(len(table.targets[name]) for name in found.helped), "outlet")
            aimed = "" if scan.lever == "answer_credit" else f" for {who}"
            ways.append(f"{LEVERS[scan.lever]} of {_amount(found, scan.lever, scan.least)}{aimed} ({cost})")
    failed = listed((LEVERS[scan.lever] for scan in found.scans if not scan.option), last="or")
    if not ways:
        return f"No amount of {failed or 'any lever'} that was tried is enough, by itself, to {goal(found)}."
    rest = f"; no amount of {failed} that was tried is enough" if failed else ""
    return f"To {goal(found)}, it takes {listed(ways, last='or')}{rest}."


def details(found: Least, scan: Scan) -> Iterator[str]:
    table, step = found.base.forecast.outlets, float(scan.values[-1] - scan.values[0]) / max(len(scan.values) - 1, 1)
    if scan.option:
        told = sentences.what_it_does(table, found.plan.change, scan.option.forecast.remedy)
        yield f"{capital(told)}. {sentences.who_pays(found.base, scan.option)}"
        holds = f"That meets the goal in {whole(scan.holds)} of the simulated markets"
        if scan.safe is None:
            yield f"{holds}, and no amount that was tried does so in {whole(SURE)}."
        else:
            more = f"; {_amount(found, scan.lever, scan.safe)} does so in at least {whole(SURE)}"
            yield f"{holds}{more if scan.holds < SURE else ''}."
        if scan.fails_again is not None:
            yield f"More is not always better: {_amount(found, scan.lever, scan.fails_again)} misses the goal again."
    elif scan.lever != "answer_credit":
        yield f"It went to {sentences.whom(table, found.helped)}."
    steps = _amount(found, scan.lever, round(step, 9)).removeprefix("×").removesuffix(" each")
    yield f"Tried up to {_amount(found, scan.lever, scan.values[-1])}, in steps of {steps}."


def tailored(found: Least) -> str:
    """Equal sums pay some outlets more than they need."""
    base, wanted = found.base.forecast, found.plan.goal
    table = base.outlets
    if found.is_met or wanted.aim != "closures" or not table.has_money:
        return ""
    gaps = sum(base.gaps[row] for row in table.targets[wanted.among])
    return f"Paying each outlet at risk just its own shortfall would also do, for {amounts.money(table, gaps)}."


def chart(found: Least, scan: Scan) -> Chart:
    wanted, table = found.plan.goal, found.base.forecast.outlets
    across = {
        "answer_credit": Axis("Credit", 0, 1, ".0%"),
        "prominence": Axis("Advantage in the ranking", form=".2f"),
        "support": Axis(f"Support for each outlet {f'({table.currency})' if table.currency else ''}", 0),
    }[scan.lever]
    is_readers = wanted.aim == "readers"
    most = max(max(other.measure.max() for other in found.scans), 1)
    up = Axis("Readers get (today is 100)", form=".1f") if is_readers else Axis("Closures", 0, most + 0.5, whole=True)
    line = Line(up.title, scan.values, scan.measure, BLUE, in_legend=False)
    marks = [Mark("", [scan.least], [scan.measure[scan.is_met.argmax()]])] if scan.option else []
    plot = Plot([Rule(y=wanted.readers if is_readers else 0, dash="dash"), line, *marks], across, up, 240)
    enough = f"{_amount(found, scan.lever, scan.least)} is enough" if scan.option else "no amount tried is enough"
    numbers = {across.title.strip(): scan.values.tolist(), up.title: scan.measure.tolist()}
    return Chart(f"{capital(LEVERS[scan.lever])}: {enough}", plot, numbers)
