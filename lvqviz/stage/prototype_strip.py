"""Prototypes with many features, drawn so that they can be read: as pictures, or as profiles over the features."""

import struct
import zlib
from base64 import b64encode
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, sqrt
from typing import Any

import numpy as np

from lvqviz.core.arrays import Floats
from lvqviz.core.model import Model
from lvqviz.core.step import Move
from lvqviz.explain.markup import Child, Html, tag
from lvqviz.explain.notation import Notation
from lvqviz.explain.numbers import percent, short
from lvqviz.explain.step_context import StepContext
from lvqviz.runs.points import Points

NAMED_FEATURES = 16  # of more than this, only every second or third has room for its name
NAMED_PROFILES = 6  # with more prototypes, only those of the step are named


def value_range(points: Points) -> Floats:
    """Each feature's lowest and highest value, (2, D). Pixels share one range, in the data's own units."""
    if points.data.image_shape:
        return points.scaled(np.array([[points.data.X.min()], [points.data.X.max()]]))
    return np.array([points.X.min(axis=0), points.X.max(axis=0)])


def prototype_strip(
    notation: Notation, image_shape: tuple[int, int] | None, values: Floats, model: Model, context: StepContext | None
) -> Html:
    """`values` is the data's `value_range`."""
    if image_shape is None:
        # A pushed prototype can leave the data's range, and its profile must stay in sight.
        moved = [move.after for move in context.step.moves] if context else []
        values = np.vstack([values, model.prototypes, *moved])
    low, high = values.min(axis=0), values.max(axis=0)
    span = np.where(high > low, high - low, notation.size)  # A constant feature is drawn halfway up.
    relevances = None if model.metric.omega is None else np.square(model.metric.omega).sum(axis=0)
    strip = _Strip(notation, image_shape, (low + high - span) / 2, span, relevances, context)
    prototypes = (strip.pictures if image_shape else strip.profiles)(strip.levels(model.prototypes))
    moves = [strip.equation(context, move) for move in context.step.moves] if context else []
    equations = tag("div.lvq-equations", moves or tag("p", "Nothing moves."), data_from="move")
    return tag("div.lvq-strip", prototypes, context is not None and equations)


@dataclass(frozen=True, eq=False)
class _Strip:
    notation: Notation
    image_shape: tuple[int, int] | None
    low: Floats  # (D,): the value that is drawn as no ink, or at the foot of a profile
    span: Floats
    relevances: Floats | None
    context: StepContext | None

    def levels(self, vectors: Floats) -> Floats:
        return (vectors - self.low) / self.span

    def pictures(self, levels: Floats) -> Child:
        notation, relevances = self.notation, self.relevances
        columns = max(4, ceil(sqrt(len(levels))))

        def figure(levels: Floats, about: str, name: str, **attributes: object) -> Html:
            return tag("figure", self._tile(levels, about), tag("figcaption", name), **attributes)

        figures = [
            figure(levels[at], f"{name}, class {notation.class_names[label]}", notation.marks[at], **self._look(at))
            for at, (name, (label, _)) in enumerate(zip(notation.names, notation.members, strict=True))
        ]
        if relevances is not None:
            figures.append(figure(relevances / relevances.max(), "Relevance of each pixel", "Λ", data_relevance=True))
        if self.context:
            figures.append(figure(self.levels(self.context.step.x), "The sample", "x", data_class=self.context.label))
        return tag("div.lvq-gallery", figures, style=f"--columns:{columns}")

    def profiles(self, levels: Floats) -> Child:
        notation, context, relevances, count = self.notation, self.context, self.relevances, levels.shape[1]
        about = "Each prototype as a line across the features, from their lowest values to their highest"
        marks, shares = [tag("path", data_axes=True, d="".join(f"M{n} 0v100" for n in range(count)))], None
        if relevances is not None:
            about += ". The bars are the features' relevances"
            marks.append(tag("path", data_relevance=True, d=_bars(relevances / relevances.max())))
            each = count <= NAMED_FEATURES and [tag("span", percent(share)) for share in relevances.tolist()]
            shares = tag("div.lvq-shares", each), tag("small.lvq-shares-name", "relevance")
        for index, name in enumerate(notation.names):
            marks.append(tag("polyline", tag("title", name), points=_line(levels[index]), **self._look(index)))
        roles = context.roles if context else ()
        named = range(len(levels)) if len(levels) <= NAMED_PROFILES - bool(context) else roles
        ends: list[tuple[float, str]] = [(float(levels[index, -1]), notation.marks[index]) for index in named]
        if context:
            sample = self.levels(context.step.x)
            marks.append(tag("polyline", data_sample=True, points=_line(sample)))
            ends.append((float(sample[-1]), "sample"))
        plot = tag(
            "svg", marks, viewBox=f"-.5 -6 {count} 112", preserveAspectRatio="none", role="img", aria_label=about
        )
        labels = tag("div.lvq-ends", _end_labels(ends)), _feature_names(notation.feature_names)
        return tag("div.lvq-profiles", shares, plot, labels, style=f"--features:{count}")

    def equation(self, context: StepContext, move: Move) -> Html:
        """prototype ± rate × (sample − prototype) = new prototype, with a small drawing for each vector."""
        name, (label, _) = self.notation.names[move.prototype], self.notation.members[move.prototype]

        def figure(vector: Floats, caption: str, label: int) -> Html:
            return tag("figure", self._tile(self.levels(vector), caption), tag("figcaption", caption), data_class=label)

        old, new = figure(move.before, name, label), figure(move.after, f"new {name}", label)
        sign, metric = "+" if move.sign > 0 else "−", "" if self.relevances is None else " Λ"
        factor = f"{sign} {short(move.rate, 2).text}{metric} ("
        sample = figure(context.step.x, "sample", context.label)
        return tag("div", old, tag("span", factor), sample, tag("span", "−"), old, tag("span", ") ="), new)

    def _look(self, index: int) -> dict[str, Any]:
        return {
            "data_class": self.notation.members[index][0],
            "data_active": self.context and index in self.context.roles,
        }

    def _tile(self, levels: Floats, about: str) -> Html:
        if self.image_shape is None:
            line, box = tag("polyline", points=_line(levels)), f"-.5 -10 {len(levels)} 120"
            return tag("svg.lvq-tile", line, role="img", viewBox=box, preserveAspectRatio="none", aria_label=about)
        return _picture(levels.tobytes(), self.image_shape, about)


