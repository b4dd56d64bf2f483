"""Simulated documents and queries whose relevance is known."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from gtrank.basics.arrays import Floats, Ints

DOCUMENTS_A_TOPIC = 40
QUERIES = 200
DOCUMENT_WORDS = 100
QUERY_WORDS = 2


@dataclass(frozen=True, eq=False)
class Corpus:
    """Texts as words, and the topic of each. A document is relevant to the queries of its own topic."""

    topics: tuple[str, ...]
    documents: tuple[tuple[str, ...], ...]
    document_topics: Ints
    queries: tuple[tuple[str, ...], ...]
    query_topics: Ints

    @property
    def relevant(self) -> np.ndarray:
        """A (queries, documents) array of truth values."""
        return self.query_topics[:, None] == self.document_topics

    def title(self, document: int) -> str:
        return f"{self.topics[self.document_topics[document]]} {document + 1}"


def simulated_corpus(seed: int) -> Corpus:
    """Each document draws 10% to 30% of its words from its topic, up to 15% from one other, and 10% from any topic.

    The rest are common words. A query is two different words of a random topic.
    """
    lists = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
    groups = [text.split() for text in (*lists["topics"].values(), lists["common"])]
    words = np.array([word for group in groups for word in group])
    models = _word_chances(groups)
    topics = len(groups) - 1
    generator = np.random.default_rng(seed)

    document_topics = generator.permutation(np.repeat(np.arange(topics), DOCUMENTS_A_TOPIC))
    documents = []
    for topic in document_topics:
        mixture = np.r_[np.full(topics, 0.1 / topics), 0]
        mixture[topic] += generator.uniform(0.1, 0.3)
        mixture[(topic + generator.integers(1, topics)) % topics] += generator.uniform(0, 0.15)
        mixture[-1] = 1 - mixture.sum()
        documents.append(tuple(generator.choice(words, DOCUMENT_WORDS, p=mixture @ models).tolist()))
    query_topics = generator.integers(topics, size=QUERIES)
    queries = [
        tuple(generator.choice(words, QUERY_WORDS, replace=False, p=models[topic]).tolist()) for topic in query_topics
    ]
    return Corpus(tuple(lists["topics"]), tuple(documents), document_topics, tuple(queries), query_topics)


def _word_chances(groups: list[list[str]]) -> Floats:
    """A (groups, all words) array: within its group, the word of rank r has a chance in proportion to 1 / (r + 10)."""
    from scipy.linalg import block_diag

    weights = block_diag(*(1 / (np.arange(1, len(group) + 1) + 10) for group in groups))
    return weights / weights.sum(axis=1, keepdims=True)
