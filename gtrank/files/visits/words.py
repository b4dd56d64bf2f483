"""The labels that tell the parts of a table of visits apart, in English, German, French and Spanish."""

import re
import unicodedata

from gtrank.files import labels
from gtrank.files.labels import Vocabulary, words_of
from gtrank.files.layout import Role
from gtrank.files.markets.words import EMPTY, PUBLISHER, TOPIC
from gtrank.files.units import without_units

# A label that begins with one of these is that, whatever follows: "Outlet: Total".
OUTLET_MARK, TOPIC_MARK, GROUP_MARK = "Outlet: ", "Topic: ", "Group: "
NAMED_CURRENCY = re.compile(r" \(currency: (.+)\)$")
NOTHING = (*EMPTY, "--", "n/a", "na", "none")
_YEAR = re.compile(r"(?:\bFY ?)?(?<!\d)(?:19|20)\d\d(?:[/-]\d\d)?(?!\d)|\bFY ?\d\d\b", re.IGNORECASE)
_PERIOD = (
    "annual annually yearly monthly weekly daily year month week day last est estimated avg average jahr monat "
    "monatlich monatliche annuel annuels annuelles mensuel mensuelles an mois anual anuales mensuales ano mes"
)
_WHOLE = "total totals overall gesamt totaux totales totale"

OUTLET = Vocabulary(
    f"{PUBLISHER.words} name domain domains title publication newspaper company firm seller shop merchant competitor "
    "titel zeitung unternehmen nom titre journal entreprise domaine nombre cabecera empresa dominio sitio",
    "news media root",
)
GROUP = Vocabulary(
    "group groups type kind class segment sector tier owner ownership category gruppe typ art gattung kategorie "
    "eigentumer groupe categorie proprietaire grupo tipo clase categoria propietario",
    "outlet publisher media site name parent medio",
)
VISITS = Vocabulary(
    "visits visit clicks sessions referrals traffic visitors pageviews views hits readers users audience besuche "
    "klicks besucher aufrufe seitenaufrufe zugriffe sitzungen visites clics visiteurs trafic "
    "visitas sesiones trafico visitantes",
    f"{_PERIOD} {_WHOLE} page unique number search organic platform referral from site web anzahl nombre numero",
)
TOTAL = Vocabulary(labels.TOTAL.words, f"{labels.TOTAL.company} {VISITS.words} outlets market")
TOTAL_WORDS = frozenset(f"{_WHOLE} subtotal sum summe zwischensumme all".split())
SUBJECT = Vocabulary(f"{TOPIC.words} beat vertical", f"{TOPIC.company} content news")

_INCOME = (
    "revenue revenues turnover umsatz umsatze umsatzerlose erlos erlose einnahmen ertrage affaires recettes revenus "
    "ingresos facturacion"
)
_PERHAPS_INCOME = "sales income takings receipts ca ventes ventas"
_FROM_VISITS = "ad ads advertising digital online search platform traffic publicite publicitaires publicidad"
_INCOME_WORDS = f"{_INCOME} gesamtumsatz gesamterlose jahresumsatz werbeumsatz werbeerlose werbeeinnahmen"
_OF_INCOME = f"{_PERIOD} {_WHOLE} {_FROM_VISITS} from net gross operating chiffre cifra"
REVENUE = Vocabulary(f"{_INCOME_WORDS} negocios", f"{_OF_INCOME} {_PERHAPS_INCOME}")
# Also the names of topics.
PERHAPS_REVENUE = Vocabulary(_PERHAPS_INCOME, f"{_PERIOD} {_WHOLE} {_FROM_VISITS} from gross")
PERHAPS_COSTS = Vocabulary("spending spend charges", f"{_PERIOD} {_WHOLE} operating exploitation")
COSTS = Vocabulary(
    "cost costs expense expenses expenditure expenditures outgoings opex kosten gesamtkosten betriebskosten aufwand "
    "aufwendungen ausgaben cout couts depenses coste costes costo costos gastos",
    f"{_PERIOD} {_WHOLE} operating running exploitation operativos explotacion",
)
PART_OF_COSTS = Vocabulary(
    f"{COSTS.words} personalkosten",
    f"{COSTS.company} staff editorial fixed variable other production content sales personnel personal sonstige",
)
_OTHER = (
    "other non subscription subscriptions subscriber print grant grants subsidy subsidies donations membership licence "
    "license sonstige sonstiger ubrige andere autres abonnements subventions otros suscripciones subvenciones"
)
_OTHER_INCOME = Vocabulary(_OTHER, f"{_INCOME} {_PERHAPS_INCOME} {_OF_INCOME} fee fees and produits betriebliche")
_ANY_INCOME = frozenset(f"{_INCOME} {_PERHAPS_INCOME} produits".split())
ADVANTAGE = Vocabulary("advantage prominence vorteil avantage ventaja", "today current platform ranking factor")
CURRENCY = Vocabulary("currency ccy wahrung devise monnaie moneda divisa", "code")
MONEY_WORDS = frozenset(f"{_INCOME_WORDS} {COSTS.words} sales income".split())
# What else is known of outlets, and is no topic.
MEASURE = Vocabulary(
    "profit profits loss ebit ebitda surplus margin staff employees headcount journalists fte year founded share "
    "subscribers subscriptions circulation followers impressions ctr bounce rpm cpm rate month quarter assets "
    "gewinn verlust ergebnis marge mitarbeiter beschaftigte jahr anteil marktanteil auflage abonnenten monat "
    "benefice resultat effectif effectifs salaries annee part abonnes mois "
    "beneficio beneficios margen empleados plantilla ano cuota suscriptores mes",
    f"{_WHOLE} {VISITS.words} {_INCOME} net gross operating income pre before after tax and or market number count "
    "financial fiscal annual growth editorial paid marche mercado nombre numero",
)
NET_INCOME = Vocabulary("net operating", "income earnings result")

