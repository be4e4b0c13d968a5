"""Prototypes with many features, drawn so that they can be read: as pictures, or as profiles over the features."""

import struct
import zlib
from base64 import b64encode
from dataclasses import dataclass
from html import escape
from math import ceil

import numpy as np

from lvqviz.core.arrays import Floats
from lvqviz.core.learner import Learner
from lvqviz.core.step import Move
from lvqviz.experiment.points import Points
from lvqviz.view.explain.numbers import percent, short
from lvqviz.view.step_context import Notation, StepContext

NAMED_FEATURES = 16  # of more than this, only every second or third has room for its name
NAMED_PROFILES = 6  # with more prototypes, only those of the step are named
# The room for the pictures, in pixels. readable.css scales them with the strip.
WIDTH, STEP_WIDTH, HEIGHT, NAME_HEIGHT, GAP = 700, 340, 110, 15, 4
SMALLEST_NAMED = 22


def value_range(points: Points) -> Floats:
    """Each feature's lowest and highest value, (2, D). Pixels share one range, in the data's own units."""
    if points.data.image_shape:
        return points.scaled(np.array([[points.data.X.min()], [points.data.X.max()]]))
    return np.array([points.X.min(axis=0), points.X.max(axis=0)])


def readable(
    notation: Notation,
    image_shape: tuple[int, int] | None,
    values: Floats,
    learner: Learner,
    context: StepContext | None,
) -> str:
    """The strip that stands beside the stage. `values` is the data's `value_range`."""
    if image_shape is None:
        # A pushed prototype can leave the data's range, and its profile must stay in sight.
        values = np.vstack(
            [values, learner.prototypes, *(move.after for move in (context.step.moves if context else ()))]
        )
    low, high = values.min(axis=0), values.max(axis=0)
    span = np.where(high > low, high - low, notation.size)  # a constant feature is drawn halfway up
    return _Strip(notation, image_shape, (low + high - span) / 2, span).html(learner, context)


