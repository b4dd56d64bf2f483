"""Tables of visits and accounts, as people save them."""

import io
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import gtrank
from gtrank.basics.errors import InputError
from gtrank.content.catalogue import forecast_sample
from gtrank.files.forecast_file import write_forecast
from gtrank.files.scenario_json import write_json
from gtrank.files.units import Unit, amount_in
from gtrank.files.visits.opening import open_visits
from gtrank.files.visits.writing import write_visits_workbook
from gtrank.files.workbook import write_workbook
from gtrank.model.forecast.outlets import Outlet
from tests.markets import preset

CASES = Path(__file__).parents[1] / "cases" / "forecast"
CLEAN = "Outlet,Sport,Health,Revenue,Costs|Ada,1200,340000,1200000,900000|Bo,0,5000,340000,300000"
EXPECTED = [("Ada", (1200, 340_000), 1_200_000, 900_000), ("Bo", (0, 5000), 340_000, 300_000)]


def figures(opened):
    return [(outlet.name, outlet.visits, outlet.revenue, outlet.costs) for outlet in opened.table.outlets]


def told(opened):
    return " ".join(opened.notices)


def to_bytes(book):
    book.save(out := io.BytesIO())
    return out.getvalue()


def workbook(formats=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        for row in text.split("|"):
            sheet.append([float(cell) if cell[:1].isdigit() else cell or None for cell in row.split(",")])
    for cell, code in dict(formats).items():
        sheet[cell].number_format = code
    return to_bytes(book)


def test_a_clean_table_needs_no_notice_and_is_named_after_its_file(read):
    opened = read(CLEAN)
    assert (figures(opened), opened.table.topics) == (EXPECTED, ("Sport", "Health"))
    assert (opened.table.title, opened.plan, opened.notices) == ("visits", None, ())


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("€1.2m", 1.2, Unit("€", 10**6)),
        ("£340k", 340, Unit("£", 1000)),
        ("1,200,000", 1_200_000, Unit()),
        ("1.200.000 €", 1_200_000, Unit("€")),
        ("1\u202f200\u00a0k€", 1200, Unit("€", 1000)),
        ("1,2 Mio", 1.2, Unit("", 10**6)),
        ("1,2 Mio. EUR", 1.2, Unit("€", 10**6)),
        ("340 TEUR", 340, Unit("€", 1000)),
        ("US$ 2 billion", 2, Unit("USD", 10**9)),
        ("CHF 1'200.-", 1200, Unit("CHF")),
        ("(£1,200.50)", -1200.5, Unit("£")),
        ("-$5", -5, Unit("$")),
        ("12 MSEK", 12, Unit("SEK", 10**6)),
        ("90 kr.", 90, Unit("kr")),
    ],
)
def test_an_amount(text, value, unit):
    amount = amount_in(text)
    assert (set(amount.readings.values()), amount.unit) == ({value}, unit)


@pytest.mark.parametrize("text", ["M25", "20 Minuten", "1-2m", "€5 £", "12 mil", "£000", "Euro 2024 news", "5kk"])
def test_what_is_no_amount(text):
    assert amount_in(text) is None


