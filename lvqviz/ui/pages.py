"""The script that Streamlit runs for every visitor: the page frame and the navigation."""

import streamlit as st

from lvqviz.experiment.experiment import parameters
from lvqviz.ui.assets import WEB
from lvqviz.ui.compare_page import compare
from lvqviz.ui.lessons_page import lessons
from lvqviz.ui.playground_page import playground
from lvqviz.ui.practice_page import practice
from lvqviz.ui.visit import current_visit
from lvqviz.ui.window_page import window


def main() -> None:
    st.set_page_config(page_title="lvqviz", page_icon=str(WEB / "icon.svg"), layout="wide", initial_sidebar_state=244)
    st.logo(WEB / "logo.svg")
    pages = {
        "": st.Page(playground, title="Playground", default=True),
        "window": st.Page(window, title="Window", url_path="window"),
        "compare": st.Page(compare, title="Compare", url_path="compare"),
        "lessons": st.Page(lessons, title="Lessons", url_path="lessons"),
        "practice": st.Page(practice, title="Practice", url_path="practice"),
    }
    page = st.navigation(list(pages.values()), position="top")
    st.html(WEB / "styles" / "streamlit.css")
    name, query = st.session_state.pop("going_to", (None, ""))
    if name in pages:
        visit = current_visit()
        visit.page = None  # it counts as entered, even from itself
        visit.sent_to.add(name)
        st.switch_page(pages[name], query_params=parameters(query))
    page.run()