QUERY = Vocabulary(
    "keyword keywords query queries term terms phrase suchbegriff suchanfrage cle cles requete clave consulta",
    "search top key mot mots palabra palabras",
)
VOLUME = Vocabulary(
    "volume vol searches suchvolumen volumen suchanfragen recherches busquedas",
    f"{_PERIOD} search local global recherche busqueda",
)
CLUSTER = Vocabulary(f"{TOPIC.words} cluster group tag tags gruppe groupe grupo", "parent keyword name ad")
POSITION_WORDS = "position positions pos rank ranking rang platz posicion"
SEARCH_MEASURE = Vocabulary(
    "difficulty kd sd cpc competition competitive density com results intent intents serp sf cps trend trends bid "
    "schwierigkeit wettbewerb ergebnisse difficulte concurrence resultats dificultad competencia resultados",
    "keyword seo paid number features index indexed value level top page low high range score usd",
)


def bare(label: str) -> str:
    """A heading without its year and units: "Turnover 2024, £m" is "Turnover"."""
    return without_units(_YEAR.sub(" ", NAMED_CURRENCY.sub("", label[:200]).replace("_", " ")), is_expected=True)


def is_of_counts(label: str) -> bool:
    return (heading := bare(label)) in VISITS or heading in VOLUME


def is_whole(label: str) -> bool:
    """Whether a heading such as "Total revenue" says that it includes the others of its kind."""
    return any(word in _WHOLE.split() or word.startswith("gesamt") for word in words_of(label))


def account_of(label: str) -> Role | None:
    """The role that a heading leaves no doubt of."""
    heading = bare(label)
    if heading in _OTHER_INCOME and not words_of(heading).isdisjoint(_ANY_INCOME):
        return "other income"
    kinds: tuple[tuple[Role, Vocabulary], ...] = (("revenue", REVENUE), ("costs", COSTS), ("advantage", ADVANTAGE))
    return next((role for role, vocabulary in kinds if heading in vocabulary), None)


def is_perhaps_other_income(label: str) -> bool:
    """As "Grants" and "Subscriptions" are, when they hold money."""
    return bare(label) in _OTHER_INCOME


def is_part_of_costs(label: str) -> bool:
    """Beside a revenue, "Admin costs" is one. "Cost of living" is a topic."""
    heading = bare(label)
    return heading in PART_OF_COSTS or heading.rpartition(" ")[2] in COSTS


def key_of(name: str) -> str:
    """The same for spellings that differ only in case, in the width of letters, or by a closing full stop."""
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".")


def is_measure(label: str) -> bool:
    heading = bare(label)
    return heading in MEASURE or heading in PART_OF_COSTS or (heading in NET_INCOME and len(words_of(heading)) > 1)