H = "Outlet,Sport,Health,Revenue,Costs|"
FORMS = [
    (H + 'Ada,"1,200",340k,€1.2m,900.000 €|Bo,-,5.000,€340k,"300,000"', "€"),
    ("Medium;Sport;Health;Umsatz;Kosten|Ada;1.200;340.000;1,2 Mio;900.000|Bo;;5.000;340 Tsd.;300.000", ""),
    ("Site;Sport;Health;Chiffre d'affaires (k€);Coûts (k€)|Ada;1 200;340 000;1 200;900|Bo;0;5 000;340;300", "€"),
    ("Medio,Sport,Health,Ventas (miles de euros),Gastos|Ada,1200,340000,1200,900|Bo,,5000,340,300", "€"),
    ('Outlet,Sport,Health,Turnover £000,Expenses £000|Ada,1200,340000,"1,200",(900)|Bo,,5000,340,(300)', "£"),
    ("Outlet,Sport,Health,Sales 2024 ($m),Total costs ($m)|Ada,1200,340000,1.2,0.9|Bo,,5000,0.34,0.3", "$"),
    ("Accounts (in thousands)|" + H + "Ada,1200,340000,1200,900|Bo,,5000,340,300", ""),
    ("Visits in thousands and accounts in €m|" + H + "Ada,1.2,340,1.2,0.9|Bo,,5,0.34,0.3", "€"),
    (H + ",,,£000,£000|Ada,1200,340000,1200,900|Bo,,5000,340,300", "£"),
    (H + "Ada,1200,340000,1200,900|Bo,,5000,340,300||Note: amounts in thousands of pounds", "£"),
    ("Outlet,Sport (000s),Health (in thousands),Revenue,Costs|Ada,1.2,340,1.2m,900k|Bo,,5,340k,300k", ""),
    ("Outlet,Sport,Health,Total,Revenue,Costs|Ada,1200,340000,341200,1.2m,900k|Bo,,5000,5000,340k,300k", ""),
    ("Outlet,Visits,Sport,Health,Revenue,Costs|Ada,0.35m,1200,340000,1.2m,900k|Bo,5k,,5000,340k,300k", ""),
    (CLEAN + "|Total,1200,345000,,", ""),
    ("Outlet,Sport,Health,Total,Revenue,Costs|Ada,1200,340000,,1.2m,900k|Bo,,5000,4000,340k,300k", ""),
    ("Name;Sport;Health;Umsatz (TEUR);Kosten (TEUR)|Ada;1.200;340.000;1.200;900|Bo;;5.000;340;300", "€"),
    (H[:-1] + ",Admin costs,Currency|Ada,1200,340000,1.2m,900k,5k,GBP|Bo,,5000,340k,300k,2k,GBP", "£"),
    ("Outlet,Topic,Visits,Revenue,Costs|Ada,Sport,1200,1.2m,900k|ADA,Health,340k,,|Bo,health,5k,340k,300k", ""),
    (CLEAN + "|Total national,1200,345000,1540000,1200000|Whole market total,1200,345000,1540000,1200000", ""),
    (CLEAN.replace("|Bo", "||Regional|Bo") + "|Source: our survey,2025", ""),
    (
        "#,Outlet,Year,Sport,Health,Staff,Market share,Revenue,Costs,Profit,Margin,Notes"
        "|1,Ada,2024,1200,340000,12,98%,1.2m,900k,300k,0.25,checked|2,Bo,2024,,5000,3,2%,340k,300k,(40k),0.1,",
        "",
    ),
    ("Topic,Ada,Bo|Sport,1200,|Health,340000,5000|Total,341200,5000|Revenue,€1.2m,€340k|Costs,€900k,€300k", "€"),
    (",Ada,Bo|Sport,1200,|Health,340000,5000|Revenue,1.2m,340k|Costs,900k,300k", ""),
    (
        "Outlet,Topic,Visits,Revenue,Costs|Ada,Sport,1200,1.2m,900k|Ada,Health,340k,1200000,900k|Bo,Health,5k,340k,300k",
        "",
    ),
    ("Outlet,Topic,Clicks,Revenue,Costs|Ada,Sport,1200,£1.2m,£900k|,Health,340k,,|Bo,Health,5k,£340k,£300k", "£"),
    (
        "Section,Month,Name,Visits,Sales,Costs|Sport,Jan,Ada,1000,1.2m,900k|Sport,Feb,Ada,200,,"
        "|Health,Jan,Ada,340k,,|Health,Jan,Bo,5k,340k,300k|Total,,Ada,341200,,|Total,,Bo,5k,,",
        "",
    ),
]


