from streamlit.testing.v1 import AppTest


def failing_work():
    import time

    import streamlit as st

    from gtrank.basics.errors import InputError
    from gtrank.ui import work

    def compute(progress):
        for step in range(10):
            progress(step / 10)
            time.sleep(0.1)
        raise InputError("That cannot be done.")

    try:
        work.result("Failing late", (), compute)
    except InputError as error:
        st.error(str(error))


def test_work_that_fails_leaves_no_bar_above_its_error():
    app = AppTest.from_function(failing_work, default_timeout=60).run()
    assert (app.error[0].value, len(app.get("progress"))) == ("That cannot be done.", 0)
