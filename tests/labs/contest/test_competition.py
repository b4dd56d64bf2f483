import io
import json
import math
import re
import tracemalloc
from collections import Counter
from statistics import mean

import openpyxl
import pytest
from click.testing import CliRunner

from gtrank.basics.errors import InputError
from gtrank.commands.contest import contest
from gtrank.labs.contest import analyse, competition, load_competition, read_competition, readers
from gtrank.labs.contest.report import charts, sentences
from gtrank.labs.contest.simulation import sample_competition

HEADER = "query,round,author,text,position\n"
ROWS = [
    (query, number, author, text, position)
    for query in (9, 17)
    for number, author, text, position in [
        (1, "T-A", "red apples & pears", 1),
        (1, "T-B", f"green < plums {query}", 2),
        (1, "T-C", "blue figs", 3),
        (2, "T-A", "red apples & pears", 2),
        (2, "T-B", "red apples", 1),
        (2, "T-C", "blue figs", 3),
    ]
]


def table(rows=ROWS, header=HEADER):
    return (header + "".join(",".join(map(str, row)) + "\n" for row in rows)).encode()


def published(form="ROUND-{1:02}-{0:03}-{2}", line="{id} {position}", place_form=None, end="\n"):
    texts = "".join(f"<DOC>\n<DOCNO>{form.format(*row)}</DOCNO>\n<TEXT>\n{row[3]}\n</TEXT>\n</DOC>\n" for row in ROWS)
    places = "".join(line.format(id=(place_form or form).format(*row), position=row[4]) + "\n" for row in ROWS)
    return {"a.trectext": texts.replace("\n", end).encode(), "a.position": places.replace("\n", end).encode()}


def result(files):
    return analyse(read_competition(files)).to_dict()


def test_a_small_competition_worked_by_hand():
    found = result({"a.csv": table()})
    assert (found["documents"], found["games"], found["rounds"]) == (12, 2, 2)
    assert (found["kendall_distance"], found["top_change"], found["rbo"]) == pytest.approx((1 / 3, 1, 0.7))
    common, rare = math.log(13 / 7) + 1, math.log(13 / 5) + 1
    cosine = 2 * common**2 / math.sqrt(2 * common**2 * (2 * common**2 + rare**2))
    assert (found["gain_toward_winner"], found["control"]) == pytest.approx((cosine / 2, 0))
    assert (found["winners_keep_text"], found["texts_changed"]) == pytest.approx((1, 1 / 3))


def test_the_gain_and_its_control_agree_with_plain_loops():
    entries = sample_competition().entries
    counts = {entry.key: Counter(re.findall("[a-z0-9]+", entry.text.lower())) for entry in entries}
    df = Counter(word for count in counts.values() for word in count)
    vectors = {
        key: {word: n * (math.log((1 + len(entries)) / (1 + df[word])) + 1) for word, n in count.items()}
        for key, count in counts.items()
    }

    def cosine(first, second):
        a, b = vectors[first], vectors[second]
        return sum(a[word] * b.get(word, 0) for word in a) / math.hypot(*a.values()) / math.hypot(*b.values())

    gains, controls = [], []
    for loser in (entry for entry in entries if entry.position > 1 and entry.key.round < 6):
        new = loser.key._replace(round=loser.key.round + 1)
        rivals = sorted((e for e in entries if e.key[:3] == loser.key[:3] and e != loser), key=lambda e: e.position)
        winner, *others = (cosine(new, rival.key) - cosine(loser.key, rival.key) for rival in rivals)
        gains.append(winner)
        controls.append(mean(others))
    found = analyse(sample_competition()).to_dict()
    assert (found["gain_toward_winner"], found["control"]) == pytest.approx((mean(gains), mean(controls)))


def workbook():
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in [HEADER.strip().split(","), *ROWS]:
        book.active.append(row)
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    "files",
    [
        published(),
        published("ROUND-{1:02}-{0:03}_{0:03}_0_{2}", end="\r\n"),
        published("EPOCH-{1}-{0}-{2}", "9 0 {id} {position}", "ROUND-{1:02}-{0:03}-{2}"),
        {"b.positions": published()["a.position"], "b.trectext": b"\xef\xbb\xbf" + published()["a.trectext"]},
        {"a.csv": b"Our contest\n\n" + table(header="Query ID,Round,Player,Text,Rank\n").replace(b",", b";")},
        {"a.csv": table(ROWS[:3] + [(q, r, a.lower(), t, f"{p}.0") for q, r, a, t, p in ROWS[3:]])},
        {"a.csv": table(ROWS[:6]), "b.csv": table(ROWS[6:])},
        {"a.xlsx": workbook()},
        {"a.csv": table([(index, *row) for index, row in enumerate(ROWS)], "," + HEADER)},
        {"a.csv": table().replace(b"9,1,T-A", "\N{FULLWIDTH DIGIT NINE},1,T-A".encode()).decode().encode("utf-16")},
        {"export.txt": table().replace(b",", b"\t")},
    ],
)
def test_every_form_of_a_competition_gives_the_same_result(files):
    assert result(files) == result({"a.csv": table()})


