"""The ranking duel: order the pages, then see the best response and the unbeatable lottery."""

import streamlit as st

from gtrank.labs.duels import ranking_duel
from gtrank.labs.duels.ranking import RankingDuel
from gtrank.labs.duels.report import ranking as report
from gtrank.labs.duels.settings import PAGE_NAMES, DuelSettings
from gtrank.ui import show, widgets, work
from gtrank.ui.form import Form
from gtrank.ui.lab import Page

STEPS = {"try": "1. Try to beat it", "response": "2. See the best response", "lottery": "3. See the unbeatable lottery"}
METHOD = r"""
A user wants page $i$ with chance $p_i$ and picks the engine that ranks it higher. A tie splits the user.
If $X_{ij}$ and $Y_{ij}$ are the chances that the two engines put page $i$ at position $j$, the first one wins

$$
\sum_i p_i \sum_j X_{ij}\Big(\tfrac12 Y_{ij} + \sum_{k>j} Y_{ik}\Big).
$$

- **The best response** to a known rival is an assignment of pages to positions, solved exactly.
- **An unbeatable lottery** wins at least half against every ranking. A linear program finds the ones with the least
  and the most welfare, and Birkhoff's decomposition turns each into a list of rankings. Other lists can do as well.
- **Welfare** counts position $j$ of $n$ as worth $n - j$. Best result first (PRP) gives the most. The price of
  competition is the welfare of the worst unbeatable lottery over that of the PRP. It is never below 61.2%.

Each user wants one page, looks at both engines and has no loyalty. Welfare rates one engine's list; a user who takes
the better of two lists can do better. Pages in equal demand keep the order of the sliders.

The game is from Immorlica, Kalai, Lucier, Moitra, Postlewaite and Tennenholtz, *Dueling Algorithms* (2011). The price
and its bound are from Dehghani, Hajiaghayi, Mahini and Seddighin, *Price of Competition and Dueling Games* (2016).
The example is ours.
"""


def draw(page: Page[DuelSettings]) -> None:
    form, settings = page.form, page.settings
    form.include("your order", "order")
    form.include("the lottery shown", "lottery")
    form.include("the users of pages out of play", *(f"demand.{number}" for number in range(len(PAGE_NAMES))))
    demand = settings.demand[: settings.pages]
    duel = work.result("Solving the duel", demand, lambda _: ranking_duel(demand))
    with page.controls:
        form.choice("step", "Step", STEPS, "radio", label_visibility="collapsed")
        _order_editor(form, duel)
        with show.extras("Pages, and who wants them", "demand"):
            form.slider("pages", "Pages", 1, term="ranking_duel")
            st.markdown("**Users who want each page**", help=form.tip("demand"))
            for number, name in enumerate(PAGE_NAMES[: settings.pages]):
                form.slider(f"demand.{number}", name, 1)
    (_lottery if settings.step == "lottery" else _against_prp)(page, duel)


def _order_editor(form: Form[DuelSettings], duel: RankingDuel) -> None:
    def move(page: int, places: int) -> None:
        form.update(order=form.value.moved(page, places))

    order = form.value.order_in_play
    st.markdown("**Your results for “mercury”**")
    with st.container(gap="xsmall"):
        for position, page in enumerate(order):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
                st.text(f"{position + 1}. {PAGE_NAMES[page]}", width="stretch")
                for arrow, name, places, end in (("↑", "up", -1, 0), ("↓", "down", 1, len(order) - 1)):
                    widgets.once(arrow, f"{name}_{page}", move, page, places, disabled=position == end)
    copied, icon = {"order": form.value.reordered(duel.prp)}, ":material/content_copy:"
    widgets.button("Copy the rival's order", "copy_prp", form.update, copied, type="tertiary", icon=icon)


def _against_prp(page: Page[DuelSettings], duel: RankingDuel) -> None:
    yours = page.settings.order_in_play
    if page.settings.step == "try":
        sentence, order, player = report.try_sentence(duel, yours), yours, "Your order"
        other = page.figure("Users the rival wins", report.won(duel.score(duel.prp, yours)), "score")
    else:
        sentence, order, player = report.response_sentence(duel, PAGE_NAMES), duel.best_response, "The best response"
        other = page.figure("Users the best response wins", report.won(duel.best_score_against_prp), "best_response")
    won = page.figure("Users your order wins", report.won(duel.score(yours)), "score")
    welfare = page.figure(f"Welfare from {player.lower()}", report.welfare_kept(duel, order), "welfare")
    basis = "A tie splits a page's users evenly. Welfare is 100% under best result first (PRP)."
    chart = report.pages_chart(duel, order, PAGE_NAMES, player)
    page.present(sentence, [won, other, welfare], {"exact": basis}, ranking_duel=chart)


def _lottery(page: Page[DuelSettings], duel: RankingDuel) -> None:
    lottery = duel.worst_lottery if page.settings.lottery == "worst" else duel.best_lottery
    worst, best = report.welfare_kept(duel, duel.worst_lottery), report.welfare_kept(duel, duel.best_lottery)
    yours = report.won(duel.score(page.settings.order_in_play, lottery))
    figures = [
        page.figure("Users your order wins against the lottery", yours, "lottery"),
        page.figure("Welfare left at worst, higher is better (price of competition)", worst, "price_of_competition"),
        page.figure("Welfare left at best", best, "welfare"),
    ]
    basis = "By linear programming. Try any order: none wins more than half against this lottery."
    page.present(report.lottery_sentence(duel), figures, {"exact": basis})
    with page.results:
        names = {"worst": "Worst for users", "best": "Best for users"}
        page.form.choice("lottery", "Which unbeatable lottery to show", names, "radio", horizontal=True)
        show.chart(report.lottery_chart(duel, lottery, PAGE_NAMES), "unbeatable_lottery")
        st.markdown("**The rankings that the lottery draws from**")
        show.table(report.lottery_table(lottery, PAGE_NAMES), "lottery_rankings", {"Chance": "percent"})
