"""The dashboard's entry point: `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from gtrank.rooms.routes import lifespan, routes
from gtrank.ui import shell
from gtrank.ui.compression import CompressedAssets

app = st.App(
    shell.run,
    routes=routes(st.get_option("server.baseUrlPath")),
    middleware=[Middleware(CompressedAssets)],
    lifespan=lifespan,
)

if __name__ == "__main__":  # Streamlit's AppTest runs this file as a script
    shell.run()
