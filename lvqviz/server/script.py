"""The script that Streamlit runs for every visitor: the navigation, the one component, and the sidebar.

The browser's address is the only home of a user's work. The component reports it, the sidebar's widgets mirror it, and
a changed widget only hands its new value back to the browser.
"""

import secrets
from functools import partial
from urllib.parse import urlencode

import msgspec
import streamlit as st
from streamlit.components.v1 import declare_component

from lvqviz.exports.assets import WEB
from lvqviz.pages.paths import NAVIGATION, PAGES
from lvqviz.server.sidebar import Sidebar
from lvqviz.service import Service
from lvqviz.service.messages import FromSidebar, SidebarChange, ToSidebar

COMPONENT = "page"


def show_page(service: Service) -> None:
    st.set_page_config(page_title="lvqviz", page_icon=str(WEB / "icon.svg"), layout="wide", initial_sidebar_state=244)
    st.logo(WEB / "logo.svg")
    pages = [
        st.Page(
            lambda: None,  # Every page is the same component, which finds its page in the address.
            title=NAVIGATION.get(path, path.capitalize()),
            url_path=path or None,
            default=not path,
            visibility="visible" if path in NAVIGATION else "hidden",
        )
        for path in PAGES
    ]
    path = st.navigation(pages, position="top").url_path
    st.html(WEB / "styles" / "streamlit.css")

    shown, state = _shown(), st.session_state
    changes = state.changes = [change for change in state.get("changes", []) if not (shown and change.id in shown.done)]
    state.runs = state.get("runs", 0) + 1
    data = msgspec.to_builtins(FromSidebar(changes, state.runs, shown.serial if shown else 0))
    # The newer kind of component would load Apache Arrow in the browser, which makes Plotly a third slower.
    declare_component("lvqviz", WEB / "hosts" / "component")(key=COMPONENT, data=data)
    if shown is None or shown.address.partition("?")[0] != path:
        # The browser has not reported this page yet, so the link that it was opened with stands in.
        shown = ToSidebar(f"{path}?{urlencode(st.query_params.to_dict())}", shown.files if shown else ())
    if groups := service.sidebar(shown):
        with st.sidebar:
            Sidebar(partial(_hand_back, path), is_current=not changes).show(groups)


def _shown() -> ToSidebar | None:
    try:
        return msgspec.convert(st.session_state[COMPONENT], ToSidebar)
    except (KeyError, msgspec.ValidationError):
        return None


def _hand_back(page: str, name: str, value: str) -> None:
    st.session_state.changes = [*st.session_state.changes, SidebarChange(secrets.token_hex(8), page, name, value)]
