"""The best policy as a tree, as a map, and beside two engines that never ask."""

from gtrank.labs.dialogue import jaguar
from gtrank.labs.dialogue.planner import Engine, Plan
from gtrank.labs.dialogue.report import charts, sentences
from gtrank.labs.dialogue.report.tree_chart import tree_chart
from gtrank.labs.dialogue.tree import policy_tree
from gtrank.ui import show, work
from gtrank.ui.labs.dialogue import controls


def tree(page: controls.Page) -> None:
    controls.sliders(page)
    plan = controls.plan(page.settings)
    root = work.result("Unrolling the policy", plan.search, lambda _: policy_tree(plan))
    questions = page.figure("Questions asked, on average", root.expected_questions, "policy")
    figures = [*_costs(page, plan, {"prp": "Cost of never asking"}), questions]
    basis = "Costs are averages, in screens. In the tree, a percentage is a share of all searches."
    drawn = {"tree": tree_chart(root), "costs": charts.costs(plan)}
    page.present(sentences.policy(plan, root), figures, {"exact": basis}, **drawn)


def policy_map(page: controls.Page) -> None:
    controls.sliders(page)
    settings, plan, share = page.settings, controls.plan(page.settings), page.settings.car_share
    search = settings.senses, settings.accuracy, settings.screen
    limit = work.result("Pricing a question", (share, search), lambda _: jaguar.break_even(share, *search))
    extent = *search, settings.most_cost
    grid = work.result("Solving the map", extent, lambda progress: jaguar.policy_map(*extent, progress))
    worth = page.figure("A question is worth up to", sentences.worth(limit), "break_even")
    figures = [worth, *_costs(page, plan, {"prp": "Cost of never asking"})]
    basis, chart = "Each cell of the map is solved at its centre.", charts.policies(grid, share, settings.question_cost)
    page.present(sentences.threshold(plan, share, limit), figures, {"exact": basis}, map=chart)


def compare(page: controls.Page) -> None:
    controls.sliders(page)
    settings, plan = page.settings, controls.plan(page.settings)
    search = settings.senses, settings.question_cost, settings.accuracy, settings.screen
    curves = work.result("Solving every share", search, lambda progress: jaguar.cost_curves(*search, progress))
    figures = _costs(page, plan, {engine: name for engine, name in sentences.ENGINES.items() if engine != "best"})
    chart = charts.curves(curves, settings.senses, settings.car_share)
    page.present(sentences.comparison(plan), figures, {"exact": "Costs are averages, in screens."}, curves=chart)


def _costs(page: controls.Page, plan: Plan, rivals: dict[Engine, str]) -> list[show.Figure]:
    """The cost of the best policy, then that of each rival under its label."""
    best = plan.expected_cost, "the best"
    others = (page.figure(label, plan.costs[engine], engine, best, good="down") for engine, label in rivals.items())
    return [page.figure("Cost of the best policy", plan.expected_cost, "cost"), *others]