@pytest.mark.parametrize(("text", "currency"), FORMS)
def test_the_same_table_in_another_form(read, text, currency):
    opened = read(text)
    assert (figures(opened), opened.table.topics, opened.table.currency) == (EXPECTED, ("Sport", "Health"), currency)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (H + "Ada,-5,1,1,1|Bo,500,500,1,1", 'Cell B2 of visits.csv (column "Sport") holds "-5"; visits cannot be neg'),
        (H + "Ada,500,lots,1,1|Bo,500,500,1,1", 'Cell C2 of visits.csv (column "Health") holds "lots", which is not'),
        (H + "Ada,500,500,(5),1|Bo,500,500,1,1", 'Cell D2 of visits.csv (column "Revenue") holds "(5)"; revenue can'),
        (H + "Ada,500,500,5,(1)|Bo,500,500,1,1", "Cell E2"),
        (H + "Ada,500,500,5,|Bo,500,500,1,1", 'Cell E2 of visits.csv (column "Costs") is empty; give the costs of "A'),
        (H + "Ada,500,500,€5,€1|Bo,500,500,£1,€1", 'Cell D3 of visits.csv (column "Revenue") is in £, but other'),
        (H + "Ada,500,500,5,1|Ada,500,500,1,1", '"Ada" twice, in row 2 and row 3'),
        (H + "Ada,500,500,5,1|,500,400,1,1", "Cell A3 of visits.csv is empty"),
        (H + "Ada,500,#REF!,5,1|Bo,500,#REF!,1,1", "Cell C2"),
        ("Outlet;Sport;Revenue;Costs|Ada;500;€1.234m;€2m", 'C2 of visits.csv (column "Revenue") holds "€1.234m", whi'),
        ("Outlet,Sport,Turnover|Ada,500,5", 'revenue in column C ("Turnover"), but no costs'),
        ("Outlet,Sport,Costs|Ada,500,5", 'costs in column C ("Costs"), but no revenue'),
        ("Outlet,Sport,Revenue 2024,Revenue 2025,Costs|Ada,500,5,6,4", "could both be the revenue"),
        ("Outlet,Sport,Advantage|Ada,500,0", 'Cell C2 of visits.csv (column "Advantage") holds "0"; an advantage'),
        ("Outlet,Visits,Authority|Ada,5000,70|Bo,900,40", "could hold the visits; drop one"),
        ("Outlet,Topic,Visits,Revenue,Costs|Ada,A,500,5,4|Ada,B,500,6,4", 'Cell D3 of visits.csv (column "Revenue")'),
        ("Outlet,Topic,Visits|Ada,A,500|Ada,B,-1", "Cell C3"),
        (
            "Outlet,A,Revenue,Costs,Currency|Ada,500,5,4,EUR|Bo,500,5,4,GBP",
            'E3 of visits.csv (column "Currency") is in £',
        ),
        ("Outlet,Sport,Revenue,Cost of sales,Admin costs|Ada,500,5,2,1", "could both be the costs"),
        ("Outlet,Revenue,Costs|Ada,5,4", "has no visits"),
        ("Outlet,Sport|Ada,0|Bo,-", "No outlet has any visits"),
        ("Ada,500,600|Bo,700,800", "row 1 holds numbers"),
        ("Sport,Health|500,600|700,800", "holds numbers where names are expected"),
        ("Outlet,Sport|" + "x" * 200 + ",500", "the name of row 2".capitalize()),
        ("Outlet,Sport|" + "|".join(f"O{i},500" for i in range(501)), "501 outlets and the limit is 500"),
        ("Publisher,Sport,Health|Demand,4000,3500|Ada,95,90|Bo,90,20", "holds qualities, not visits"),
        ("Publisher,Sport,Health|Ada,0.95,0.9|Bo,0.9,0.2", "holds qualities, not visits"),
        ("Publisher,Sport,Health|Ada,95%,90%|Bo,90%,20%", "holds qualities, not visits"),
        ("Publisher,Topic,Quality|Ada,A,95|Ada,B,90|Bo,A,20", "holds qualities, not visits"),
    ],
    ids=lambda text: text[:40],
)
def test_a_fault_is_named(read, text, said):
    with pytest.raises(InputError) as raised:
        read(text)
    assert said in str(raised.value)


def test_what_may_be_marks_is_not_taken_for_visits_in_silence(read, saved):
    assert "marks for quality" in told(read("Publisher,Sport,Health|Ada,95,90|Bo,90,20"))
    for data, name in ((write_json(preset("newsroom")), "m.json"), (write_workbook(preset("newsroom"), {}), "m.xlsx")):
        with pytest.raises(InputError, match=r"qualities.*gtrank solve"):
            open_visits(saved(data, name))


def test_one_column_of_total_visits_is_one_topic(read):
    assert figures(read("Outlet,Total visits (m)|Ada,1.5|Bo,0.25|Total,1.75")) == [
        ("Ada", (1_500_000,), None, None),
        ("Bo", (250_000,), None, None),
    ]


def test_topics_that_are_named_like_something_else(read):
    topics = ("Money", "Business", "Sales", "Cost of living", "Traffic", "Euro 2024", "Vitamin K", "Art", "Other")
    rows = f"Outlet,{','.join(topics)},Revenue,Costs|Ada,{'900,800,700,' * 3}5,4|Total Film,{'300,200,100,' * 3}5,4"
    assert (read(rows).table.topics, read(rows).table.names) == (topics, ("Ada", "Total Film"))
    assert read("Outlet,Sales,Health|Ada,500,600").table.topics == ("Sales", "Health")


