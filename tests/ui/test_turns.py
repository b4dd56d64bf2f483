import threading
import time

import pytest

from gtrank.ui.turns import Queue


def queued(queue, work):
    """Start a thread, and return once it has its place in the queue."""

    def run():
        with queue.turn():
            work()

    last, thread = queue._last, threading.Thread(target=run)
    thread.start()
    while queue._last is last:
        time.sleep(0.001)
    return thread


def test_runs_go_one_at_a_time_in_order_of_arrival_even_past_a_failure():
    queue, order = Queue(longest_turn=60), []
    with pytest.raises(KeyError), queue.turn():  # noqa: PT012
        threads = [queued(queue, lambda k=k: order.append(k)) for k in range(8)]
        order.append("first")
        raise KeyError
    for thread in threads:
        thread.join()
    assert order == ["first", *range(8)]


def test_a_slow_run_does_not_hold_up_the_next():
    queue, ran = Queue(longest_turn=0.01), threading.Event()
    with queue.turn():
        queued(queue, ran.set)
        assert ran.wait(60)
