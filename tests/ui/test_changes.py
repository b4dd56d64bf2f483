"""A browser that gets only what changed, against one that gets everything."""

import random

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.forward_msg_cache import populate_hash_if_needed

from gtrank.ui.workarounds.changes import Browser


def at(place, **delta):
    message = ForwardMsg(metadata={"delta_path": place}, delta=delta)
    populate_hash_if_needed(message)
    return message


def text(place, body, **more):
    return at(place, new_element={"text": {"body": body}, **more})


def start(script="market"):
    return ForwardMsg(new_session={"page_script_hash": script})


def end(status=ForwardMsg.FINISHED_SUCCESSFULLY):
    return ForwardMsg(script_finished=status)


class Tab:
    """Streamlit's page: a tree by place, in which each node remembers the run that sent it."""

    def __init__(self):
        self.nodes, self.run, self.script = {}, 0, ""

    def take(self, messages):
        for message in messages:
            if place := tuple(message.metadata.delta_path):
                assert len(place) == 2 or self.nodes[place[:-1]][0].HasField("add_block")
                if not (place in self.nodes and self.nodes[place][0] == message.delta):
                    self.nodes = {other: node for other, node in self.nodes.items() if other[:-1] != place}
                self.nodes[place] = message.delta, self.run
            elif message.HasField("new_session"):
                self.nodes = self.nodes if self.script == message.new_session.page_script_hash else {}
                self.run, self.script = self.run + 1, message.new_session.page_script_hash
            elif message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY and not message.metadata.run.fragment_ids:
                self.nodes = {place: node for place, node in self.nodes.items() if node[1] == self.run}
        return {place: delta for place, (delta, _) in self.nodes.items()}


def a_run(rng):
    def seldom(usual, other):
        return other if rng.random() < 0.1 else usual

    messages = [start(seldom("market", "policy")), at((0, 0), add_block={"id": seldom("fold", "box")})]
    messages += [text((0, 0, k), rng.choice("aab")) for k in range(seldom(2, 3))]
    messages += seldom([], [text((0, 0), "in the block's place")]) + seldom([text((0, 1), "foot")], [])
    return seldom([*messages, end()], [*messages[: rng.randint(1, 4)], end(ForwardMsg.FINISHED_EARLY_FOR_RERUN)])


def test_the_page_is_always_the_one_that_every_message_would_have_made():
    rng, browser, sparing, plain, spared = random.Random(0), Browser(), Tab(), Tab(), 0
    for _ in range(1500):
        messages = a_run(rng)
        cut = rng.choice([0, 1, 1, 1, 3])
        for flush in (messages[:cut], messages[cut:]):
            expected, needed = plain.take(flush), browser.needs(flush)
            assert sparing.take(needed) == expected
            spared += len(flush) - len(needed)
    assert spared > 500


def test_a_value_that_is_set_and_a_large_element_are_sent_again_and_now_and_then_so_is_everything():
    def needed():
        elements = text((0, 0), "same"), text((0, 1), "set", has_one_shot_effect=True), text((0, 2), "large" * 9000)
        return [message.metadata.delta_path[1] for message in browser.needs([start(), *elements, end()])[1:-1]]

    browser = Browser()
    assert [needed() for _ in range(21)] == [[0, 1, 2], *[[1, 2]] * 18, [0, 1, 2], [1, 2]]
