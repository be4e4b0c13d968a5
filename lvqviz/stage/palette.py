"""Colours and shapes, for the stage and for `lvqviz.plot`. Each class has a shape too, so colour is never needed."""

import math

from msgspec import Struct


class Theme(Struct, frozen=True):
    """Colours as #rrggbb. The two opacities are of the cells and of the window, which lie over the data."""

    classes: list[str]
    paper: str
    ink: str
    faint: str
    window: str
    circles: str
    trails: str
    cell_opacity: float
    window_opacity: float


class Shape(Struct, frozen=True):
    symbol: str  # Plotly's name for it
    corners: list[tuple[float, float]]  # at radius 1, with y pointing down


class Shading(Struct, frozen=True):
    colour: str
    pattern: str  # one of Plotly's


class Stipple(Struct, frozen=True):
    """A Plotly fill pattern. The dots tell the window from the cell of an orange class."""

    shape: str = "."
    size: float = 7
    solidity: float = 0.08
    fgopacity: float = 0.75


class Palette(Struct, frozen=True):
    light: Theme
    dark: Theme
    shapes: list[Shape]
    stipple: Stipple = Stipple()  # the window's


def _shape(symbol: str, corners: list[complex], degrees: float = 0) -> Shape:
    turned = (corner * 1j ** (degrees / 90) for corner in corners)
    return Shape(symbol, [(round(corner.real, 3), round(corner.imag, 3)) for corner in turned])


def _star(count: int, *radii: float) -> list[complex]:
    return [-1j * radii[n % len(radii)] * math.e ** (2j * math.pi * n / count) for n in range(count)]


_TRIANGLE = [-1j, 1.15 + 0.6j, -1.15 + 0.6j]
_HOURGLASS = [1 + 1j, -1 + 1j, 1 - 1j, -1 - 1j]
_CROSS = [0.4 * corner * 1j**turn for turn in range(4) for corner in (3 + 1j, 1 + 1j, 1 + 3j)]

SHAPES = [
    _shape("circle", _star(24, 1)),
    _shape("diamond", _star(4, 1.3)),
    _shape("square", _star(4, math.sqrt(2)), 45),
    _shape("triangle-up", _TRIANGLE),
    _shape("cross", _CROSS),
    _shape("triangle-down", _TRIANGLE, 180),
    _shape("x", _CROSS, 45),
    _shape("star", _star(10, 1.4, 0.53)),
    _shape("hourglass", _HOURGLASS),
    _shape("bowtie", _HOURGLASS, 90),
    _shape("triangle-left", _TRIANGLE, -90),
    _shape("triangle-right", _TRIANGLE, 90),
]

# The first five class colours are Okabe and Ito's. None is gold, which means the window.
LIGHT = Theme(
    "#0072b2 #d55e00 #009e73 #cc79a7 #56b4e9 #6a3d9a #8c564b #555c6b #d81b7a #00838f #5b8c00 #26348c".split(),  # noqa: SIM905
    paper="#ffffff",
    ink="#1b2130",
    faint="#8a93a6",
    window="#e6ac00",
    circles="#9a7400",
    trails="#5b3fa8",
    cell_opacity=0.12,
    window_opacity=0.16,
)
DARK = Theme(
    "#4dabf0 #ff8a4c #2fcf9f #f09ac8 #a8dcff #b593f0 #c99a8c #aab2c2 #ff5fa8 #3fd0dc #9bd13f #7f8ff5".split(),  # noqa: SIM905
    paper="#12151d",
    ink="#f1f3f9",
    faint="#77819a",
    window="#f5c842",
    circles="#f0c84a",
    trails="#d5c6ff",
    cell_opacity=0.19,
    window_opacity=0.14,
)

# For the cases of "What would happen here?".
SHADINGS = {
    "pull": Shading("#009e73", "/"),
    "push": Shading("#b0409a", "\\"),
    "epsilon": Shading("#3f8fd8", "."),
    "nothing": Shading("#7d8598", "x"),
}
PATTERNS = "-|/\\x."

PALETTE = Palette(LIGHT, DARK, SHAPES)
