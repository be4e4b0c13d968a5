"""Writing HTML. Whatever is not marked as Html is text, and is escaped."""

from collections.abc import Iterable
from html import escape
from typing import Any

VOID = {"input", "img", "br", "link"}


class Html(str):
    """Finished markup."""

    def __str__(self) -> str:
        """Plain text, since msgspec encodes no subclass of str."""
        return str.__str__(self)


Child = str | None | Iterable["Child"]


def join(*children: Child) -> Html:
    """Text, markup and lists of them, one after another. None is left out."""
    parts = (
        child if isinstance(child, Html) else escape(child) if isinstance(child, str) else join(*child)
        for child in children
        if child is not None
    )
    return Html("".join(parts))


def tag(selector: str, /, *children: Child, **attributes: object) -> Html:
    """`tag("p.lvq-hint", "text", data_step=3)`. An attribute that is True stands alone; False and None are left out."""
    name, *classes = selector.split(".")
    written = "".join(
        f" {key.rstrip('_').replace('_', '-')}" + ("" if value is True else f'="{escape(str(value))}"')
        for key, value in {"class": " ".join(classes) or None, **attributes}.items()
        if value is not None and value is not False
    )
    return Html(f"<{name}{written}>" + ("" if name in VOID else f"{join(*children)}</{name}>"))


def button(*children: Child, kind: str = "", **attributes: Any) -> Html:
    return tag(f"button.{kind}" if kind else "button", *children, **{"type": "button", **attributes})


def table(selector: str, heading: Iterable[Child], rows: Iterable[Iterable[Child]]) -> Html:
    head = tag("thead", tag("tr", (tag("th", cell, scope="col") for cell in heading)))
    return tag(selector, head, tag("tbody", (tag("tr", (tag("td", cell) for cell in row)) for row in rows)))