@pytest.mark.parametrize(
    "edits",
    [
        {"DOCNO>": "docno>", "DOC>": "doc>", "TEXT>": "Text>"},
        {"<TEXT>": "", "</TEXT>": ""},
        {"<TEXT>": "<DOCHDR>http://a.example 200</DOCHDR><html><style>p {}</style><!-- note -->", "</TEXT>": "</html>"},
        {"<TEXT>": '<HEAD>news</HEAD><TEXT lang="en"><P>', "red ": "red</P><p class=a>", "&": "&amp;"},
        {"red ": "red</TEXT>\n<TEXT>", "blue ": "blue<br/>"},
    ],
)
def test_trec_tags_are_not_words(edits):
    files = published()
    for old, new in edits.items():
        files["a.trectext"] = files["a.trectext"].replace(old.encode(), new.encode())
    assert result(files) == result({"a.csv": table()})


def test_a_footer_is_left_out_and_said_to_be():
    found, plain = result({"a.csv": table() + b"\nSource:,our class\nThanks to all\n"}), result({"a.csv": table()})
    assert found == plain | {"notes": [*plain["notes"], "The footer of a.csv, from row 15, is left out."]}
    with pytest.raises(InputError, match=r"Line 14 of a\.csv has no round"):
        result({"a.csv": table() + b"9,,T-D,kiwis,4\n"})


def test_text_that_only_looks_like_a_tag_stays():
    text = "a <b and c> d <ada@example.org> R&D &copy 1 < 2"
    file = f"<DOC><DOCNO>ROUND-1-1-A</DOCNO><TEXT>{text}</TEXT></DOC>".encode()
    assert read_competition({"a.trectext": file}).entries[0].text == text


TEXTS, PLACES = published().values()


@pytest.mark.parametrize(
    "files",
    [
        {"data/texts/a.trectext": TEXTS, "data/ranks/deep/a.position": PLACES, "__MACOSX/b.trectext": b"x"},
        {"a.trectext": TEXTS, "ranks/position.txt": PLACES, "backup/old.trectext": TEXTS, "out/sums.csv": b"x"},
        {"9/a.csv": table(ROWS[:6]), "17/a.csv": table(ROWS[6:]), ".git/b.csv": b"x"},
        {"a.csv": table(), "old/a.csv": table(), "old/a.trectext": TEXTS},
    ],
)
def test_subfolders_supply_what_the_folder_lacks(tmp_path, files):
    for name, data in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    printed = json.loads(CliRunner().invoke(contest, [str(tmp_path), "--json"]).output)
    uploaded = result(readers.added({}, {f"folder/{name}": data for name, data in files.items()}))
    assert printed | {"notes": []} == uploaded | {"notes": []} == result({"a.csv": table()}) | {"notes": []}


def test_a_vast_folder_is_not_searched(tmp_path, monkeypatch):
    monkeypatch.setattr(readers, "MOST_FILES", 2)
    (tmp_path / "deep").mkdir()
    for name in "abc":
        (tmp_path / "deep" / f"{name}.csv").write_bytes(table())
    with pytest.raises(InputError, match="limit of 2 files"):
        load_competition(tmp_path)
    (tmp_path / "a.csv").write_bytes(table())
    assert len(load_competition(tmp_path).entries) == 12


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("a.trectext", b"<DOC><DOCNO>ROUND-1-1-A</DOCNO></DOC>\n"),
        ("a.position", b"ROUND-1-1-A 1\n"),
        ("queries.txt", b"1 a\n"),
    ],
)
def test_too_many_documents_are_refused_before_the_rest_is_parsed(monkeypatch, name, line):
    monkeypatch.setattr(competition, "MOST_DOCUMENTS", 20)
    with pytest.raises(InputError, match=f"Line 21 of {name} passes the limit of 20"):
        read_competition(published() | {name: line * 21 + b"</TEXT>\n"})


