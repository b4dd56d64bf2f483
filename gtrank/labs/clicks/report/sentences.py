"""The lab's results in words. A simulated difference counts only when its 95% interval leaves out zero."""

from dataclasses import dataclass

from gtrank.basics.arrays import Floats
from gtrank.basics.estimates import Estimate, estimate
from gtrank.basics.wording import counted
from gtrank.files.cells import letter
from gtrank.labs.clicks.comparison import Comparison
from gtrank.labs.clicks.dataset import Dataset
from gtrank.labs.clicks.fresh import Fresh
from gtrank.labs.clicks.learning import Learning, Outcomes
from gtrank.labs.clicks.settings import SAFEGUARDS
from gtrank.labs.clicks.users import User
from gtrank.report.drawing.words import amount, amount_difference, whole, with_margin

TEAMS = ("current ranker", "candidate")
VISIBLE = 0.01  # the least difference in nDCG that two decimals always show
FINE = 3  # decimals for the safeguards, whose effects are often small


def verdict(change: Estimate, up: str, level: str, down: str, least: float = VISIBLE) -> str:
    return {1: up, 0: level, -1: down}[change.sign(least)]


@dataclass(frozen=True, eq=False)
class Change:
    """One measure, repeat by repeat, in two settings that share their folds, queries and luck."""

    before: Floats
    after: Floats
    digits: int = 2

    @property
    def paired(self) -> Estimate:
        return estimate(self.after - self.before)

    @property
    def figure(self) -> str:
        return with_margin(estimate(self.after), self.digits)

    @property
    def ends(self) -> tuple[str, str]:
        return amount(self.before.mean(), self.digits), amount(self.after.mean(), self.digits)

    @property
    def written(self) -> float:
        """The difference of the two figures on screen."""
        return amount_difference(self.before.mean(), self.after.mean(), self.digits)

    def note(self, baseline: str) -> str:
        """For a key figure. It starts with a sign only when the change is clear."""
        size = f"{self.written:+.{self.digits}f} against" if self.paired.sign(VISIBLE) else "close to"
        return f"{size} {self.ends[0]} {baseline}"

    def __str__(self) -> str:
        text = with_margin(Estimate(self.written, self.paired.margin), self.digits)
        return ("+" if self.written > 0 else "") + text.replace("± ", "±\N{NO-BREAK SPACE}")


def against_production(result: Learning) -> tuple[Change, Change]:
    """The final ranker, and the lists shown meanwhile, against the production ranker."""
    return Change(result.production, result.finals), Change(result.production_shown, result.experiences)


def effects(guarded: Outcomes, free: Outcomes) -> dict[str, Change]:
    """What safeguards do to the final ranker and to the lists shown: with honest users, then with misleading ones."""
    return {
        f"{subject}, {'misled' if user == 'misleading' else 'honest'}": Change(before, after, FINE)
        for user in free
        for subject, before, after in (
            ("Ranker", free[user].finals, guarded[user].finals),
            ("Lists", free[user].experiences, guarded[user].experiences),
        )
    }


def _queries_behind(result: Learning) -> int:
    """How long the lists shown stay clearly below the old ranker's, from the first query on."""
    behind = [estimate(lists - result.production_shown).sign(VISIBLE) < 0 for lists in result.shown.T]
    return int(result.queries[[*behind, False].index(False)])


def learning_answer(result: Learning, user: User) -> str:
    final, shown = against_production(result)
    ends = verdict(final.paired, "better than", "not clearly different from", "worse than")
    early = _queries_behind(result)
    at_first = f", though clearly worse for the first {early:,} queries" if early else ""
    meanwhile = verdict(
        shown.paired,
        f"better lists on average{at_first}",
        f"lists of about the same quality on average{at_first}",
        "worse lists on average",
    )
    return (
        f"After {result.queries[-1]:,} queries from {user} users the ranker scores {final.ends[1]} out of 1, "
        f"{ends} the old ranker ({final.ends[0]}). Meanwhile users saw {meanwhile}."
    )


def safeguard_names(safeguards: tuple[str, ...]) -> str:
    return " + ".join(SAFEGUARDS[name] for name in safeguards) or "No safeguard"