def test_she_says_which_column_is_which(read):
    text = "Outlet,Sport,In,Out,Gift,Boost,Owner|Ada,500,€9,€8,€1,2,X|Bo,400,€7,€6,,,Y"
    table = read(
        text, revenue="In", costs="D", other_income="gift", advantage="Boost", group="none", currency="Ft"
    ).table
    assert table.outlets[0] == Outlet(name="Ada", visits=(500,), revenue=9, costs=8, other_income=1, advantage=2)
    assert (table.currency, table.outlets[1].advantage) == ("Ft", 1)
    assert figures(read(CLEAN, revenue="none", drop=["Bo", "Health"])) == [("Ada", (1200,), None, None)]
    assert read("Outlet,Sport,Staff|Ada,500,600", keep="Staff").table.topics == ("Sport", "Staff")
    assert figures(read("Outlet,Topic,Visits|A,x,500|A,y,600|B,x,700", drop=["y", "outlet B"]))[0][:2] == ("A", (500,))
    for choice, said in (({"scale": 5}, "not known"), ({"drop": "Z9"}, "no row or column"), ({"curve": "x"}, "aol")):
        with pytest.raises(InputError, match=said):
            read(CLEAN, **choice)


def test_a_total_revenue_includes_the_other_income(read):
    text = "Outlet,Sport,Total revenue,Other income,Costs|Ada,500,10,4,9"
    assert (read(text).table.outlets[0].revenue, read(text, revenue="C").table.outlets[0].revenue) == (6, 10)
    assert "part of" in told(read(text))
    assert figures(read("Outlet,Sport,Ad revenue,Grant income,Total revenue,Costs|Ada,500,6,4,10,9"))[0][2] == 6


@pytest.mark.parametrize("heading", ["Group", "Type", "Category", "Region"])
@pytest.mark.parametrize("is_first", [True, False])
def test_a_column_of_text_names_groups(read, heading, is_first):
    rows = [("Outlet", heading), ("Ada", "Local"), ("Bo", "National"), ("Cy", "Local")]
    text = "|".join(
        ",".join((*(row[::-1] if is_first else row), "500" if i else "Visits")) for i, row in enumerate(rows)
    )
    assert read(text).table.groups == {"Local": [0, 2], "National": [1]}


def test_a_workbook_gives_units_by_its_formats(read):
    formats = {"D2": '"£"0.0"m"', "D3": "[$£-809]#,##0,", "E2": '"£"#,##0', "E3": '"£"#,##0'}
    text = "Outlet,Sport,Health,Revenue (000s),Costs (000s)|Ada,1200,340000,1.2,900|Bo,,5000,340000,300"
    opened = read(workbook(formats, Data=text))
    assert (figures(opened), opened.table.currency) == (EXPECTED, "£")


def test_accounts_on_a_second_sheet(read):
    visits = "Outlet,Sport,Health|Ada,1200,340000|Bo,,5000"
    accounts = "In €000|Company,Turnover,Costs|BO,340,300|Ada,1200,900|Cy,1,1"
    opened = read(workbook(About="Our data", Accounts=accounts, Traffic=visits))
    assert (figures(opened), opened.table.currency) == (EXPECTED, "€")
    assert '"Cy"' in told(opened)
    with pytest.raises(InputError, match='for "Bo" on "Turnover" is empty'):
        read(workbook(Traffic=visits, Accounts=accounts.replace("BO", "Di")))


def test_a_data_frame():
    frame = pd.read_csv(io.StringIO(CLEAN.replace("|", "\n").replace(",0,", ",,")))
    named = frame.set_index("Outlet")
    long = frame.melt(["Outlet", "Revenue", "Costs"], var_name="topic", value_name="visits")
    for given in (frame, named, named.rename_axis(None), named.T, frame.convert_dtypes(), long):
        assert figures(open_visits(given)) == EXPECTED
    with pytest.raises(InputError, match="DataFrame, not list"):
        open_visits([1])


