"""The visitor's market as the parameters of an address, and back."""

from collections.abc import Mapping
from dataclasses import replace

from gtrank.analysis.market.outcome import is_equilibrium
from gtrank.analysis.policy.questions import QUESTIONS
from gtrank.basics.errors import InputError
from gtrank.content.catalogue import presets
from gtrank.content.provenance import preset_of
from gtrank.files import links, settings
from gtrank.ui import results, state
from gtrank.ui.spare_tactics import Spares

Query = Mapping[str, str]


def to_query(work: state.Work) -> dict[str, str]:
    parts = {
        "s": work.token,
        "e": work.chosen and links.profile_to_token(work.chosen),
        "from": work.preset and preset_of(work.scenario) is None and work.preset.key,
        "longer": work.searches,
        "asked": work.asked and work.asked.key,
        "spare": work.spares != Spares() and settings.to_token(work.spares),
    }
    return {key: str(value) for key, value in parts.items() if value}


def from_query(query: Query, limit: int) -> tuple[state.Work, tuple[str, ...]]:
    """The market without its chosen equilibrium, and notices of what differs from the link."""
    scenario, notices = links.open_token(query.get("s", ""), limit)
    work = state.opened(scenario, presets().get(query.get("from", "")))
    wanted = {str(count): count for count in range(len(results.EFFORTS))}.get(query.get("longer", ""), 0)
    if (searches := results.searches_for_a_link(work.scenario, wanted)) < wanted:
        notices += ("This link was made after a search of a minute or so. Press Search longer for the same figures.",)
    asked = next((question for key, question in QUESTIONS.items() if key == query.get("asked")), None)
    try:
        spares = settings.from_token(Spares, query["spare"]) if "spare" in query else work.spares
    except InputError:
        spares = work.spares
        notices += ("The switched-off tactics in this link are damaged, so the ready-made ones stand by.",)
    return replace(work, searches=searches, asked=asked, spares=spares), notices


def with_equilibrium(work: state.Work, query: Query) -> state.Work:
    if "e" not in query:
        return work
    profile = links.profile_from_token(query["e"])
    if not is_equilibrium(work.scenario, profile):
        raise InputError(
            "The arrangement in this link is not a stable outcome of its market, so the worst one is shown."
        )
    return replace(work, chosen=profile)