def safeguards_answer(guarded: Outcomes, free: Outcomes, honest: User, safeguards: tuple[str, ...]) -> str:
    good, _, bad, _ = effects(guarded, free).values()
    if not safeguards:
        return (
            f"With no safeguard, the ranker starts at {amount(free[honest].production.mean(), FINE)} out of 1. "
            f"It ends at {good.ends[0]} with {honest} users and at {bad.ends[0]} with misleading ones."
        )
    saves = verdict(bad.paired, "limits the harm of", "makes no clear difference to", "adds to the harm of")
    costs = verdict(good.paired, "helps learning", "has no clear cost", "slows learning")
    subject = f"“{safeguard_names(safeguards)}”" if len(safeguards) == 1 else "This set of safeguards"
    return (
        f"{subject} {saves} misleading clicks: the ranker ends at {bad.ends[1]} out of 1, against {bad.ends[0]} "
        f"without it. With {honest} users it {costs}: {good.ends[1]} against {good.ends[0]}."
    )


def odds_answer(comparison: Comparison) -> str:
    current, tie, candidate = map(whole, comparison.odds)
    return (
        "Two rankers take turns to build one list, and the user's clicks pick the winner. On this query the current "
        f"ranker wins {current} of the time and the candidate {candidate}; they tie {tie} of the time."
    )


def comparison_answer(comparison: Comparison, step: int) -> str:
    """Step 0 is the two rankings; then comes one step a pick, one for the clicks and one for the verdict."""
    places = len(comparison.shown)
    if step == 0:
        return "The current ranker and a candidate each rank the documents for one query. Press Next."
    if step <= places:
        return _pick(comparison, step - 1)
    if step == places + 1:
        clicked = ", ".join(map(letter, comparison.shown[comparison.clicked])) or "nothing"
        read = int(comparison.read.sum())
        reads = "reads the whole list" if read == places else f"reads as far as place {read}"
        return f"The user, who sees neither grades nor teams, {reads} and clicks {clicked}."
    current, candidate = comparison.credit
    if current == candidate:
        return f"The clicks are level, {current} to {candidate}, so the ranker stays as it is."
    winner = int(candidate > current)
    ahead = amount_difference(comparison.quality[1 - winner], comparison.quality[winner])
    truth = "was indeed better" if ahead > 0 else "was in fact worse" if ahead < 0 else "was about as good as the other"
    moves = "takes a small step toward it" if winner else "stays as it is"
    return (
        f"The {TEAMS[winner]} wins on clicks, {max(current, candidate)} to {min(current, candidate)}, "
        f"so the ranker {moves}. The winner's list {truth}."
    )


def _pick(comparison: Comparison, place: int) -> str:
    team, document = comparison.teams[place], comparison.shown[place]
    why = "has fewer picks, so it" if place % 2 else "wins the coin toss and"
    which = "first choice" if comparison.rankings[team, 0] == document else "best document not yet in the list"
    return f"Place {place + 1}: the {TEAMS[team]} {why} adds {letter(document)}, its {which}."


def fresh_answer(result: Fresh, share: float) -> str:
    def gain(clicks: Estimate) -> str:
        change = Estimate(clicks.mean - result.never, clicks.margin)
        size = counted(abs(int(amount_difference(result.never, clicks.mean, 0))), "click")
        return verdict(change, f"gains {size}", "makes no clear difference", f"loses {size}", 0.5)

    rule = (
        f"Exploring {whole(share)} of the time"
        if share
        else "With no share set aside, just showing whichever document looks better so far"
    )
    return (
        f"Keeping the old document on top earns {amount(result.never, 0)} clicks in {result.queries[-1]:,} queries. "
        f"{rule} {gain(result.fixed_share)}, and Thompson sampling {gain(result.thompson)}."
    )


def describe(data: Dataset) -> str:
    return (
        f"On {data.name}: {len(data.sizes):,} queries, {len(data.grades):,} documents, "
        f"{counted(data.matrix.shape[1], 'usable feature')}, grades 0 to {data.top_grade}."
    ) + "".join(f" {note}" for note in data.notes)
