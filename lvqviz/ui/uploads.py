"""The file uploader. A file's bytes are dropped once it is read, and what was read once its visitor has gone."""

import threading
import time
from collections.abc import Callable

import streamlit as st
from streamlit.runtime import get_instance
from streamlit.runtime.scriptrunner import get_script_run_ctx

from lvqviz.data.catalogue import SOURCES
from lvqviz.data.dataset import DataError
from lvqviz.experiment.loading import open_file
from lvqviz.experiment.saved import Opened
from lvqviz.experiment.settings import Settings
from lvqviz.ui.visit import Visit, current_visit
from lvqviz.ui.widgets import plain

LOOKS = 10  # at whether the visitor is back, within the time for which Streamlit would resume their session


def uploader(settings: Settings, adopt: Callable[[Opened], None]) -> None:
    visit = current_visit()
    key = f"file-{visit.uploads}"  # a new widget after each file, since the old one would keep its bytes

    def read() -> None:
        file, context = st.session_state[key], get_script_run_ctx()
        if not file or not context:
            return
        try:
            opened = open_file(file.getvalue(), file.name, settings)
            if not visit.resumes(opened, settings):
                adopt(opened)
        except DataError as error:
            st.session_state.upload_error = f"{file.name} was not opened. {error}"
        get_instance().uploaded_file_mgr.remove_session_files(context.session_id)
        visit.uploads += 1
        if visit.uploads == 1:
            threading.Thread(target=_drop_when_gone, args=(visit, context.session_id), daemon=True).start()

    with st.expander("Open a file", expanded=visit.lacks_file_for(settings)):
        st.file_uploader(SOURCES["upload"].about, key=key, on_change=read)
    if error := st.session_state.pop("upload_error", None):
        plain(error, "error")


def _drop_when_gone(visit: Visit, session: str) -> None:
    """Streamlit clears out an ended session only when another one ends, which on a quiet server may be never."""
    away = 0
    while away <= LOOKS:
        time.sleep(st.get_option("server.disconnectedSessionTTL") / LOOKS)
        away = 0 if get_instance().is_active_session(session) else away + 1
    visit.attachment = None
