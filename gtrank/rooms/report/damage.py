"""What a host is told when some of her room's stored data cannot be read."""

from gtrank.basics.wording import listed
from gtrank.rooms.records import Room

NO_MARKET = "This room's stored market is damaged, so the topic game needs a new room; votes and contests can go on."


def notice(room: Room) -> str:
    """Empty for a sound room. Rounds are numbered as in the downloads, across all activities."""
    sentences = [] if room.has_market else [NO_MARKET]
    for kind, consequence in (
        ("lost", "left out of the scores and downloads. The other rounds are whole."),
        ("display", "whole but for what you had shown or hidden there; set that again."),
    ):
        if numbers := [str(round_.number) for round_ in room.rounds if round_.damage == kind]:
            subject = "Round {} of this room is" if len(numbers) == 1 else "Rounds {} of this room are"
            sentences.append(f"{subject.format(listed(numbers))} damaged in the server's file, and {consequence}")
    return " ".join(sentences)
