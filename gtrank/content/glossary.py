"""The glossary: the one source of the help texts. One TOML file a subject, in `terms/`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gtrank.model.rankers import BUILT_IN, RANKERS


@dataclass(frozen=True)
class Term:
    """`name` puts words first and the term second; `help` is one line; `more` is Markdown for the glossary page."""

    name: str
    help: str
    more: str = ""
    source: str = ""

    @property
    def entry(self) -> str:
        """The whole term, in Markdown."""
        source = f" *Source: {self.source.rstrip('.')}.*" if self.source else ""
        return f"**{self.name}.** {self.help} {self.more.strip()}{source}"


@cache
def subject(name: str) -> dict[str, Term]:
    """The terms of one subject, by key, in the file's order."""
    text = (Path(__file__).parent / "terms" / f"{name}.toml").read_text(encoding="utf-8")
    return {key: Term(**fields) for key, fields in tomllib.loads(text).items()}


def term(key: str) -> Term:
    """A term by `subject.key`; a bare key is one of the market's."""
    if key in RANKERS and key not in BUILT_IN:
        return Term(
            RANKERS[key].label, RANKERS[key].summary or "A rule from the file that this server was started with."
        )
    name, _, key = key.rpartition(".")
    return subject(name or "market")[key]


def tip(key: str) -> str:
    """A term's one-line help text."""
    return term(key).help


def matching(name: str, search: str) -> list[Term]:
    """A subject's terms that mention `search`, those named for it first."""
    wanted = search.strip().casefold()
    found = [term for term in subject(name).values() if wanted in term.entry.casefold()]
    return sorted(found, key=lambda term: wanted not in term.name.casefold())
