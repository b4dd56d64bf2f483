"""Workbooks of gtrank 0.3, in which only the sheet Summary tells the question and Before."""

import json
from pathlib import Path

import pytest

from gtrank import Scenario
from gtrank.files.policy_view import PolicyView
from tests.policy_workbooks import edited, reopened

FOLDER = Path(__file__).with_name("policy-0.3")
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", ["randomise", "own-brand", "prominence", "answers", "pay"])
def test_it_asks_what_it_was_written_for(name):
    after, view = Scenario.from_dict(EXPECTED[name]["after"]), PolicyView(**EXPECTED[name]["settings"])
    assert reopened((FOLDER / f"{name}.xlsx").read_bytes()) == (view.inquiry(after), ())


def test_attention_that_was_rounded_is_pointed_out_with_the_old_finding():
    inquiry, (notice,) = reopened((FOLDER / "rounded.xlsx").read_bytes())
    assert inquiry.before.attention == (64, 27, 9)
    assert "whole percentages" in notice
    assert "their satisfaction goes from" in notice


@pytest.mark.parametrize(("sheet", "label"), [("Summary", "Question"), ("Market", "House Brand")])
def test_a_summary_that_no_longer_fits_leaves_the_market_and_gives_the_old_finding(sheet, label):
    inquiry, (notice,) = reopened(edited((FOLDER / "own-brand.xlsx").read_bytes(), sheet, label, 0, "Other"))
    assert inquiry is None
    assert "could not be read" in notice
    assert "House Brand" in notice
