"""Answering a strong ranker: a weak engine learns from the strong one's top results."""

from gtrank.basics.estimates import margin
from gtrank.labs.duels import search_duel
from gtrank.labs.duels.report import retrieval as report
from gtrank.labs.duels.retrieval import SearchDuel
from gtrank.labs.duels.settings import DuelSettings
from gtrank.ui import show, work
from gtrank.ui.form import Form
from gtrank.ui.lab import Page

METHOD = r"""
Both engines rank the same 400 documents with BM25. The weak one has indexed only the start of each document.
For each query it reads the strong engine's top results in full. Their 50 most frequent words, with their frequencies,
are its **relevance model** $R$. It scores a document $d$ in its own index by $\sum_w R(w) \log p(w \mid d)$, with
Dirichlet smoothing.

- **Re-rank** sorts the weak top 100 by a weighted sum of its own score and the model's, each scaled from 0 to 1.
- **Re-rank and mix** fills each position from the strong list with the chance you set, or else from the re-ranked list.
- **Mix, skip those read** does the same, but never shows a result that it read. It takes from further down the strong
  list, whose order it can see.

The documents are simulated: 100 words each, drawn from model-written word lists for ten topics. A document is relevant
to the queries of its main topic. Such text follows the very model that the weak engine assumes, so expect smaller gains
on real text. The intervals are 95% t intervals over the 200 queries, for this seed's documents.

The idea is from Izsak, Raiber, Kurland and Tennenholtz, *The Search Duel* (2014), and relevance models are from
Lavrenko and Croft (2001). The documents and these versions of the strategies are ours.
"""


def draw(page: Page[DuelSettings]) -> None:
    form, settings = page.form, page.settings
    with page.controls:
        answers = {name: report.NAMES[name] for name in ("reranked", "mixed", "different")}
        form.choice("strategy", "The weak engine's answer", answers, "radio", term="answer")
        form.slider("gap", "Gap in strength", 5, format="%d%%", term="gap")
        form.slider("observed", "Strong results it reads", 1, term="relevance_model")
        form.slider("mixing", "Mixing, for the two answers that mix", 5, format="%d%%", term="mixing")
        with show.extras("Model weight and seed", "retrieval"):
            form.slider("model_weight", "Weight of the model", 5, format="%d%%", term="model_weight")
            form.seed()
    asked = {share: form.get(share) / 100 for share in ("gap", "mixing", "model_weight")}
    asked |= {"observed": settings.observed, "seed": settings.seed}
    with page.results:
        duel = work.result("Running both engines", tuple(asked.values()), lambda _: search_duel(**asked))
    answer, strong = duel.outcomes[settings.strategy], duel.outcomes["strong"]
    shares = (
        ("Relevant results, weak engine (precision)", answer.precision, "precision"),
        ("Relevant results, strong engine", strong.precision, "precision"),
        ("Results that the two share (overlap)", answer.overlap, "overlap"),
    )
    figures = [page.figure(label, f"{report.in_ten(share)} of 10", term) for label, share, term in shares]
    basis = (
        f"Seed {settings.seed}, {len(answer.lists)} queries. Bars are 95% intervals: for the chosen answer, "
        f"±{report.in_ten(margin(answer.precisions))} relevant results. Dotted lines follow the mixing from "
        "0% to 100%. Simulated text flatters relevance models, so expect smaller gains on real text."
    )
    chart = report.tradeoff_chart(duel, settings.strategy)
    sentence = report.sentence(duel, settings.strategy, asked["mixing"])
    page.present(sentence, figures, {"simulated": basis}, precision_and_overlap=chart)
    with page.results:
        _one_query(form, duel)


def _one_query(form: Form[DuelSettings], duel: SearchDuel) -> None:
    strategy, query = form.value.strategy, form.value.query
    form.choice("query", "The lists side by side, for the query", report.query_names(duel))
    show.caption(
        f"Words learned from the strong results: {report.learned_words(duel, query)}. "
        "✓ relevant, ✗ not relevant, ★ also in the strong top ten."
    )
    show.table(report.lists_table(duel, strategy, query), "result_lists")
    with show.extras("The documents' text", "texts"):
        show.table(report.texts_table(duel, strategy, query), "documents")
