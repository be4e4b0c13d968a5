"""The entry for `streamlit run app.py`. The `lvqviz` command serves the same app."""

from functools import partial

import streamlit as st

from lvqviz.server.routes import announce, app_options
from lvqviz.server.script import show_page
from lvqviz.service import Service

service = Service()
app = st.App(partial(show_page, service), **app_options(service))
announce()
