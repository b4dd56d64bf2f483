"""Forecast: from a table of visits and accounts to a two-page note."""

import streamlit as st

from gtrank.ui import shell
from gtrank.ui.forecast.state import ForecastView
from gtrank.ui.site import FORECAST

form = shell.open_page(FORECAST, ForecastView)
st.title("Forecast", anchor=False)
