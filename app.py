"""The dashboard's entry point: `streamlit run app.py`."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from gtrank.rooms import background
from gtrank.rooms import routes as rooms
from gtrank.ui import shell
from gtrank.ui.dragging import routes as dragging
from gtrank.ui.workarounds import batches, changes, hosts, state_copies
from gtrank.ui.workarounds.compression import CompressedAssets

hosts.stop_lookups()
batches.send_together()
changes.send_alone()
state_copies.avoid()
_base = st.get_option("server.baseUrlPath")
app = st.App(
    Path(shell.__file__).parent / "workarounds/entry/each_run.py",
    routes=[*rooms.routes(_base), *dragging.routes(_base)],
    middleware=[hosts.trusted(), Middleware(CompressedAssets)],
    lifespan=background.lifespan,
)

if __name__ == "__main__":  # Streamlit's AppTest runs this file as a script
    shell.run()
