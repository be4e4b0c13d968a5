"""The one way to write HTML. Whatever `tag` or `join` did not make is text, and is escaped."""

from collections.abc import Iterable
from functools import cache, lru_cache
from html import escape
from typing import Any, Literal

import msgspec

VOID = {"input", "img", "br", "link", "meta"}
ARIA_STATES = {"aria_pressed", "aria_expanded"}  # These are always written, as "true" or "false".


class Html(str):
    """Finished markup."""

    __slots__ = ()  # The garbage collector then need not follow each of the thousands that a page makes.

    def __str__(self) -> str:
        """A plain copy, since msgspec encodes no subclass of str."""
        return str.__str__(self)


# None and False are left out, so an optional part is written `condition and tag(…)`.
Child = str | None | Literal[False] | Iterable["Child"]

to_json = msgspec.json.Encoder(enc_hook=str).encode


def join(*children: Child) -> Html:
    return Html(_markup(children))


def tag(selector: str, /, *children: Child, **attributes: object) -> Html:
    """`tag("p.lvq-hint", "text", data_step=3)`. An attribute that is True stands alone; False and None are left out."""
    opening, closing = _ends(selector)
    for key, value in attributes.items():
        if (value is not None and value is not False) or key in ARIA_STATES:
            opening += _attribute(key, value) if isinstance(value, int) else f'{_name(key)}="{escape(str(value))}"'
    return Html(f"{opening}>{_markup(children)}{closing}")


def button(*children: Child, kind: str = "", **attributes: Any) -> Html:
    return tag(f"button.{kind}" if kind else "button", *children, **{"type": "button", **attributes})


def table(selector: str, heading: Iterable[Child], rows: Iterable[Iterable[Child]]) -> Html:
    head = tag("thead", tag("tr", [tag("th", cell, scope="col") for cell in heading]))
    return tag(selector, head, tag("tbody", [tag("tr", [tag("td", cell) for cell in row]) for row in rows]))


def separated(separator: Child, children: Iterable[Child]) -> Html:
    return Html(_markup([separator]).join(map(join, children)))


def _markup(children: Iterable[Child]) -> str:
    written = ""
    for child in children:
        if child:
            written += (
                child if type(child) is Html else escape(child, False) if isinstance(child, str) else _markup(child)
            )
    return written


@cache
def _name(key: str) -> str:
    return f" {key.rstrip('_').replace('_', '-')}"


def _attribute(key: str, value: int) -> str:
    return _name(key) + ("" if value is True and key not in ARIA_STATES else f'="{str(value).lower()}"')


@lru_cache(maxsize=512)
def _ends(selector: str) -> tuple[str, str]:
    name, *classes = selector.split(".")
    return f'<{name} class="{" ".join(classes)}"' if classes else f"<{name}", "" if name in VOID else f"</{name}>"