KEYWORDS = [
    "Keyword,Volume,a.com,b.com|x,700,1,3|y,1400,2,0|z,70,,1|Total,2170,3,4",
    "Query,Search Volume,Keyword Difficulty,CPC,Competition,Results,Intent,a.com,b.com,a.com (pages)"
    '|x,700,40,1.2,0.5,99000,Commercial,1,3,http://a.com/x|y,"1,400",9,0,0,120,,2,-,|z,70,3,0,0,5,,>100,1,',
    "Keyword,Volume,KD,a.com (position),a.com (traffic),b.com (position)|x,700,4,1,9,3|y,1.4K,9,2,9,|z,70,3,50,1,1",
    "#,Keyword,Volume,a.com/: Organic Position,a.com/: Organic Traffic,b.com/: Organic Position"
    "|1,x,700,1,5,3|2,y,1400,2,5,|3,z,70,,,1",
    "Keyword,Volume,Domain,Position|x,700,a.com,1|x,700,b.com,3|y,1400,a.com,2|z,70,b.com,1",
]


@pytest.mark.parametrize("text", KEYWORDS)
def test_a_keyword_export(read, text):
    table = read(text, curve="halving").table  # 4, 2 and 1 in 7
    assert (table.names, table.topics) == (("a.com", "b.com"), ("x", "y", "z"))
    assert table.columns.visits.ravel().tolist() == pytest.approx([400, 400, 0, 100, 0, 40])


def test_many_queries_are_grouped_and_no_visit_is_lost(read):
    queries = [(f"q{k}", f"g{k % 7}", 70 * (1 + 5000 // (k + 1)), k % 5, (k + 2) % 5) for k in range(400)]
    text = "Keyword,Cluster,Volume,A,B|" + "|".join(",".join(map(str, query)) for query in queries)
    expected = [sum(query[2] * (0, 4, 2, 1, 0)[query[site]] / 7 for query in queries) for site in (3, 4)]
    for topics, count, said in ((None, 7, '"Cluster"'), ("none", 100, "together by volume")):
        opened = read(text, curve="halving", topics=topics)
        assert opened.table.columns.total.tolist() == pytest.approx(expected)
        assert (len(opened.table.topics), said in told(opened)) == (count, True)


def test_a_position_that_is_none_is_named(read):
    with pytest.raises(InputError, match=r'Cell C3 .* holds "-2"; a position'):
        read(KEYWORDS[0].replace("1400,2", "1400,-2"))


@pytest.mark.parametrize(
    "text",
    [
        *(text for text, _ in FORMS),
        *KEYWORDS,
        "Outlet,Visits|Ada,95|Bo,85",
        "Outlet,Sport,Health|Ada,1200,|Bo,50,5000",
        "Outlet,Sport (000s),Health (000s)|Ada,95,90|Bo,85,20",
        "Keyword,Volume,a.com,b.com|x,700,1,93|y,1400,25,0|z,70,60,1",
    ],
)
def test_visits_are_never_read_as_qualities(saved, text):
    with pytest.raises(InputError, match=r"gtrank forecast.*gtrank.forecast"):
        gtrank.load(saved(text))


def test_a_forecast_is_no_market(saved):
    sample = forecast_sample()
    two_sheets = workbook(
        Accounts="Outlet,Revenue,Costs|Ada,0.9,0.8|Bo,0.5,0.4", Visits="Outlet,A,B|Ada,500,600|Bo,700,0"
    )
    ours = write_visits_workbook(sample.table, sample.plan, {})
    for path in (*CASES.iterdir(), saved(write_forecast(sample), "f.json"), saved(ours), saved(two_sheets, "two.xlsx")):
        with pytest.raises(InputError, match="gtrank forecast"):
            gtrank.load(path)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("Publisher,A,B|Ada,900,500|Bo,300,800", {"scale": 1000}),
        ("Publisher,A,B,Revenue,Costs|Ada,90,50,5000,4000|Bo,30,80,600,500", {"drop": ["Revenue", "Costs"]}),
        ("Publisher,A,B|Visits,9000,5000|Ada,90,50|Bo,30,80", {}),
        ("Topic,Volume,Ada,Bo|A,9000,90,30|B,5000,50,80", {}),
        ("Keyword,Volume,Ada,Bo|A,9000,0.9,0.3|B,5000,0.5,0.8", {}),
        ("Keyword,Volume,Ada,Bo|A,9000,90,30|B,5000,50,80", {"swap": True}),
        ("Query,Searches,Ada,Bo|A,9000,9,3|B,5000,5,8", {"scale": 10}),
    ],
)
def test_a_market_that_is_a_little_like_visits_opens(saved, text, choices):
    assert [publisher.quality for publisher in gtrank.load(saved(text), **choices).publishers] == [
        (0.9, 0.5),
        (0.3, 0.8),
    ]
