"""The entry for `streamlit run app.py`. The `lvqviz` command serves the same app."""

import streamlit as st

from lvqviz.server.routes import announce, app_options
from lvqviz.server.script import script_for
from lvqviz.service import Service

service = Service()
app = st.App(script_for(service), **app_options(service))
announce()
