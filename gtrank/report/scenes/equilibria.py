"""The views of the Equilibria page."""

from dataclasses import replace

from gtrank.analysis.market import play
from gtrank.analysis.market.outcome import is_profile, moves, outcome_of
from gtrank.basics.arrays import Profile
from gtrank.basics.wording import mid_sentence
from gtrank.report.drawing.chart import Chart
from gtrank.report.market import chances, equilibria, market_pictures, market_text
from gtrank.report.market import dynamics as dynamics_report
from gtrank.report.market import populations as populations_report
from gtrank.report.market.arrangement import beside_the_best
from gtrank.report.parts import Basis, Scene, Sentence
from gtrank.report.scenes import common
from gtrank.report.scenes.solved import Solved
from gtrank.solvers.size import has_table


def shown_group(at: Solved) -> int:
    return next((k for k, g in enumerate(at.solution.pure.groups) if at.outcome and g.profile == at.outcome.profile), 0)


def groups(at: Solved, page: int, found: tuple[int, ...]) -> Scene:
    scenario, solution, listed = at.scenario, at.solution, at.solution.pure.groups
    if listed:
        page = page if page * equilibria.A_PAGE < len(listed) else 0
        cards = equilibria.group_cards(solution, page, listed[shown_group(at)].profile, found)
    elif solution.mixed and solution.mixed.equilibria:
        cards = equilibria.mixed_cards(scenario, solution.mixed)
    else:
        cards = _why_not_the_best(at, found)
    is_duel = len(scenario.publishers) == 2 and has_table(scenario)
    return {
        "answer": Sentence(market_text.census(solution)),
        "basis": common.basis(at),
        "equilibria": cards,
        "matrix": equilibria.matrix(scenario) if is_duel else None,
        **_chances(at, found),
    }


def _why_not_the_best(at: Solved, found: tuple[int, ...]) -> Chart:
    """What there is to show where no equilibrium is known."""
    table = equilibria.move_table(at.scenario, moves(at.scenario, at.solution.optimal_profile), found)
    best = "the best possible arrangement" if at.solution.optimum_exact else "the best arrangement found"
    return replace(table, title=f"In {best}, {mid_sentence(table.title)}")


def _chances(at: Solved, found: tuple[int, ...]) -> Scene:
    """Where nobody settles in a market with tactics: those of the first mixed equilibrium."""
    if not (at.scenario.tactics and at.solution.basis == "mixed"):
        return {"chances": None, "tactic_chances": None}
    first, *others = at.solution.leading.equilibria

    def titled(chart: Chart | None) -> Chart | None:
        return replace(chart, title=f"{chart.title}, in the worst equilibrium") if chart and others else chart

    return {
        "chances": titled(chances.by_topic(at.scenario, first, found)),
        "tactic_chances": titled(chances.by_tactic(at.scenario, first, found)),
    }


def prices(at: Solved) -> Chart:
    return equilibria.price_table(at.results.full_solution(at.solution, at.effort))


def who_moves(at: Solved, wanted: Profile, mover: int, found: tuple[int, ...]) -> Scene:
    scenario = at.scenario
    profile = wanted if is_profile(scenario, wanted) else at.arrangement().profile
    each, outcome = moves(scenario, profile), outcome_of(scenario, profile)
    return {
        "answer": Sentence(market_text.who_moves(scenario, each)),
        "moves": equilibria.move_table(scenario, each, found),
        "offers": market_pictures.offer_bars(scenario, each[mover if mover < len(each) else 0]),
        "arrangement_picture": beside_the_best(at.solution, outcome, "Your arrangement", found),
    }


def mixed(at: Solved, found: tuple[int, ...] = ()) -> Scene:
    full = at.results.full_solution(at.solution, at.effort)
    scene: Scene = {"answer": Sentence(equilibria.mixed_sentence(full)), "basis": None, "mixed": None}
    if full.mixed and full.mixed.equilibria:
        note = "Every equilibrium is one of these or a blend of them." if full.mixed.complete else "Others may exist."
        note += " Each was checked: nobody gains by moving."
        scene["basis"] = Basis("exact" if full.mixed.complete else "bound", note)
        scene["mixed"] = equilibria.mixed_cards(at.scenario, full.mixed)
    return scene | _chances(at, found) | {"prices": prices(at)}


def _start(at: Solved, wanted: Profile) -> Profile:
    return wanted if is_profile(at.scenario, wanted) else play.first_instinct(at.scenario)


def dynamics(at: Solved, start: Profile, rule: play.Rule, seed: int) -> Scene:
    run = at.results.played(at.scenario, _start(at, start), rule, seed)
    basis = Basis("exact", "This start always leads along this path. Of equally good moves, the first is taken.")
    if rule == "no_regret":
        basis = Basis("simulated", f"One run with seed {seed}. Another seed gives another path and average.")
    return {
        "answer": Sentence(dynamics_report.summary(run)),
        "basis": basis,
        "dynamics": dynamics_report.course(run),
        "cycle": dynamics_report.cycle(run),
        "account": dynamics_report.account(run),
    }


def populations(at: Solved, start: Profile) -> Scene:
    charts = "first_shares", "second_shares", "shares_welfare"
    if reason := play.why_no_replicator(at.scenario):
        return {"answer": Sentence(reason), **dict.fromkeys(("basis", *charts))}
    run = at.results.replicated(at.scenario, _start(at, start))
    scene: Scene = {"answer": Sentence(populations_report.summary(run)), "basis": populations_report.BASIS}
    return scene | dict(zip(charts, populations_report.charts(run), strict=True))
