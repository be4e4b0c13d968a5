"""What the Window page shows on demand, each with this scene's numbers and its own figure on the stage."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from msgspec import Struct, field

from lvqviz.core.arrays import Floats
from lvqviz.core.window import disc_factors, threshold, width_for, window_circles
from lvqviz.explain.markup import Child, tag
from lvqviz.explain.mathml import chain, equation, formula, fraction, row
from lvqviz.explain.notation import Notation
from lvqviz.explain.numbers import coordinates, decimals_for, relation, short, show, term, worked
from lvqviz.stage.drawing import ArcPath, Polyline

CONTOURS = (0.2, 0.4, 0.6, 0.8)


class Tag(Struct):
    x: float
    y: float
    text: str
    dot: bool = False


class Figure(Struct):
    """What a topic draws on the stage."""

    bars: list[Polyline] = field(default_factory=list)  # measured lengths
    guides: list[Polyline] = field(default_factory=list)
    rings: list[ArcPath] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)


@dataclass(frozen=True)
class NearestTwo:
    """The nearest two, as a and b."""

    notation: Notation
    names: tuple[str, str]
    a: Floats
    b: Floats
    x: Floats
    window: float
    in_window: bool

    @property
    def gap(self) -> float:
        return math.dist(self.a.tolist(), self.b.tolist())

    def along(self, share: float) -> Floats:
        return self.a + share * (self.b - self.a)

    def shown(self, length: float) -> str:
        return show(length, self.notation.decimals).text

    def place(self, point: Floats) -> str:
        return coordinates(self.notation.rounded(point))

    def across(self, share: float) -> Polyline:
        """The line at right angles to a–b, through the point `share` of the way from a."""
        dx, dy = (self.b - self.a) / self.gap * 1000 * self.notation.size
        return _line(self.along(share) + np.array([-dy, dx]), self.along(share) + np.array([dy, -dx]))


def _line(*points: Floats) -> Polyline:
    return [value for point in points for value in point.tolist()]


def _label(point: Floats, text: str, dot: bool = False) -> Tag:
    return Tag(float(point[0]), float(point[1]), text, dot)


Topic = tuple[Child, Figure]


def outside_both(pair: NearestTwo) -> Topic:
    a, b = pair.names
    inside = f"Inside the circle around {a}, a point is clearly nearer to {a}: the ratio is below s. Likewise for {b}. "
    rest = "The window is what is left. So “between two Apollonian spheres” means ", tag("b", "outside both")
    road = ", as a road runs between two hills. The circles never overlap, so there is no lens."
    return tag("p", inside, rest, road), Figure()


def waist(pair: NearestTwo) -> Topic:
    terms, decimals = [term(pair.window), (pair.gap, pair.notation.decimals)], pair.notation.decimals
    (w, gap), (width,) = worked(terms, [pair.window * pair.gap], decimals, lambda w, gap: [w * gap])
    text = (
        tag("p", f"On the line from {' to '.join(pair.names)}, the window takes exactly the share w of the way:"),
        chain(["w · ‖ *a − *b ‖"], [relation(w, gap), w, "·", gap], [relation(w, gap, width), width]),
        tag("p", "So prototypes that drift apart widen their own window."),
    )
    bar = _line(pair.along((1 - pair.window) / 2), pair.along((1 + pair.window) / 2))
    return text, Figure([bar], [_line(pair.a, pair.b)], tags=[_label(pair.along(0.5), f"waist {width.text}")])


def centres(pair: NearestTwo) -> Topic:
    if threshold(pair.window) in (0, 1):
        return tag("p", f"At window width {pair.window:.0f} there are no circles."), Figure()
    (first, radius), (second, _) = window_circles(pair.a, pair.b, pair.window)
    text = (
        f"Each centre lies {pair.shown(disc_factors(pair.window)[0] * pair.gap)} behind its prototype, on the side "
        f"away from the other. {pair.names[0]} is at {pair.place(pair.a)}, but its circle has centre "
        f"{pair.place(first)} and radius {pair.shown(radius)}. The narrower the window, the farther back the centre."
    )
    labels = [_label(centre, "centre", dot=True) for centre in (first, second)]
    return tag("p", text), Figure([_line(pair.a, first), _line(pair.b, second)], tags=labels)


def contours(pair: NearestTwo) -> Topic:
    figure, upwards = Figure(), np.array([pair.a[1] - pair.b[1], pair.b[0] - pair.a[0]]) / pair.gap
    for ratio in CONTOURS:
        for side, (centre, radius) in zip((1, -1), window_circles(pair.a, pair.b, width_for(ratio)), strict=True):
            x, y = centre.tolist()
            figure.rings.append([x + radius, y, 1, x - radius, y, 1])
            turn, inwards = min(math.pi / 2, 0.55 * pair.gap / radius), side * (pair.b - pair.a) / pair.gap
            on_circle = centre + radius * (math.cos(turn) * inwards - math.sin(turn) * upwards)
            figure.tags.append(_label(on_circle, f"{ratio}"))
    text = (
        "All points with one ratio of distances lie on a circle, as Apollonius found. The ratio is 0 at a "
        "prototype and climbs to 1 on the border. The window is everywhere above the contour "
    )
    return tag("p", text, equation("s", short(threshold(pair.window), 3)), "."), figure


def profile(pair: NearestTwo) -> Topic:
    s, reach = threshold(pair.window), 2.5
    shares = np.linspace(0.5 - reach, 0.5 + reach, 101)
    ratios = np.minimum(abs(shares), abs(1 - shares)) / np.maximum(abs(shares), abs(1 - shares))

    def left(share: float) -> float:
        return round(20 + 240 * min(max((share - 0.5 + reach) / (2 * reach), 0), 1), 1)

    behind = s / (1 - s) if s < 1 else math.inf  # where the ratio climbs back to s, in gaps behind a prototype
    spans = [(-math.inf, -behind), ((1 - pair.window) / 2, (1 + pair.window) / 2), (1 + behind, math.inf)]
    curve = " ".join(f"{left(share)},{98 - 90 * ratio:.1f}" for share, ratio in zip(shares, ratios, strict=True))
    level, (a, b) = 98 - 90 * s, pair.names
    texts = ("1", 10, 13), ("0", 10, 102), ("s", 270, f"{level + 4:.1f}"), (a, left(0), 113), (b, left(1), 113)
    marks = (
        [tag("rect", x=left(low), y=8, width=f"{left(high) - left(low):.1f}", height=90) for low, high in spans],
        tag("path", d="M20 8V98H260"),
        tag("path", d=f"M20 {level:.1f}H260", stroke_dasharray="4 3"),
        tag("polyline", points=curve),
        [tag("text", text, x=x, y=y) for text, x, y in texts],
    )
    plot = tag(
        "svg.lvq-profile", marks, viewBox="0 0 280 118", role="img", aria_label="The ratio along the line through both"
    )
    text = "Gold is where the ratio is above s. Far out, the two distances are nearly equal again, so the window "
    if s < 1:
        text += f"resumes behind the circles, {pair.shown(behind * pair.gap)} behind each prototype."
    else:
        text += "would resume for any w above 0."
    line = _line(*(pair.along(0.5 + side * 1000 * pair.notation.size / pair.gap) for side in (-1, 1)))
    return (plot, tag("p", text)), Figure(guides=[line])


def not_a_strip(pair: NearestTwo) -> Topic:
    share = float((pair.x - pair.a) @ (pair.b - pair.a)) / pair.gap / pair.gap
    in_strip = pair.in_window and abs(share - 0.5) < pair.window / 2  # The strip lies wholly in the window.
    only_window = "in the window but ", tag("b", "not"), " in the strip"
    where = "in both" if in_strip else only_window if pair.in_window else "in neither"
    text = (
        f"Most people picture a straight strip, here {pair.shown(pair.window * pair.gap)} wide. It matches "
        "the window only at the waist; from there the window flares. This sample is "
    )
    sides = [pair.across((1 - pair.window) / 2), pair.across((1 + pair.window) / 2)]
    return tag("p", text, where, "."), Figure(guides=sides)


def derivation(pair: NearestTwo) -> Topic:
    a, b = pair.names
    names = "With ", formula("*a"), f" = {a} and ", formula("*b"), f" = {b}"
    disc = " and complete the square. That leaves a disc, ", formula("‖ *x − *c ‖ ≤ r")
    text = [
        tag("p", names, f", a sample on the side of {a} fails the test when"),
        chain(["‖ *x − *a ‖^2 ≤ s^2 ‖ *x − *b ‖^2"]),
        tag("p", "Expand, and collect the terms in ", tag("b", "x"), ":"),
        chain(["( 1 − s^2 ) ‖ *x ‖^2 − 2 *x · ( *a − s^2 *b )"], ["≤ s^2 ‖ *b ‖^2 − ‖ *a ‖^2"]),
        tag("p", "Divide by ", formula("1 − s^2"), disc, ":"),
        chain(["*c =", fraction("*a − s^2 *b", "1 − s^2"), ","], ["r =", fraction("s ‖ *a − *b ‖", "1 − s^2")]),
    ]
    if threshold(pair.window) < 1:
        (centre, radius), _ = window_circles(pair.a, pair.b, pair.window)
        text.append(tag("p", f"Here that is centre {pair.place(centre)} and radius {pair.shown(radius)}."))
    return text, Figure()


def other_programs(pair: NearestTwo) -> Topic:
    def squared(w: float) -> list[float]:
        return [2 * w / (1 + w * w)]

    (w,), (win,) = worked([term(pair.window)], squared(pair.window), decimals_for(pair.window, 4), squared)
    who = "R's ", tag("code", "class"), " package and LVQ_PAK put ", tag("i", "squared")
    numbers = fraction(row("2 ·", w), row("1 +", w, "·", w))
    working = chain(["win =", fraction("2 w", "1 + w^2")], [relation(w), numbers], [relation(w, win), win])
    return (tag("p", who, " distances into this test. For the same window, give them"), working), Figure()


TOPICS: dict[str, tuple[str, list[Callable[[NearestTwo], Topic]]]] = {
    "outside": ("“Between” means outside both", [outside_both, centres]),
    "strip": ("It is not a strip", [not_a_strip, waist]),
    "contours": ("The ratio everywhere", [contours, profile]),
    "derivation": ("From inequality to circle", [derivation, other_programs]),
}


def topic(name: str, pair: NearestTwo) -> tuple[Child, list[Figure]]:
    if pair.gap <= 1e-12 * pair.notation.size:
        return tag("p", "Drag the two prototypes apart to see this."), []
    parts = [part(pair) for part in TOPICS[name][1]]
    return [text for text, _ in parts], [figure for _, figure in parts]


def special_case(pair: NearestTwo) -> str:
    """A sentence for the scenes whose picture could be taken for a fault."""
    if pair.window == 0:
        return "At w = 0, s = 1 and no ratio is above it: the window is empty, and the circles have become the border."
    if pair.gap == 0:
        return (
            f"{pair.names[0]} and {pair.names[1]} coincide, so every point is equally far from both. "
            "The ratio is 1, so the window is everywhere that they are the nearest two."
        )
    if pair.window == 1:
        return "At w = 1, s = 0: the circles have shrunk to the prototypes, and every other point is in the window."
    if len(pair.notation.members) > 2:
        return (
            f"The circles belong to {pair.names[0]} and {pair.names[1]}, the nearest two to x. "
            "Any gold inside a circle is the window of another pair, which is the nearest two there."
        )
    if pair.window <= 0.05:
        return "Near w = 0 the circles are huge, and the window is a sliver along the border. It still flares."
    if pair.window >= 0.85:
        return "Near w = 1 the circles are tiny, and nearly the whole plane is in the window."
    return ""
