"""The one palette."""

import colorsys

# The first six are Okabe and Ito's colour-blind-safe hues; all twelve read on light and dark backgrounds.
PALETTE = (
    "#2f83c4", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9",
    "#999933", "#8a6fdf", "#a6761d", "#44aa99", "#e0607e", "#7f8c9a",
)  # fmt: skip
BLUE, ORANGE, GREEN, PINK, RED = PALETTE[:5]
GREY = "#8b929b"


def colour(index: int) -> str:
    """Past the palette, hues a golden angle apart, in turn lighter and darker, so that no two publishers share one."""
    if index < len(PALETTE):
        return PALETTE[index]
    channels = colorsys.hls_to_rgb(index * 0.381966 % 1, (0.42, 0.54, 0.66)[index % 3], 0.5)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


def faint(hex_colour: str, opacity: float = 0.2) -> str:
    """A see-through colour, as #rrggbbaa."""
    return f"{hex_colour}{round(255 * opacity):02x}"


def channels(hex_colour: str) -> list[int]:
    """Red, green, blue and opacity, each up to 255."""
    return list(bytes.fromhex(f"{hex_colour}ff"[1:9]))
