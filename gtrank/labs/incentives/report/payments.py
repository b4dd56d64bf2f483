"""Vouchers for trying the unknown restaurant: the worst case and an ordinary one."""

import math

import numpy as np

from gtrank.labs.incentives.payments import TOLERANCE, PaymentFrontier, guaranteed_share
from gtrank.labs.incentives.report.common import limit
from gtrank.labs.incentives.settings import SECOND
from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.colours import BLUE, GREY, ORANGE
from gtrank.report.drawing.plot import Axis, Band, Dots, Layer, Line, Plot
from gtrank.report.drawing.words import gap, number, percent, whole


def needs_payments(frontier: PaymentFrontier) -> bool:
    return frontier.optimum - frontier.unpaid > TOLERANCE


def sentence(frontier: PaymentFrontier, budget: float, discount: float) -> str:
    promise = (
        f"In the worst case, a voucher budget worth {percent(budget)} of the best possible reward secures "
        f"{limit(guaranteed_share(budget, discount))} of that reward."
    )
    if not needs_payments(frontier):
        return f"{promise} These two restaurants need no vouchers: unpaid diners already do as well as anyone could."
    enough = math.ceil(1000 * frontier.full_price / frontier.optimum - 1e-9) / 1000
    return (
        f"{promise} With these two restaurants the same budget secures {percent(frontier.share(budget))} of it, "
        f"and a budget of {percent(enough)} buys the whole reward."
    )


def frontier_chart(frontier: PaymentFrontier, budget: float, discount: float) -> Chart:
    # The guarantee is steepest near zero, so the points crowd there.
    marked = [budget, discount, min(frontier.full_price / frontier.optimum, 1)]
    budgets = np.union1d(np.linspace(0, 1, 61) ** 2, marked).tolist()
    yours = [guaranteed_share(budget, discount), frontier.share(budget)]
    worst, here = [guaranteed_share(b, discount) for b in budgets], [frontier.share(b) for b in budgets]
    layers: list[Layer] = [
        Band("", budgets, [0] * len(budgets), worst, ORANGE, 0.1),
        Line("Worst case", budgets, worst, ORANGE, "dash"),
        Line("This town", budgets, here, BLUE),
        Dots("Your budget", [budget] * 2, yours, GREY, "diamond"),
    ]
    x = Axis("Budget, as a share of the best reward", -0.02, 1.02, ".1%")
    drawn = Plot(layers, x, Axis("Share of the best reward", 0, 1.04, ".1%"))
    title = f"In the worst case the full reward takes a budget of {whole(discount)}"
    return Chart(title, drawn, {"Budget share": budgets, "Worst case": worst, "This town": here})


def instance_chart(frontier: PaymentFrontier) -> Chart:
    payments, rewards = frontier.payments.tolist(), frontier.rewards.tolist()
    layers: list[Layer] = [
        Line("Best trade-off", payments, rewards, BLUE, in_legend=False),
        Dots("No vouchers", payments[:1], rewards[:1], ORANGE, "square"),
        Dots("Best possible", payments[-1:], rewards[-1:], BLUE),
    ]
    room = max(0.1 * (frontier.optimum - frontier.unpaid), 0.01)
    most = max(1.05 * frontier.full_price, 0.01)
    x = Axis("Vouchers paid, in good meals", -0.03 * most, most, ".4f")
    drawn = Plot(layers, x, Axis("Reward, in good meals", frontier.unpaid - room, frontier.optimum + room, ".4f"))
    title = "Here, vouchers bring nothing more"
    if needs_payments(frontier):
        gain = gap(frontier.unpaid, frontier.optimum)
        title = f"Here, vouchers for {SECOND} worth {number(frontier.full_price, 2)} good meals bring {gain} more"
    return Chart(title, drawn, {"Payments": payments, "Reward": rewards})
