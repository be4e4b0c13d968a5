"""One visitor's session: what they have open, and how a page learns that it has just been entered."""

import secrets
from dataclasses import dataclass, field

import streamlit as st

from lvqviz.experiment.attachment import Attachment
from lvqviz.experiment.position import Position
from lvqviz.experiment.saved import Opened
from lvqviz.experiment.settings import Settings
from lvqviz.ui import store

_preloaded: list[Opened] = []


def preload(opened: Opened | None) -> None:
    """The file named on the command line, which every visitor starts with."""
    _preloaded[:] = [opened] if opened else []


@dataclass(frozen=True)
class Opening:
    """What a player starts from. From then on the edits and the position are the player's, until the id changes."""

    edits: str = ""
    position: Position = field(default_factory=Position)
    notes: tuple[str, ...] = ()
    id: str = field(default_factory=lambda: secrets.token_hex(8))


@dataclass
class Visit:
    settings: Settings = field(default_factory=Settings)  # the playground's
    opening: Opening = field(default_factory=Opening)
    attachment: Attachment | None = None
    token: str = ""
    uploads: int = 0
    columns: dict[str, dict[str, object]] = field(default_factory=dict)  # as last chosen for each dataset
    page: str | None = None
    sent_to: set[str] = field(default_factory=set)  # the pages opened with a link by `go_to`
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    def attach(self, attachment: Attachment | None) -> None:
        if attachment:
            self.attachment, self.token = attachment, store.attach(attachment)

    def lacks_file_for(self, settings: Settings) -> bool:
        return settings.dataset == "upload" and (not self.attachment or self.attachment.fingerprint != settings.file)

    def resumes(self, opened: Opened, settings: Settings) -> bool:
        """Takes `opened` if it is the file that `settings` ask for, as after a reload. The step and the edits stay."""
        is_wanted = opened.attachment is not None and opened.attachment.fingerprint == settings.file
        # Opening a saved experiment that is already here means going back to it; a table holds nothing to go back to.
        is_table = opened.attachment is not None and opened.attachment.draws is None
        if is_wanted and (is_table or self.lacks_file_for(settings)):
            self.attach(opened.attachment)
            return True
        return False

    def open(self, opened: Opened) -> None:
        self.attach(opened.attachment)
        self.settings = opened.experiment.settings
        self.opening = Opening(opened.experiment.packed_edits, Position(step=opened.step))

    def link_on_entering(self, page: str) -> dict[str, str]:
        """The URL's parameters, once, as `page` is entered. After that the player keeps the URL, and it is not read."""
        entering, self.page = self.page != page, page
        return st.query_params.to_dict() if entering else {}


def current_visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state.visit = Visit()
        for opened in _preloaded:
            st.session_state.visit.open(opened)
    visit: Visit = st.session_state.visit
    return visit