def test_one_cell_rows_are_refused_before_the_rest_is_parsed():
    with pytest.raises(InputError, match="more than 20,010 rows"):
        read_competition({"a.csv": b"a\n" * 60_000 + b"," * 600 + b"a"})


def test_too_many_rows_are_refused_before_the_next_table_is_read(monkeypatch):
    monkeypatch.setattr(competition, "MOST_DOCUMENTS", 20)
    with pytest.raises(InputError, match=r"Line 10 of b\.csv passes the limit of 20"):
        read_competition({"a.csv": table(), "b.csv": table(), "c.csv": b""})


@pytest.mark.parametrize("name", ["a.trectext", "a.position"])
@pytest.mark.parametrize("line", [b"\n", b"\r", b"#\n", b"ab\n", b"ab "])
def test_a_file_of_tiny_lines_is_refused_without_being_split(name, line):
    data = line * 200_000
    tracemalloc.start()
    with pytest.raises(InputError, match=f"Line 1 of {name}"):
        read_competition({name: data})
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6 * len(data)


def test_games_are_pooled_and_split_by_ranker():
    steady = [(q, r, a, t, "ABC".index(a[-1]) + 1, "calm") for q, r, a, t, _ in ROWS]
    files = {"a.csv": table([(*row, "wild") for row in ROWS] + steady, HEADER.strip() + ",ranker\n")}
    found = result(files)
    assert found["top_change"] == 0.5
    assert {name: one["top_change"] for name, one in found["by_ranker"].items()} == {"calm": 0, "wild": 1}
    assert result({"again.csv": read_competition(files).to_csv()}) == found


def test_starting_texts_and_judgments_are_set_aside_and_queries_are_used():
    start = b"<DOC><DOCNO>ROUND-00-009-00</DOCNO><TEXT>red</TEXT></DOC>"
    extra = {"initial.trectext": start, "a.rel": b"ROUND-01-009-T-A 5", "queries.txt": b"009:red\n17 red\n"}
    found, plain = result(published() | extra), result(published())
    assert (found["documents"], found["starting_texts"]) == (12, 1)
    assert found["gain_toward_winner"] == plain["gain_toward_winner"]
    assert found["query_share"] == pytest.approx((1 / 3 + 1 / 3 + 1 / 2) / 6)
    assert "Not used: a.rel." in found["notes"]


@pytest.mark.parametrize(
    ("files", "present", "absent", "note"),
    [
        ({"a.trectext": published()["a.trectext"]}, "likeness", "kendall_distance", "no positions"),
        ({"a.csv": table([row[:4] for row in ROWS])}, "texts_changed", "gain_toward_winner", "no positions"),
        ({"a.position": published()["a.position"]}, "rbo", "gain_toward_winner", "no texts"),
        ({"a.csv": table([(f"q{row[0]}", *row[1:]) for row in ROWS])}, "rbo", "query_share", "words are not given"),
        ({"a.csv": table(ROWS[:3])}, "likeness", "top_change", "two rounds in a row"),
        ({"a.csv": table(ROWS[:1])}, "documents", "likeness", "one query gives none"),
        ({"a.csv": table([r for r in ROWS if r[2] != "T-C"])}, "gain_toward_winner", "control", "second loser"),
        ({"a.csv": table([*ROWS[:-1], ROWS[-1][:4]])}, "rbo", "query_share", "1, the first in line 13 of a.csv"),
        ({"a.csv": table([*ROWS, (9, 3, "T-A", "x", 1), (17, 4, "T-A", "x", 1)])}, "rbo", "query_share", "the gap"),
    ],
)
def test_what_cannot_be_measured_is_said(files, present, absent, note):
    analysis = analyse(read_competition(files))
    found = json.loads(json.dumps(analysis.to_dict(), allow_nan=False))
    assert found[present] is not None
    assert found[absent] is None
    assert note in sentences.report(analysis)
    assert all(chart.title for chart in charts.by_round(analysis.overall).values())


