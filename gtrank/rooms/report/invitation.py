"""What the projector shows of a room itself: how to join it, and who has."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from markupsafe import Markup

from gtrank.report.drawing.markup import render
from gtrank.rooms.records import Player, Room

_MOST_NAMES = 40


def join_link(base: str, code: str) -> str:
    return f"{base}/play/{code}"


@lru_cache(maxsize=32)
def card(base: str, code: str, is_large: bool) -> Markup:
    """The code, where to type it, and a QR code that holds the join link and nothing else."""
    import segno

    link = join_link(base, code)
    image = segno.make_qr(link, error="m").png_data_uri(scale=8, border=3)
    typed = f"{base.removeprefix('https://').removeprefix('http://')}/play"
    return render("invitation", link=link, image=image, typed=typed, code=code, is_large=is_large)


def roster(room: Room, players: Iterable[Player], moved: Collection[int]) -> Markup:
    """The newest first, and in an open round those who have yet to move."""
    ordered = sorted(players, key=lambda player: (player.number in moved, -player.number))
    names = [(room.label(player), player.number in moved) for player in ordered[:_MOST_NAMES]]
    return render("roster", names=names, more=len(ordered) - len(names))


def time_left(seconds: float) -> str:
    """ "0:42 left", or in hours or days."""
    whole = max(round(seconds), 0)
    if whole < 7200:
        return f"{whole // 60}:{whole % 60:02} left"
    return f"{round(whole / 3600)} hours left" if whole < 2 * 86_400 else f"{round(whole / 86_400)} days left"
