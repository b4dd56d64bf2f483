import numpy as np
import pytest

from gtrank import InputError
from gtrank.analysis.policy.axes import axes
from gtrank.analysis.policy.questions import QUESTIONS
from gtrank.files.opening import open_bytes
from gtrank.files.policy_view import PolicyView
from gtrank.files.question_rows import question_rows
from gtrank.files.workbook import write_workbook
from gtrank.model.edits import changed
from gtrank.model.identity import Shift
from gtrank.model.levers import under_rules_of
from tests.markets import asked, awkward, preset
from tests.policy_workbooks import changed_inquiry, edited, reopened
from tests.reference import KINDS, market, random_scenario


def saved(inquiry):
    return write_workbook(inquiry.after, {}, question_rows(inquiry))


@pytest.mark.parametrize("seed", range(20))
def test_any_question_before_and_settings_come_back(seed):
    rng, question = np.random.default_rng(seed), [*QUESTIONS][seed % 5]
    after, other = (random_scenario(start, KINDS[seed % 3], publishers=3, levers=True) for start in (seed, seed + 100))
    axis, *moved = rng.choice(list(axes(after)), 3, replace=False).tolist()
    view = PolicyView(
        question=question,
        favoured=seed % 3 if QUESTIONS[question].lever == "boost" else None,
        axis=axis,
        moved=moved,
        seed=seed,
        may_close_more=seed % 2,
        uncertainty=rng.uniform(0.01, 0.5),
        **dict(zip(("consistency", "robustness", "fairness"), rng.random(3).tolist(), strict=True)),
    )
    inquiry = view.holding(under_rules_of(after, other), after).inquiry(after)
    assert reopened(saved(inquiry)) == (inquiry, ())


@pytest.mark.parametrize("name", [*awkward().publisher_names, "2024", "'quoted", "a  b", "TRUE", "_x0041_", "1,5%"])
def test_the_favoured_publisher_may_have_any_name(name):
    after = changed(preset("newsroom"), ("publishers", 1, "name"), name)
    inquiry = asked(after, "own-brand", favoured=1, moved=("reward", "boost-1"))
    assert reopened(saved(inquiry)) == (inquiry, ())


def test_a_person_can_edit_either_side():
    data = saved(changed_inquiry("answers"))
    for label, value in (("Before: Answer credit", "25%"), ("Reward", "Exposure"), ("Question: seed", None)):
        data = edited(data, "Rules", label, 1, value)
    found, _ = reopened(data)
    assert (found.before.answer.credit, found.after.answer.credit, found.seed) == (0.25, 0.5, 0)
    assert found.before.reward == found.after.reward == "exposure"


@pytest.mark.parametrize(
    ("label", "column", "value", "cause"),
    [
        ("Question", 1, "boosts", 'use "randomise", "own-brand"'),
        ("Question: favoured publisher", 1, "Nobody", '"Nobody" in row'),
        ("Question: seed", 1, 1.5, "The seed on the sheet Rules of w.xlsx must be a whole number"),
        ("Question: seed", 0, "Question: sed", "check its spelling"),
        ("Question: minimum fairness", 1, 80, "The fairness on the sheet Rules of w.xlsx must be at most 1"),
        ("Before: Boost for House Brand", 1, 3, "Before, on the sheet Rules"),
        ("Before: Boost for House Brand", 0, "Before: Boost for Nobody", '"Nobody" in row'),
        ("Before: Boost for House Brand", 0, "Before: Focus", 'share their "Focus"'),
        ("Before: Boost for House Brand", 0, "Before: Rewad", "check its spelling"),
    ],
)
def test_a_faulty_row_is_named_and_spoils_only_the_question(label, column, value, cause):
    inquiry = changed_inquiry("own-brand")
    data = edited(saved(inquiry), "Rules", label, column, value)
    with pytest.raises(InputError, match=cause):
        reopened(data)
    assert open_bytes(data, "w.xlsx").scenario == inquiry.after


def test_no_position_carries_over_to_another_market_of_the_same_size():
    old = preset("own-brand")
    new = market([1] * len(old.topics), [[0.5] * len(old.topics)] * len(old.publishers))
    new = changed(new, ("publishers", 4, "boost"), 0.2)
    view = PolicyView(
        question="own-brand",
        favoured=3,
        before={"boosts": ((old.publisher_names[1], 0.1),)},
        axis="boost-1",
        up="boost-2",
        moved=("boost-3",),
        varied=7,
    )
    view = view.following(Shift(old, new))
    assert (view.inquiry(new), view.up, view.varied) == (PolicyView(question="own-brand").inquiry(new), "", 0)


def test_a_position_outlasts_the_renaming_of_everyone():
    old = new = preset("own-brand")
    for i in range(len(old.publishers)):
        new = changed(new, ("publishers", i, "name"), f"Shop {i}")
    view = PolicyView(question="own-brand", favoured=1, axis="boost-2")
    assert view.following(Shift(old, new)) == view
