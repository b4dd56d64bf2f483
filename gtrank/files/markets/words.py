"""The labels that tell a market's parts apart."""

import re

from gtrank.files.labels import Vocabulary, words_of
from gtrank.files.market_table import DEMAND_BESIDE_A_NAMESAKE
from gtrank.files.numbers import in_ascii, names_a_currency

EMPTY = ("", "-", "–", "—")
_PERCENT = "percent cent percentage pct prozent pourcentage porcentaje"
_MULTIPLES = "k m mn bn mio mrd tsd 000 000s thousand thousands million millions billion billions millionen millones"
PUBLISHER = Vocabulary(
    "publisher publishers outlet outlets author authors site sites website provider producer creator player brand "
    "verlag verlage anbieter herausgeber autor medium editeur editeurs auteur editor editores editorial medio",
    "name news nom nombre",
)
TOPIC = Vocabulary(
    "topic topics subject subjects theme themes category categories query section thema themen kategorie ressort "
    "sujet sujets categorie rubrique tema temas categoria",
    "name nom nombre",
)
QUALITY = Vocabulary(
    "quality score rating relevance value mark qualitat bewertung wert punkte qualite note valeur calidad puntuacion "
    "valor",
    "out 5 10 100",
)
COST = Vocabulary(
    "cost costs kosten cout couts coste costes costo costos",
    f"publishing production fixed topic page item article story share traffic thema sujet tema {_PERCENT}",
    also_names=True,
)
BOOST = Vocabulary("boost boosts bonus", "ranking ranker score")
_MEASURED = (
    "share total reader user topic search relative estimated average monthly weekly daily annual day week month year "
    "percent pct number size market anteil monat tag part mois jour nombre cuota mes dia numero"
)
_LIKE_DEMAND = (
    "searches queries weight weights readers readership audience traffic volume popularity interest visits views "
    "pageviews suchanfragen suchen suchvolumen gewicht gewichtung leser recherches requetes poids ponderation lecteurs "
    "busquedas consultas peso lectores audiencia"
)
_DEMAND = Vocabulary("demand demands nachfrage nachfrageanteil bedarf demande demanda", f"{_MEASURED} {_LIKE_DEMAND}")
_PERHAPS_DEMAND = Vocabulary(f"{_LIKE_DEMAND} share", _MEASURED, also_names=True)
_PLAIN_DEMAND = re.compile(r"demand\s*(\(.*\)|%)?:?", re.IGNORECASE)
PERHAPS, LIKELY, PLAIN, OURS = 1, 2, 3, 4


def is_in_percent(label: str) -> bool:
    """Whether a heading's unit is the percent, as in "Cost (%)" and "Kosten in Prozent"."""
    return "%" in in_ascii(label) or not words_of(label).isdisjoint(_PERCENT.split())


def is_a_sum_of_money(label: str) -> bool:
    """Whether a heading names a cost with its unit of money, as "Cost ($m)", "Kosten in EUR" and "Cost (000s)" do."""
    words = words_of(label)
    is_money = names_a_currency(label) or not words.isdisjoint(_MULTIPLES.split())
    return is_money and not words.isdisjoint(COST.words.split())


def demand_rank(label: str) -> int:
    """How surely a label means the demand; 0 if it does not."""
    if label == DEMAND_BESIDE_A_NAMESAKE:
        return OURS
    if _PLAIN_DEMAND.fullmatch(label):
        return PLAIN
    return LIKELY if label in _DEMAND else PERHAPS if label in _PERHAPS_DEMAND else 0
