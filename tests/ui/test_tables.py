import json

from streamlit.testing.v1 import AppTest


def shares():
    from gtrank.ui import show

    show.table({"Won": [0.39, 0.3833]}, "shares", {"Won": "percent"})


def test_a_column_of_percentages_has_a_fixed_number_of_decimals():
    table = AppTest.from_function(shares, default_timeout=60).run().dataframe[0]
    assert json.loads(table.proto.columns)["Won"]["type_config"]["step"] == 0.0001
