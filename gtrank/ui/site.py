"""The pages of the dashboard."""

from pathlib import Path

from gtrank.location import app_folder

HOME = "market"
MARKET_PAGES = {
    "market": "Market",
    "equilibria": "Equilibria",
    "robustness": "Robustness",
    "exposure": "Exposure",
    "policy": "Policy",
}
SCENARIO_PAGES = (*MARKET_PAGES, "lessons", "room")
FORECAST = "forecast"  # its settings are confidential, and stay out of the address
LABS = {
    "contest": "Writing contest",
    "duels": "Duels",
    "incentives": "Incentives to explore",
    "strategic_users": "Strategic users",
    "dialogue": "Search as a dialogue",
    "clicks": "Learning from clicks",
}
SECTIONS = {
    "": {**MARKET_PAGES, FORECAST: "Forecast"},
    "Learn": {"lessons": "Lessons", "room": "Live room", "glossary": "Glossary and methods"},
    "Labs": LABS,
}


def page_file(name: str) -> Path:
    return app_folder() / "pages" / f"{name}.py"
