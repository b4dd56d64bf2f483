"""Results in a notebook."""

import pytest

import gtrank
from gtrank.report.market import market_text
from gtrank.report.market.measures import reading
from tests.markets import awkward, large, preset


def lines(figure):
    return {trace.name: (trace.x, trace.y) for trace in figure.data}


def test_a_result_is_a_mark_on_its_curve():
    scenario = preset("newsroom", randomness=0.2)
    curve = gtrank.sweep(scenario)
    for result in (gtrank.solve(scenario), gtrank.extremes(scenario), curve):
        drawn = lines(result.plot())
        assert drawn["Now"] == ((0.2,), (pytest.approx(0.875 / 1.007341074806),))
        assert drawn["Worst stable outcome"][1] == tuple(point.worst_welfare for point in curve.points)


def test_sweeps_are_drawn_together():
    sweeps = [gtrank.sweep(preset("newsroom", name), [0, 0.12]) for name in ("softmax", "prp", "prp")]
    drawn = lines(sweeps[0].plot(*sweeps[1:], measure="price_of_anarchy"))
    assert list(drawn) == ["softmax", "prp (2)", "prp (3)"]
    assert drawn["softmax"][1] == pytest.approx((1.277, 1.004), abs=1e-3)
    with pytest.raises(gtrank.InputError, match="use one of welfare"):
        sweeps[0].plot(measure="joy")
    with pytest.raises(gtrank.InputError, match="Only sweeps"):
        sweeps[0].plot(gtrank.solve(preset("newsroom")))


@pytest.mark.parametrize("make", [gtrank.solve, gtrank.extremes, gtrank.sweep, gtrank.audit])
def test_a_result_shows_as_a_table_in_which_names_stay_text(make):
    shown = make(awkward())._repr_html_()
    assert ("<table" in shown, "<script>" in shown, "<b>x" in shown) == (True, False, False)
    assert gtrank.__version__ in make(preset("endless-chase"))._repr_html_()


def test_the_price_of_anarchy_reads_as_exact_where_only_the_count_is_a_bound():
    solution = gtrank.solve(large(12, 8, randomness=1, reward="exposure"), effort=0.6)
    assert "at least" not in reading("price_of_anarchy", solution, solution.outcome).value
    assert market_text.basis(solution).startswith("The worst and the best stable outcome are proved")
    assert market_text.census(solution).startswith("There are at least")
