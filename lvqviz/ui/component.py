"""The one Streamlit component. It loads the player's modules and hands them `data`."""

from collections.abc import Callable, Mapping

import msgspec
import streamlit as st
from msgspec import Struct

from lvqviz.ui.visit import Opening, current_visit

# The address is taken from the page's own, so that it holds under any sub-path.
LOADER = """
export default async function (component) {
  const base = location.origin + location.pathname.replace(new RegExp(`/*(/${component.data.page})?/*$`), "");
  const { mount } = await import(`${base}/lvq/web/mount.js`);
  return mount(component, `${base}/`);
}
"""


class Request(Struct):
    """What a player asks of the page around it."""

    opening: str  # a request that outlived its session must not be carried out again
    serial: int
    settings: dict[str, str] = msgspec.field(default_factory=dict)
    page: str | None = None
    query: str = ""


def go_to(page: str, query: str = "") -> None:
    """For a callback, which may not switch pages itself: the run that follows does."""
    st.session_state.going_to = page, query


def player(
    kind: str,
    opening: Opening,
    data: Mapping[str, object],
    change: Callable[[str, str], None] | None = None,
    key: str | None = None,
) -> None:
    """Show a player of this `kind`. `change` is called for each setting that it asks to have changed."""
    visit, key = current_visit(), f"player-{key or kind}"

    def on_request() -> None:
        try:
            request = msgspec.convert(st.session_state[key]["request"], Request)
        except (msgspec.ValidationError, KeyError):
            return
        if request.opening != opening.id:
            return
        if request.page is not None:
            go_to(request.page, request.query)
        for name, value in request.settings.items():
            if change:
                change(name, value)

    component = st.components.v2.component("lvqviz", js=LOADER, isolate_styles=False)
    where = {"page": visit.page, "session": visit.id, "sent": visit.page in visit.sent_to, "token": visit.token}
    sent = {"kind": kind, "opening": opening, **where, **data}
    component(key=key, data=msgspec.to_builtins(sent), on_request_change=on_request)
