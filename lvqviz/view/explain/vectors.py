"""Vectors in HTML: whole while they fit the panel, and as a table by feature beyond that."""

from collections.abc import Iterable, Sequence
from html import escape

from lvqviz.core.arrays import Floats
from lvqviz.view.explain.numbers import Shown, show
from lvqviz.view.step_context import Notation

MOST_WHOLE = 4  # features


def fits_whole(notation: Notation) -> bool:
    return len(notation.feature_names) <= MOST_WHOLE


def coordinates(shown: Iterable[Shown]) -> str:
    return f"({', '.join(number.text for number in shown)})"


def rounded(notation: Notation, vector: Floats) -> list[Shown]:
    return [show(value, notation.decimals) for value in vector.tolist()]


def differences(first: Sequence[Shown], second: Sequence[Shown]) -> list[Shown]:
    """What a reader gets by subtracting the shown numbers."""
    return [show(a.value - b.value, max(a.decimals, b.decimals)) for a, b in zip(first, second, strict=True)]


def by_feature(
    notation: Notation, title: str, columns: Sequence[tuple[str, Sequence[Shown]]], footer: Sequence[str] = ()
) -> str:
    """A row for each feature. A column is its heading in HTML and its numbers; `footer` is one more row of HTML."""
    heading = "".join(f'<th scope="col">{name}</th>' for name, _ in columns)
    rows = "".join(
        f'<tr><th scope="row">{escape(name)}</th><td>{"</td><td>".join(number.text for number in numbers)}</td></tr>'
        for name, *numbers in zip(notation.feature_names, *(numbers for _, numbers in columns), strict=True)
    )
    foot = (
        f'<tfoot><tr><th scope="row">{footer[0]}</th><td>{"</td><td>".join(footer[1:])}</td></tr></tfoot>'
        if footer
        else ""
    )
    return (
        f'<div class="lvq-features" tabindex="0" role="group" aria-label="{escape(title)}">'
        f'<table><thead><tr><th scope="col">feature</th>{heading}</tr></thead><tbody>{rows}</tbody>{foot}</table></div>'
    )


def positions(notation: Notation, prototypes: Floats) -> str:
    """Where every one of the (P, D) prototypes is."""
    named = [(notation.prototype_html(index), rounded(notation, place)) for index, place in enumerate(prototypes)]
    if not fits_whole(notation):
        return by_feature(notation, "The prototypes", named)
    items = "".join(f"<li>{name} {coordinates(place)}</li>" for name, place in named)
    return f'<ul class="lvq-positions">{items}</ul>'
