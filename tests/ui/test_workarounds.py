"""What gtrank takes from Streamlit's insides: that one folder does it, and that Streamlit still provides it."""

import ast
import asyncio
import inspect
import re
from pathlib import Path
from unittest.mock import Mock

import streamlit
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import ScriptRunnerEvent
from streamlit.runtime.state import SafeSessionState
from streamlit.testing.v1 import AppTest

from gtrank.location import app_folder
from gtrank.ui.workarounds import batches, state_copies

ROOT = app_folder()
SOURCES = [ROOT / "app.py", *(ROOT / "pages").glob("*.py"), *(ROOT / "gtrank").rglob("*.py")]
PUBLIC = {"streamlit", "streamlit.delta_generator.DeltaGenerator", "streamlit.components", "streamlit.column_config"}
# Streamlit's classes and test ids, its attributes, the two states that the scripts wait for, and its libraries' marks.
PAGE_NAMES = re.compile(
    r"\bst[A-Z]\w+|data-(?:test-[a-z-]+|stale|retained|collapsed)|notRunning|CONNECTED|gdg-input|__reactContainer"
)


def insides(source):
    found = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names):
                found |= {alias.name for alias in names}
            case ast.ImportFrom(module, names):
                found |= {f"{module}.{alias.name}" for alias in names}
            case ast.Attribute(ast.Name("st"), name) if name[0] == "_" or inspect.ismodule(getattr(streamlit, name)):
                found.add(f"streamlit.{name}")
    return {name for name in found if name.partition(".")[0] == "streamlit"} - PUBLIC


def test_only_the_workarounds_use_streamlits_insides():
    assert insides("from streamlit import web; st.runtime; st.title") == {"streamlit.web", "streamlit.runtime"}
    users = {file.parent for file in SOURCES if insides(file.read_text(encoding="utf-8"))}
    assert users == {ROOT / "gtrank/ui/workarounds"}


def test_streamlits_page_has_every_name_that_the_scripts_and_styles_look_for():
    def names(files):
        return {name for file in files for name in PAGE_NAMES.findall(file.read_text(encoding="utf-8"))}

    wanted = names(file for file in (ROOT / "gtrank/ui").rglob("*") if file.suffix in (".js", ".mjs", ".css"))
    assert {"stSlider", "data-test-script-state", "__reactContainer"} <= wanted
    assert wanted - names((Path(streamlit.__file__).parent / "static/static/js").glob("*.js")) == set()


def overtaken(pages_run):
    import streamlit as st
    from streamlit.runtime.scriptrunner import get_script_run_ctx

    for name in ("awaited", "overtaken"):
        page = st.navigation([st.Page(lambda name=name: pages_run.append(name), title=name)])
        page.run()
        get_script_run_ctx().script_requests.request_stop()


def test_an_overtaken_run_ends_before_it_reaches_its_page():
    """So it costs nothing once its turn in the queue comes."""
    assert streamlit.get_option("runner.fastReruns")  # with which a newer request stops the run
    AppTest.from_function(overtaken, args=(pages_run := [],), default_timeout=60).run()
    assert pages_run == ["awaited"]


def uploading(is_plain):
    import streamlit as st
    from streamlit.runtime.scriptrunner import get_script_run_ctx

    from gtrank.ui import upload

    if is_plain:
        st.file_uploader("File")
    else:
        upload.drop_zone("File", "file", st.session_state.update, 1_000_000)
    st.title(str(sum(map(len, get_script_run_ctx().uploaded_file_mgr.file_storage.values()))))


def test_streamlits_copy_of_an_upload_is_dropped():
    for is_plain, copies in ((True, "1"), (False, "0")):
        app = AppTest.from_function(uploading, args=(is_plain,), default_timeout=60).run()
        app.file_uploader[0].set_value(("a.txt", b"text", "text/plain")).run()
        assert app.title[0].value == copies
    assert app.session_state["a.txt"] == b"text"


def test_messages_wait_for_the_end_of_their_run_or_for_a_moment_and_keep_their_order():
    batches.send_together()
    session, loop, sent = object.__new__(AppSession), asyncio.new_event_loop(), []
    vars(session).update(_event_loop=loop, shutdown=list)
    session._handle_scriptrunner_event_on_event_loop = lambda _, event, forward_msg=None: sent.append(
        forward_msg or event
    )
    runner, start, end = Mock(), ScriptRunnerEvent.SCRIPT_STARTED, ScriptRunnerEvent.SCRIPT_STOPPED_WITH_SUCCESS
    first, second, last = (ForwardMsg(delta={"new_element": {"text": {"body": text}}}) for text in "abc")

    async def after(*events):
        for event in events:
            message = {"event": ScriptRunnerEvent.ENQUEUE_FORWARD_MSG, "forward_msg": event}
            session._on_scriptrunner_event(runner, **message if isinstance(event, ForwardMsg) else {"event": event})
        await asyncio.sleep(0)
        return list(sent)

    async def run():
        assert await after(start, first, second) == [start]
        assert await after(end) == [start, first, second, end]

    async def slow_run():
        await after(last)
        while last not in sent:
            await asyncio.sleep(0.01)

    loop.run_until_complete(run())
    loop.run_until_complete(asyncio.wait_for(slow_run(), 60))
    loop.close()
    assert sent == [start, first, second, end, last]


def boxes(copies):
    import streamlit as st

    st.session_state.update(choice=None, text=None)
    copies.clear()
    st.title(f"{st.selectbox('Choice', 'ab', key='choice')} {st.text_input('Text', key='text')} {len(copies)}")


def test_boxes_find_their_values_without_a_copy_of_the_state(monkeypatch):
    state_copies.avoid()
    copies, copy = [], SafeSessionState.filtered_state.fget
    monkeypatch.setattr(SafeSessionState, "filtered_state", property(lambda state: copies.append(1) or copy(state)))
    app = AppTest.from_function(boxes, args=(copies,), default_timeout=60).run()
    assert (app.title[0].value, app.selectbox[0].proto.HasField("default")) == ("None None 0", False)
