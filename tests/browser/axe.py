"""What axe-core finds in the way of someone who uses a screen reader, the keyboard or has weak sight."""

from axe_playwright_python.sync_playwright import Axe

# A block in flight passes behind text, and would be taken for its background.
_LANDED = """() => document.getAnimations().filter(moving => moving.effect.target.matches('[data-who]'))
    .forEach(flight => flight.finish())"""


def serious_findings(page, within=None):
    """Each serious or critical one, as its rule, the markup at fault and the reason. `within` is a selector."""
    page.evaluate(_LANDED)
    found = Axe().run(page, within).response["violations"]
    return [
        (rule["id"], node["html"], node["failureSummary"])
        for rule in found
        for node in rule["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
