"""The dashboard's entry point: `streamlit run app.py`."""

import streamlit as st

from gtrank.ui import shell

app = st.App(shell.run)

if __name__ == "__main__":  # Streamlit's AppTest runs this file as a script
    shell.run()
