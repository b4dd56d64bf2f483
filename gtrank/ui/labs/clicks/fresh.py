"""Exploration for fresh documents."""

from gtrank.labs.clicks.fresh import BATCHES, NEWCOMERS, explore_fresh
from gtrank.labs.clicks.report import charts, sentences
from gtrank.report.drawing.words import amount, whole, with_margin
from gtrank.report.parts import Kind
from gtrank.ui import show, work
from gtrank.ui.labs.clicks import common

METHOD = """
A new document has no clicks, so it ranks low, so it gets no clicks (Schuth, 2014). This model of the trap is ours.
There is one top slot. The old document's click rate is $c$. The new one's is drawn once from Beta(1, $b$), with $b$ set
by the average that you choose: most new documents are below that average, and a few are far above it.

- **Never exploring** keeps the old document, and earns $c$ a query.
- **A fixed share** of queries shows the new document. The rest show whichever has the higher estimated rate.
- **Thompson sampling** (Thompson, 1933) shows each document with the chance that it is the better one.
- **The oracle** knows both rates, and earns $c + (1 - c)^{b + 1} / (b + 1)$ a query. No rule can expect more.

The ranker learns both rates from clicks, and starts by thinking every rate equally likely. So it tries the new document
even with a fixed share of 0, once the old one's estimate falls under a half. With a head start it knows $c$ and $b$.
"""


def draw(page: common.Page) -> None:
    form, settings = page.form, page.settings
    with page.controls:
        form.slider("share", "Share of queries that explore", 0.01, format="percent", term="fixed_share")
        form.slider("incumbent", "Old document's click rate", 0.05, format="percent", term="click_rate")
        form.slider("newcomer", "New documents' average rate", 0.05, format="percent", term="fresh")
        with show.extras("More settings", "fresh"):
            form.toggle("informed", "Give the ranker a head start", term="head_start")
            form.slider("queries", "Queries", 200, term="queries")
            form.seed()
    asked = settings.incumbent, settings.newcomer, settings.share, settings.queries, settings.informed, settings.seed
    with page.results:
        result = work.result("Simulating new documents", asked, lambda done: explore_fresh(*asked, progress=done))
    figures = [
        page.figure("Clicks, never exploring", amount(result.never, 0), "fresh"),
        page.figure("Fixed share", with_margin(result.fixed_share, 0), "fixed_share"),
        page.figure("Thompson sampling", with_margin(result.thompson, 0), "thompson"),
        page.figure("Knowing both rates (oracle)", amount(result.oracle, 0), "oracle"),
    ]
    runs = f"{BATCHES * NEWCOMERS:,} new documents, seed {settings.seed}"
    chance = f"The chance that the new document is the better one is {whole(result.chance_better)}."
    bases: dict[Kind, str] = {
        "simulated": f"Fixed share and Thompson sampling: {runs}; bands and ± are 95% intervals.",
        "exact": f"Never exploring and the oracle. {chance}",
    }
    page.present(sentences.fresh_answer(result, settings.share), figures, bases, fresh=charts.fresh_chart(result))