@lru_cache(maxsize=256)  # A step changes only one or two of the pictures.
def _picture(levels: bytes, shape: tuple[int, int], about: str) -> Html:
    """The images are masks, so that the ink takes the theme's colour."""
    pixels = (255 * np.clip(np.frombuffer(levels), -1, 1)).round().reshape(shape)
    masks = f"--more:url({_mask(pixels)})"
    if pixels.min() < 0:
        masks += f";--less:url({_mask(-pixels)})"
        about += ". Red is less than no ink, left by a push."
    return tag("i.lvq-tile", role="img", title=about, style=masks)


@lru_cache(maxsize=8)
def _feature_names(names: tuple[str, ...]) -> Html:
    """More than three names alternate between two rows, which gives each twice the width."""
    every, rows = ceil(len(names) / NAMED_FEATURES), 1 + (len(names) > 3)
    shown = list(enumerate(names))[::every]
    spans = (tag("span", name, style=f"--at:{at};--row:{at // every % rows}", title=name) for at, name in shown)
    return tag("div.lvq-feature-names", spans, style=f"--rows:{rows};--room:{every * rows}")


def _line(levels: Floats) -> str:
    return " ".join(f"{n},{y}" for n, y in enumerate((100 - 100 * levels).round().astype(int).tolist()))


def _bars(levels: Floats) -> str:
    return "".join(f"M{n - 0.3:.1f} 100v{-100 * level:.0f}h.6V100z" for n, level in enumerate(levels.tolist()))


def _end_labels(ends: list[tuple[float, str]]) -> list[Html]:
    """Each (level, text) label beside the end of its line, moved just enough to clear the others."""
    gap, top, labels = 100 / (NAMED_PROFILES - 1), -np.inf, []
    for place, (level, text) in enumerate(sorted(ends, key=lambda end: -end[0])):
        top = min(max(100 - 100 * level, top + gap, 0), 100 - gap * (len(ends) - 1 - place))
        labels.append(tag("span", text, style=f"top:{top:.0f}%"))
    return labels


def _mask(opacity: Floats) -> str:
    """A data URI of a black PNG with these (rows, columns) opacities, from 0 to 255."""
    rows, columns = opacity.shape
    lines = np.zeros((rows, 1 + 2 * columns), dtype=np.uint8)  # a filter byte, then grey and opacity for each pixel
    lines[:, 2::2] = np.maximum(opacity, 0)
    chunks = b"IHDR" + struct.pack(">2I5B", columns, rows, 8, 4, 0, 0, 0), b"IDAT" + zlib.compress(lines.data), b"IEND"
    body = b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
    return "data:image/png;base64," + b64encode(b"\x89PNG\r\n\x1a\n" + body).decode()
