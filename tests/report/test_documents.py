from gtrank.analysis.market.compare import compare
from gtrank.analysis.market.solution import headline
from gtrank.report.classroom.worksheet import worksheet
from tests.markets import awkward


def test_the_worksheet_has_its_answers_only_in_the_key():
    found = compare(headline(awkward().with_ranker("prp")), headline(awkward()))
    for answer in ("0.4 × 0.95 + 0.35 × 0 + 0.25 × 0.8 = 58.0%", "87.5% ÷ 68.5%, which is 1.28", "68.5% to 86.9%"):
        assert answer in worksheet(found, True)
        assert answer not in worksheet(found, False)
    assert "<script" not in worksheet(found, True)
