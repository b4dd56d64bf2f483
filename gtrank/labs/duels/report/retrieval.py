"""The answer to a strong ranker as a sentence, a chart and tables."""

from collections import Counter

import numpy as np

from gtrank.basics.estimates import estimate, margin
from gtrank.files.csv_export import Columns
from gtrank.labs.duels.retrieval import MIXINGS, SHOWN, SearchDuel, Strategy
from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.colours import BLUE, GREEN, GREY, ORANGE, PINK
from gtrank.report.drawing.plot import Axis, Dots, Layer, Line, Plot, Symbol
from gtrank.report.drawing.words import amount, whole

NAMES: dict[Strategy, str] = {
    "strong": "Strong engine",
    "weak": "Weak engine alone",
    "reranked": "Re-rank",
    "mixed": "Re-rank and mix",
    "different": "Mix, skip those read",
}
_MARKS: dict[Strategy, tuple[str, Symbol]] = {
    "strong": (ORANGE, "star"),
    "weak": (GREY, "x"),
    "reranked": (BLUE, "circle"),
    "mixed": (GREEN, "square"),
    "different": (PINK, "diamond"),
}
_ACTIONS: dict[Strategy, str] = {
    "reranked": "re-ranking with what it learns from the strong one",
    "mixed": "learning from the strong engine and mixing in its results",
    "different": "mixing the lists and skipping the results it read",
}
_UNMIXED: dict[Strategy, str] = _ACTIONS | {
    "mixed": _ACTIONS["reranked"],
    "different": "re-ranking and skipping the results it read",
}


def in_ten(share: float) -> str:
    """A mean share of the top ten as a number of results."""
    return amount(SHOWN * share, 1)


def sentence(duel: SearchDuel, strategy: Strategy, mixing: float) -> str:
    action = (_ACTIONS if mixing else _UNMIXED)[strategy]
    answer, weak, strong = (duel.outcomes[name] for name in (strategy, "weak", "strong"))
    return (
        f"By {action}, the weak engine gets {in_ten(answer.precision)} relevant results in its top ten, "
        f"against {in_ten(weak.precision)} alone and {in_ten(strong.precision)} for the strong engine. "
        f"On average it shares {in_ten(answer.overlap)} of the ten with the strong engine."
    )


def tradeoff_chart(duel: SearchDuel, strategy: Strategy) -> Chart:
    """Precision against overlap for each strategy, with the paths that the mixing traces."""
    layers: list[Layer] = []
    for name, curve in duel.curves.items():
        x, y = [SHOWN * outcome.overlap for outcome in curve], [SHOWN * outcome.precision for outcome in curve]
        notes = [f"{NAMES[name]}, mixing {whole(mixing)}" for mixing in MIXINGS]
        layers.append(Line("", x, y, _MARKS[name][0], "dot", 1.5, notes=notes))
    for name, outcome in duel.outcomes.items():
        x, y, size = [SHOWN * outcome.overlap], [SHOWN * outcome.precision], 14 if name == strategy else 10
        half = SHOWN * margin(outcome.precisions)
        layers.append(Dots(NAMES[name], x, y, *_MARKS[name], size, [y[0] - half], [y[0] + half]))
    across = Axis("Results shared with the strong top ten", -0.4, SHOWN + 0.4, ".1f")
    drawn = Plot(layers, across, Axis("Relevant results in the top ten", 0, SHOWN + 0.4, ".1f"), 350)
    rows = [(name, None, outcome) for name, outcome in duel.outcomes.items()]
    paths = [(name, *point) for name, curve in duel.curves.items() for point in zip(MIXINGS, curve, strict=True)]
    names, mixings, outcomes = zip(*rows, *paths, strict=True)
    columns: Columns = {
        "Strategy": [NAMES[name] for name in names],
        "Mixing (empty: as set)": mixings,
        "Precision at 10": [outcome.precision for outcome in outcomes],
        "Precision, 95% half-width": [margin(outcome.precisions) for outcome in outcomes],
        "Overlap at 10": [outcome.overlap for outcome in outcomes],
        "Overlap, 95% half-width": [margin(outcome.overlaps) for outcome in outcomes],
    }
    return Chart(f"{_standing(duel, strategy)} (top left is good and different)", drawn, columns)


def query_names(duel: SearchDuel) -> dict[int, str]:
    corpus = duel.corpus
    return {
        query: f"{query + 1}. {' '.join(words)} ({corpus.topics[corpus.query_topics[query]]})"
        for query, words in enumerate(corpus.queries)
    }


def lists_table(duel: SearchDuel, strategy: Strategy, query: int) -> Columns:
    """One query's lists. A tick marks a relevant document, and a star one that is also in the strong top ten."""
    relevant, strong = duel.corpus.relevant[query], duel.outcomes["strong"].lists[query]

    def entries(name: Strategy) -> list[str]:
        return [
            f"{'✓' if relevant[document] else '✗'} {duel.corpus.title(document)}"
            + (" ★" if name != "strong" and document in strong else "")
            for document in duel.outcomes[name].lists[query].tolist()
        ]

    return {"Strong engine": entries("strong"), "Weak, alone": entries("weak"), "Weak, answering": entries(strategy)}


def texts_table(duel: SearchDuel, strategy: Strategy, query: int) -> Columns:
    """The text of every document in `lists_table`."""
    documents = np.unique([duel.outcomes[name].lists[query] for name in ("strong", "weak", strategy)]).tolist()
    return {
        "Document": [duel.corpus.title(document) for document in documents],
        "Text": [" ".join(duel.corpus.documents[document]) for document in documents],
    }


def learned_words(duel: SearchDuel, query: int) -> str:
    """The six words that most set the relevance model apart from all documents, by relative entropy."""
    from scipy.special import rel_entr

    everywhere = Counter(word for document in duel.corpus.documents for word in document)
    background = np.array([everywhere[word] for word in duel.words]) / everywhere.total()
    telling = np.argsort(-rel_entr(duel.models[query], background), kind="stable")
    return ", ".join(duel.words[word] for word in telling[:6])


def _standing(duel: SearchDuel, strategy: Strategy) -> str:
    """How a strategy compares with the strong engine, by the 95% interval of the difference on the same queries."""
    lead = duel.outcomes[strategy].precisions - duel.outcomes["strong"].precisions
    if not (direction := estimate(lead).direction):
        return "The weak engine is now not clearly better or worse than the strong one"
    return f"The weak engine now finds {'more' if direction > 0 else 'fewer'} relevant results than the strong one"
