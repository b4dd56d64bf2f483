"""The optimum as an integer program, for documents on several topics.

`x[i, c]` is 1 when publisher i makes choice c. `y[i, t, s, k]` is 1 when its relevance s on topic t fills slot k there,
which is worth `demand[t] s slots[k]`. A relevance fills at most one slot, and only if chosen; a slot holds at most one.
"""

from functools import lru_cache

import numpy as np

from gtrank.basics.arrays import Ints
from gtrank.model.game import Game

_VARIABLES_AN_EFFORT, _FEWEST, _MOST = 25_000, 15_000, 60_000
_MOST_NODES = 50
_SCALE = 1e5  # the solver stops within 1e-6 of the best


def solved(game: Game, effort: float = 0.0) -> tuple[Ints | None, bool]:
    """The best profile that the solver found, if the program is small enough, and whether it proved that the best."""
    offered = sum(np.count_nonzero(np.diff(np.sort(table, axis=0), axis=0, prepend=0)) for table in game.documents)
    if sum(game.shape) + offered * len(game.rules.slots) > np.clip(effort * _VARIABLES_AN_EFFORT, _FEWEST, _MOST):
        return None, False
    arrays = np.vstack(game.documents), game.demand, game.rules.slots
    choices, is_exact = _solved(game.shape, *(array.tobytes() for array in arrays))
    return (np.array(choices) if choices else None), is_exact


@lru_cache(maxsize=8)  # the optimum is the same under every ranker, so a slider asks for it again and again
def _solved(shape: tuple[int, ...], *arrays: bytes) -> tuple[tuple[int, ...], bool]:
    from scipy import sparse
    from scipy.optimize import Bounds, LinearConstraint, milp

    documents, demand, slots = map(np.frombuffer, arrays)
    documents, owner = documents.reshape(sum(shape), -1), np.repeat(np.arange(len(shape)), shape)
    choice, topic = np.nonzero(documents)
    offers, offer = np.unique([owner[choice], topic, documents[choice, topic]], axis=1, return_inverse=True)
    on_topic, count = offers[1].astype(int), offers.shape[1]

    def ones(rows: Ints, columns: Ints, size: tuple[int, int]) -> sparse.csr_array:
        return sparse.csr_array((np.ones(len(rows)), (rows, columns)), size)

    chooses = ones(owner, np.arange(len(owner)), (len(shape), len(owner)))
    makes = ones(offer.ravel(), choice, (count, len(owner)))
    fills = sparse.kron(sparse.eye_array(count), np.ones((1, len(slots))))
    holds = sparse.kron(ones(on_topic, np.arange(count), (len(demand), count)), sparse.eye_array(len(slots)))
    most = np.repeat([1, 0, 1], [len(shape), count, holds.shape[0]])
    worth = np.append(np.zeros(len(owner)), np.outer(demand[on_topic] * offers[2], slots))
    result = milp(
        -_SCALE * worth,
        constraints=LinearConstraint(sparse.block_array([[chooses, None], [-makes, fills], [None, holds]]), ub=most),
        integrality=np.arange(len(worth)) < len(owner),
        bounds=Bounds(0, 1),
        options={"node_limit": _MOST_NODES, "mip_rel_gap": 0},
    )
    if result.x is None:
        return (), False
    picks = np.split(result.x[: len(owner)], np.cumsum(shape)[:-1])
    return tuple(int(picked.argmax()) for picked in picks), result.success
