"""The entry for `streamlit run app.py`. The `lvqviz` command serves the same app."""

import streamlit as st

from lvqviz.ui import pages, server
from lvqviz.ui.interim import Service

app = st.App(pages.main, **server.app_parts(Service()))
server.announce()
