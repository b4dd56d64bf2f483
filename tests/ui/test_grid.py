import pytest
from streamlit.testing.v1 import AppTest


def typed_cost(cost):
    from gtrank.ui import grid, state

    sheet = grid._start(state.scenario())
    sheet.draft = [["Publisher", "A", "Cost"], ["Demand", "1", ""], ["Ann", "0.5", cost], ["Bob", "0.4", "1"]]
    grid._use(sheet)
    grid.grid(state.scenario(), "here")


@pytest.mark.parametrize(("cost", "is_pointed_out"), [("5", True), ("5%", False)])
def test_a_cost_of_more_than_all_traffic_is_pointed_out(cost, is_pointed_out):
    app = AppTest.from_function(typed_cost, args=(cost,), default_timeout=60).run()
    assert (len(app.exception), len(app.warning)) == (0, 0)
    said = " ".join(own.value for own in app.info)
    assert ("Ann" in said, "Bob" in said) == (is_pointed_out, False)