@dataclass(frozen=True, eq=False)
class _Strip:
    notation: Notation
    image_shape: tuple[int, int] | None
    low: Floats  # (D,): the value that is drawn as no ink, or at the foot of a profile
    span: Floats

    def html(self, learner: Learner, context: StepContext | None) -> str:
        relevances = None if learner.omega is None else np.square(learner.omega).sum(axis=0)
        draw = self._pictures if self.image_shape else self._profiles
        parts = draw(learner.prototypes, relevances, context)
        if context:
            moves = "".join(self._equation(context, move) for move in context.step.moves) or "<p>Nothing moves.</p>"
            parts += f'<div class="lvq-equations" data-from="move">{moves}</div>'
        return f'<div class="lvq-strip">{parts}</div>'

    def _levels(self, vectors: Floats) -> Floats:
        return (vectors - self.low) / self.span

    def _pictures(self, prototypes: Floats, relevances: Floats | None, context: StepContext | None) -> str:
        notation, active = self.notation, _active(context)
        figures = [
            (
                f'data-class="{label}"{" data-active" * (index in active)}',
                self._tile(levels, f"{notation.names[index]}, class {notation.class_names[label]}"),
                notation.prototype_html(index),
            )
            for index, ((label, _), levels) in enumerate(zip(notation.members, self._levels(prototypes), strict=True))
        ]
        if relevances is not None:
            figures.append(
                ("data-relevance", self._tile(relevances / relevances.max(), "Relevance of each pixel"), "Λ")
            )
        side, columns, named = _gallery_layout(len(figures), WIDTH - STEP_WIDTH * bool(context))
        gallery = "".join(
            f"<figure {about}>{tile}{f'<figcaption>{name}</figcaption>' * named}</figure>"
            for about, tile, name in figures
        )
        html = f'<div class="lvq-gallery" style="--side:{side};--columns:{columns}">{gallery}</div>'
        if context:
            sample = self._tile(self._levels(context.step.x), "The sample")
            html += (
                f'<figure class="lvq-sample-picture" data-class="{context.label}">{sample}'
                f"<figcaption>sample<br>{notation.class_html(context.label)}</figcaption></figure>"
            )
        return html

    def _profiles(self, prototypes: Floats, relevances: Floats | None, context: StepContext | None) -> str:
        notation, active, levels = self.notation, _active(context), self._levels(prototypes)
        count, marks = prototypes.shape[1], []
        if relevances is not None:
            marks.append(f'<path data-relevance d="{_bars(relevances / relevances.max())}"/>')
        marks += [
            f'<polyline data-class="{label}"{" data-active" * (index in active)} points="{_line(levels[index])}">'
            f"<title>{escape(notation.names[index])}</title></polyline>"
            for index, (label, _) in enumerate(notation.members)
        ]
        named = range(len(levels)) if len(levels) <= NAMED_PROFILES - bool(context) else active
        ends = [(float(levels[index, -1]), notation.prototype_html(index)) for index in named]
        if context:
            sample = self._levels(context.step.x)
            marks.append(f'<polyline data-sample points="{_line(sample)}"/>')
            ends.append((float(sample[-1]), "sample"))

        about = "Each prototype as a line across the features, from their lowest values to their highest"
        shares = ""
        if relevances is not None:
            about += ". The bars are the features' relevances"
            if count <= NAMED_FEATURES:
                shares = "".join(f"<span>{percent(share)}</span>" for share in relevances.tolist())
            shares = f'<div class="lvq-shares">{shares}</div><small class="lvq-shares-name">relevance</small>'
        return (
            f'<div class="lvq-profiles" style="--features:{count}">{shares}'
            f'<svg viewBox="-.5 -6 {count} 112" preserveAspectRatio="none" role="img" aria-label="{about}">'
            f'<path data-axes d="{"".join(f"M{n} 0v100" for n in range(count))}"/>{"".join(marks)}</svg>'
            f'<div class="lvq-ends">{_end_labels(ends)}</div>{self._feature_names()}</div>'
        )

    def _feature_names(self) -> str:
        """More than three names alternate between two rows, which gives each twice the width."""
        names = self.notation.feature_names
        every, rows = ceil(len(names) / NAMED_FEATURES), 1 + (len(names) > 3)
        spans = "".join(
            f'<span style="--at:{index};--row:{index // every % rows}" title="{escape(name)}">{escape(name)}</span>'
            for index, name in list(enumerate(names))[::every]
        )
        return f'<div class="lvq-feature-names" style="--rows:{rows};--room:{every * rows}">{spans}</div>'

    def _equation(self, context: StepContext, move: Move) -> str:
        """prototype ± rate × (sample − prototype) = new prototype, with a small drawing for each vector."""
        name, (label, _) = self.notation.names[move.prototype], self.notation.members[move.prototype]
        before, after, sample = self._levels(np.array([move.before, move.after, context.step.x]))

        def figure(levels: Floats, caption: str, label: int) -> str:
            tile = self._tile(levels, caption)
            return f'<figure data-class="{label}">{tile}<figcaption>{escape(caption)}</figcaption></figure>'

        old = figure(before, name, label)
        factor = (
            f"{'+' if move.sign > 0 else '−'} {short(move.rate, 2).text}{' Λ' * (context.learner.omega is not None)}"
        )
        return (
            f"<div>{old}<span>{factor} (</span>{figure(sample, 'sample', context.label)}<span>−</span>{old}"
            f"<span>) =</span>{figure(after, f'new {name}', label)}</div>"
        )

    def _tile(self, levels: Floats, about: str) -> str:
        if self.image_shape is None:
            box = f'viewBox="-.5 -10 {len(levels)} 120" preserveAspectRatio="none" aria-label="{escape(about)}"'
            return f'<svg class="lvq-tile" role="img" {box}><polyline points="{_line(levels)}"/></svg>'
        # The images are masks, so that the ink takes the theme's colour.
        pixels = (255 * np.clip(levels, -1, 1)).round().reshape(self.image_shape)
        masks = f"--more:url({_mask(pixels)})"
        if pixels.min() < 0:
            masks += f";--less:url({_mask(-pixels)})"
            about += ". Red is less than no ink, left by a push."
        return f'<i class="lvq-tile" role="img" title="{escape(about)}" style="{masks}"></i>'


def _active(context: StepContext | None) -> list[int]:
    return [index for _, index, _ in context.nearest] if context else []


def _gallery_layout(count: int, width: int) -> tuple[int, int, bool]:
    """The largest side at which `count` pictures fit, the columns that gives, and whether there is room for names."""

    def best(name_height: int) -> tuple[int, int]:
        grids = ((rows, ceil(count / rows)) for rows in range(1, 9))
        return max((min(width // columns, HEIGHT // rows - name_height) - GAP, columns) for rows, columns in grids)

    named = best(NAME_HEIGHT)[0] >= SMALLEST_NAMED
    return *best(NAME_HEIGHT * named), named


def _line(levels: Floats) -> str:
    return " ".join(f"{n},{y}" for n, y in enumerate((100 - 100 * levels).round().astype(int).tolist()))


def _bars(levels: Floats) -> str:
    return "".join(f"M{n - 0.3:.1f} 100v{-100 * level:.0f}h.6V100z" for n, level in enumerate(levels.tolist()))


def _end_labels(ends: list[tuple[float, str]]) -> str:
    """Each (level, HTML) label beside the end of its line, moved just enough to clear the others."""
    gap, top, labels = 100 / (NAMED_PROFILES - 1), -np.inf, []
    for place, (level, text) in enumerate(sorted(ends, key=lambda end: -end[0])):
        top = min(max(100 - 100 * level, top + gap, 0), 100 - gap * (len(ends) - 1 - place))
        labels.append(f'<span style="top:{top:.0f}%">{text}</span>')
    return "".join(labels)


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
