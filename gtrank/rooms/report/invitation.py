"""How to join a room, as the projector shows it."""

from functools import lru_cache

from markupsafe import Markup

from gtrank.report.drawing.markup import render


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
