"""What axe-core finds in the way of someone who uses a screen reader, the keyboard or has weak sight."""

from axe_playwright_python.sync_playwright import Axe


def serious_findings(page, within=None):
    """Each serious or critical one, as its rule, the markup at fault and the reason. `within` is a selector."""
    found = Axe().run(page, within).response["violations"]
    return [
        (rule["id"], node["html"], node["failureSummary"])
        for rule in found
        for node in rule["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
