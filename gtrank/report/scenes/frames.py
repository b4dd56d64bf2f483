"""What a dragged slider and an interactive page both make of a view at many values: its HTML, and where it tips."""

from gtrank.analysis.market.solution import Solution
from gtrank.analysis.policy.tipping import tips_among
from gtrank.model.games import game_of
from gtrank.report.parts import Scene, html
from gtrank.report.policy.axis_text import what_tips

Frame = dict[str, str]  # HTML, by the key of each part


def rendered(scene: Scene) -> Frame:
    return {key: html(part) for key, part in scene.items()}


def tips_between(low: Solution | None, high: Solution | None) -> list[str]:
    """What happens at each tipping point between two neighbouring steps."""
    if not (low and high):
        return []
    found = tips_among({0: low.pure, 1: high.pure}, game_of(high.scenario).twins)
    return [what_tips(high.scenario, tip) for tip in found]
