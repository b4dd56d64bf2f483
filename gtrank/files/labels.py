"""What a row's or column's label says it is, in English, German, French and Spanish.

A label counts only when all its words belong: "Total score" is a total, and "Total Film" is a name.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache

_UNITS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_ARTICLE = re.compile(r"(?:the|a|la|le|les|los|el|der) |l['’]", re.IGNORECASE)
_SMALL_WORDS = "of the in per by for all a de del des du la le les los el en par por pro der je im d l s"


@lru_cache(maxsize=4096)
def words_of(label: str) -> frozenset[str]:
    """Without case or accents."""
    plain = unicodedata.normalize("NFKD", label[:200].casefold())
    return frozenset(re.findall(r"[^\W_]+|[#∑⌀]", "".join(c for c in plain if not unicodedata.combining(c))))


def without_units(label: str) -> str:
    return _UNITS.sub(" ", label[:200])


@dataclass(frozen=True)
class Vocabulary:
    """A label belongs when it has one of `words`, and beside those only `company` and units in brackets.

    Where the words are `also_names`, an article makes a name of them: "Source" is a note, and "The Source" is not.
    """

    words: str
    company: str = ""
    also_names: bool = False

    def __contains__(self, label: str) -> bool:
        found, (words, allowed) = words_of(without_units(label)), self._sets
        return not found.isdisjoint(words) and found <= allowed and not (self.also_names and _ARTICLE.match(label))

    @cached_property
    def _sets(self) -> tuple[set[str], set[str]]:
        return set(self.words.split()), set(f"{self.words} {self.company} {_SMALL_WORDS}".split())


_WHOLE = "grand row column score scores quality publishers topics weighted simple general generale value qualitat"
TOTAL = Vocabulary(
    "total totals subtotal sum overall average averages avg ave mean gesamt insgesamt summe gesamtsumme gesamtergebnis "
    "durchschnitt mittelwert schnitt totaux totale somme moyenne totales suma promedio ∑ σ ⌀ ø",
    _WHOLE,
)
# Totals in some tables, and ordinary names in others.
PERHAPS_TOTAL = Vocabulary("media all alle tous ensemble todos combined mittel", _WHOLE)
STATISTIC = Vocabulary("median mediane mediana minimum maximum stdev std deviation variance", "standard dev " + _WHOLE)
INDEX = Vocabulary(
    "id no nr num number # index rank ranking position code row unnamed rang platz nummer numero rango posicion codigo",
    "0 publisher topic outlet overall lfd",
    also_names=True,
)
_COUNTS = "respondents responses sample befragte repondants muestra"
SAMPLE_SIZE = Vocabulary(f"{_COUNTS} n", "size number our", also_names=True)
NOTE = Vocabulary(
    "note notes comment comments remark remarks source sources footnote updated date url link description status "
    "notiz notizen anmerkung anmerkungen bemerkung bemerkungen kommentar quelle stand hinweis remarque remarques "
    f"commentaire commentaires nota notas comentario comentarios observaciones fuente fecha {_COUNTS}",
    "last data size number n our",
    also_names=True,
)


def is_note(label: str) -> bool:
    """Whether a label opens a remark, as "Notes", "Source: our survey", "n = 120" and "* estimated" do."""
    return label.partition(":")[0] in NOTE or re.match(r"n$|[nN] ?=|[*†©] ", label) is not None
