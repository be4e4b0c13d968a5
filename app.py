"""The entry for `streamlit run app.py`. The `lvqviz` command serves the same app."""

import streamlit as st

from lvqviz.service import Service
from lvqviz.ui import pages, server

service = Service()
app = st.App(pages.script(service), **server.app_parts(service))
server.announce()
