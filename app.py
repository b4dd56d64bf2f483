"""The dashboard's entry point: `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from gtrank.ui import shell
from gtrank.ui.compression import CompressedAssets
from gtrank.ui.dragging import routes as dragging

app = st.App(
    shell.run, routes=dragging.routes(st.get_option("server.baseUrlPath")), middleware=[Middleware(CompressedAssets)]
)

if __name__ == "__main__":  # Streamlit's AppTest runs this file as a script
    shell.run()
