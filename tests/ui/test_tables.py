import json

from streamlit.testing.v1 import AppTest


def shares():
    from gtrank.ui import show

    show.table({"Won": [0.5, 2 / 3]}, "shares", {"Won": "percent"})


def test_a_column_of_percentages_is_rounded_to_two_decimals():
    table = AppTest.from_function(shares, default_timeout=60).run().dataframe[0]
    config = json.loads(table.proto.columns)["Won"]["type_config"]
    assert not config.get("step")
    assert [config["format"] % value for value in table.value["Won"]] == ["50.00%", "66.67%"]
