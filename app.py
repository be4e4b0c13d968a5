"""The entry for `streamlit run app.py`. The `lvqviz` command serves the same app."""

import streamlit as st

from lvqviz.ui import pages, server

app = st.App(pages.main, routes=server.routes(), middleware=server.middleware())
