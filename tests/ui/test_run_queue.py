import threading
import time

import pytest

from gtrank.ui.workarounds.run_queue import Queue


def queued(queue, work):
    """Start a thread, and return once it has its place in the queue."""

    def run():
        with queue.turn():
            work()

    waiting, thread = len(queue._waiting), threading.Thread(target=run)
    thread.start()
    while len(queue._waiting) == waiting and thread.is_alive():
        time.sleep(0.001)
    return thread


@pytest.mark.parametrize(
    ("behind", "longest_wait", "order"), [(600, 600, [0, 1, 2, 3]), (0, 600, [3, 2, 1, 0]), (0, 0, [0, 1, 2, 3])]
)
def test_runs_go_one_at_a_time_even_past_a_failure(behind, longest_wait, order):
    queue, ran = Queue(600, behind, longest_wait), []
    with pytest.raises(KeyError), queue.turn():  # noqa: PT012
        threads = [queued(queue, lambda k=k: ran.append(k)) for k in range(4)]
        ran.append("first")
        raise KeyError
    for thread in threads:
        thread.join()
    assert ran == ["first", *order]


def test_a_slow_run_does_not_hold_up_the_next():
    queue, ran = Queue(longest_turn=0.01), threading.Event()
    with queue.turn():
        queued(queue, ran.set)
        assert ran.wait(60)