def broken(name, old, new):
    files = published() | {"a.csv": table(), "queries.txt": b"9 red\n17 blue\n"}
    files[name] = files[name].replace(old, new, 1)
    return {name: files[name]} if name == "a.csv" else files


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (broken("a.trectext", b"</TEXT>", b""), "Line 6 of a.trectext has </DOC> where </TEXT>"),
        (broken("a.trectext", b"ROUND-01-009-T-B", b"doc7"), 'Line 8 of a.trectext has the id "doc7"'),
        ({"a.trectext": published()["a.trectext"][:-12]}, "Line 69 of a.trectext has no </TEXT>"),
        ({"a.trectext": published()["a.trectext"] * 2}, "Line 74 of a.trectext repeats .* line 2 of a.trectext"),
        ({"a.trectext": b"hello"}, "Line 1 of a.trectext"),
        (broken("a.trectext", b"green", bytes(range(256))), "a.trectext is not text"),
        (broken("a.position", b"T-B 2", b"T-B"), "Line 2 of a.position should hold"),
        (broken("a.position", b"T-B 2", b"T-B two"), 'Line 2 of a.position has the position "two"'),
        (broken("a.position", b"T-B 2", b"T-B 1"), "Line 2 of a.position gives position 1 to both"),
        (broken("a.position", b"T-B 2", b"T-Z 2"), "Line 2 of a.position gives a position to a document that no"),
        (broken("a.position", b"T-B 2", b"T-A 2"), "Line 2 of a.position repeats"),
        (broken("queries.txt", b"17 blue", b"17"), "Line 2 of queries.txt"),
        (broken("a.csv", b"author", b"who"), 'Line 1 of a.csv has no column "author"'),
        (broken("a.csv", b"9,1,T-B", b"9,1.5,T-B"), 'Line 3 of a.csv has the round "1.5"'),
        (broken("a.csv", b"figs,3", b"figs,-3"), 'Line 4 of a.csv has the position "-3"'),
        (broken("a.csv", b"T-B", b""), "Line 3 of a.csv has no author"),
        (broken("a.csv", b"T-B", b"T-A"), "Line 3 of a.csv repeats"),
        (broken("a.csv", b"green", b"green, ripe"), "Row 3 of a.csv has 6 cells"),
        (broken("a.csv", b"green", b'"green'), "Row 3 of a.csv has a quote that is not closed"),
        (broken("a.csv", b"green", b'"green,2\n9,1,T-D,limes",2\n9,1,T-E,green'), "Line 3 .* a text that runs on"),
        ({"a.csv": table([(1, 1, f"a{n}", "x", n) for n in range(201)])}, "Line 202 of a.csv passes the limit of 200"),
        ({"a.csv": table([(1, 0, "a", "x", 1)])}, "no documents after round 0"),
        ({"a.rel": b"", "queries.txt": b""}, "hold no competition"),
        ({"all.zip": b"PK"}, "unpack the zip file"),
        ({"sums.csv": b"a,b\n1,2", "data/a.trectext": TEXTS}, "Line 1 of sums.csv .* Not used.*: data/a.trectext"),
    ],
)
def test_a_malformed_file_is_named_with_its_line(files, message):
    with pytest.raises(InputError, match=message):
        result(files)


def test_the_sentence_follows_the_evidence():
    def sentence(texts):
        rows = [(q, r, a, texts.get((r, a), t), p) for q, r, a, t, p in ROWS]
        return sentences.about_competition(analyse(read_competition({"a.csv": table(rows)})).overall)

    assert sentence({}).startswith("Losers moved toward the last winner, more than")
    assert sentence({(1, "T-B"): "red apples"}).startswith("Losers did not clearly move")
    assert sentence({(1, "T-B"): "red apples & pears"}).startswith("Losers moved away")
    assert "but not clearly more" in sentence({(1, "T-C"): "red apples", (2, "T-C"): "red apples"})


def test_the_command_reads_a_folder_or_a_csv(tmp_path):
    for name, data in (published() | {"._a.trectext": b"\0"}).items():
        (tmp_path / name).write_bytes(data)
    printed = CliRunner().invoke(contest, [str(tmp_path), "--json"])
    assert json.loads(printed.output) == result(published())
    (tmp_path / "a.csv").write_bytes(table())
    readable = CliRunner().invoke(contest, [str(tmp_path / "a.csv")]).output
    assert readable.startswith("12 documents in 2 games over 2 rounds.")
    assert re.search(r"Kendall distance\) +33.3%", readable)


def test_a_missing_or_empty_folder_is_bad_input(tmp_path):
    assert isinstance(CliRunner().invoke(contest, [str(tmp_path / "nowhere")]).exception, InputError)
    with pytest.raises(InputError, match="holds no"):
        load_competition(tmp_path)
