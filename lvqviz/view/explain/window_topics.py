"""What the Window page shows on demand, each with this scene's numbers and its own figure on the stage."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from html import escape

import numpy as np
from msgspec import Struct, field

from lvqviz.core.arrays import Floats
from lvqviz.core.window import disc_factors, threshold, window_circles
from lvqviz.view.drawing import Line, Path
from lvqviz.view.explain.mathml import chain, formula, fraction, row
from lvqviz.view.explain.numbers import Shown, decimals_for, relation, short, show, worked
from lvqviz.view.step_context import Notation

CONTOURS = (0.2, 0.4, 0.6, 0.8)


class Tag(Struct):
    x: float
    y: float
    text: str
    dot: bool = False


class Figure(Struct):
    html: str
    bars: list[Line] = field(default_factory=list)  # measured lengths
    guides: list[Line] = field(default_factory=list)
    rings: list[Path] = field(default_factory=list)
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
    def html_names(self) -> list[str]:
        return [escape(name) for name in self.names]

    @property
    def gap(self) -> float:
        return math.dist(self.a.tolist(), self.b.tolist())

    def along(self, share: float) -> Floats:
        return self.a + share * (self.b - self.a)

    def shown(self, length: float) -> Shown:
        return show(length, self.notation.decimals)

    def place(self, point: Floats) -> str:
        return f"({self.shown(float(point[0])).text}, {self.shown(float(point[1])).text})"

    def across(self, share: float) -> Line:
        """The line at right angles to a–b, through the point `share` of the way from a."""
        dx, dy = (self.b - self.a) / self.gap * 1000 * self.notation.size
        return _line(self.along(share) + np.array([-dy, dx]), self.along(share) + np.array([dy, -dx]))


def _line(*points: Floats) -> Line:
    return [value for point in points for value in point.tolist()]


def _tag(point: Floats, text: str, dot: bool = False) -> Tag:
    return Tag(float(point[0]), float(point[1]), text, dot)


def outside_both(pair: NearestTwo) -> Figure:
    a, b = pair.html_names
    return Figure(
        f"<p>Inside the circle around {a}, a point is clearly nearer to {a}: the ratio is below s. Likewise for {b}. "
        "The window is what is left. So “between two Apollonian spheres” means <b>outside both</b>, as a road runs "
        "between two hills. The circles never overlap, so there is no lens.</p>"
    )


def waist(pair: NearestTwo) -> Figure:
    (w, gap), (width,) = worked(
        [(pair.window, decimals_for(pair.window, 4)), (pair.gap, pair.notation.decimals)],
        [pair.window * pair.gap],
        pair.notation.decimals,
        lambda w, gap: [w * gap],
    )
    near, far = pair.along((1 - pair.window) / 2), pair.along((1 + pair.window) / 2)
    return Figure(
        f"<p>On the line from {pair.html_names[0]} to {pair.html_names[1]}, "
        "the window takes exactly the share w of the way:</p>"
        + chain(["w · ‖ *a − *b ‖"], [relation(w, gap), w, "·", gap], [relation(w, gap, width), width])
        + "<p>So prototypes that drift apart widen their own window.</p>",
        bars=[_line(near, far)],
        guides=[_line(pair.a, pair.b)],
        tags=[_tag(pair.along(0.5), f"waist {width.text}")],
    )


def centres(pair: NearestTwo) -> Figure:
    if threshold(pair.window) == 1:
        return Figure("<p>At window width 0 there are no circles.</p>")
    (first, radius), (second, _) = window_circles(pair.a, pair.b, pair.window)
    behind = pair.shown(disc_factors(pair.window)[0] * pair.gap).text
    return Figure(
        f"<p>Each centre lies {behind} behind its prototype, on the side away from the other. "
        f"{pair.html_names[0]} is at "
        f"{pair.place(pair.a)}, but its circle has centre {pair.place(first)} and radius {pair.shown(radius).text}. "
        "The narrower the window, the farther back the centre.</p>",
        bars=[_line(pair.a, first), _line(pair.b, second)],
        tags=[_tag(first, "centre", dot=True), _tag(second, "centre", dot=True)],
    )


def contours(pair: NearestTwo) -> Figure:
    figure = Figure(
        "<p>All points with one ratio of distances lie on a circle, as Apollonius found. The ratio is 0 at a "
        "prototype and climbs to 1 on the border. The window is everywhere above the contour "
        f"{formula('s', relation(s := short(threshold(pair.window), 3)), s)}.</p>"
    )
    upwards = np.array([pair.a[1] - pair.b[1], pair.b[0] - pair.a[0]]) / pair.gap
    for ratio in CONTOURS:
        # threshold is its own inverse, so this is the width whose circles have that ratio.
        for side, (centre, radius) in zip((1, -1), window_circles(pair.a, pair.b, threshold(ratio)), strict=True):
            x, y = centre.tolist()
            figure.rings.append([x + radius, y, 1, x - radius, y, 1])
            turn = min(math.pi / 2, 0.55 * pair.gap / radius)
            inwards = side * (pair.b - pair.a) / pair.gap
            figure.tags.append(
                _tag(centre + radius * (math.cos(turn) * inwards - math.sin(turn) * upwards), f"{ratio}")
            )
    return figure


def profile(pair: NearestTwo) -> Figure:
    s, reach = threshold(pair.window), 2.5
    shares = np.linspace(0.5 - reach, 0.5 + reach, 101)
    ratios = np.minimum(abs(shares), abs(1 - shares)) / np.maximum(abs(shares), abs(1 - shares))

    def left(share: float) -> float:
        return round(20 + 240 * min(max((share - 0.5 + reach) / (2 * reach), 0), 1), 1)

    behind = s / (1 - s) if s < 1 else math.inf  # where the ratio climbs back to s, in gaps behind a prototype
    spans = [(-math.inf, -behind), ((1 - pair.window) / 2, (1 + pair.window) / 2), (1 + behind, math.inf)]
    zones = "".join(f'<rect x="{left(a)}" y="8" width="{left(b) - left(a):.1f}" height="90"/>' for a, b in spans)
    curve = " ".join(f"{left(share)},{98 - 90 * ratio:.1f}" for share, ratio in zip(shares, ratios, strict=True))
    level = 98 - 90 * s
    plot = (
        '<svg class="lvq-profile" viewBox="0 0 280 118" role="img" aria-label="The ratio along the line through both">'
        f'{zones}<path d="M20 8V98H260"/><path d="M20 {level:.1f}H260" stroke-dasharray="4 3"/>'
        f'<polyline points="{curve}"/><text x="10" y="13">1</text><text x="10" y="102">0</text>'
        f'<text x="270" y="{level + 4:.1f}">s</text>'
        f'<text x="{left(0)}" y="113">{pair.html_names[0]}</text>'
        f'<text x="{left(1)}" y="113">{pair.html_names[1]}</text></svg>'
    )
    beyond = f", {pair.shown(behind * pair.gap).text} behind each prototype" if s < 1 else ""
    return Figure(
        f"{plot}<p>Gold is where the ratio is above s. Far out, the two distances are nearly equal again, so the "
        f"window {'resumes behind the circles' if s < 1 else 'would resume for any w above 0'}{beyond}.</p>",
        guides=[_line(*(pair.along(0.5 + side * 1000 * pair.notation.size / pair.gap) for side in (-1, 1)))],
    )


def strip(pair: NearestTwo) -> Figure:
    share = float((pair.x - pair.a) @ (pair.b - pair.a)) / pair.gap / pair.gap
    in_strip = pair.in_window and abs(share - 0.5) < pair.window / 2  # the strip lies wholly in the window
    verdict = "in both" if in_strip else "in the window but <b>not</b> in the strip" if pair.in_window else "in neither"
    return Figure(
        f"<p>Most people picture a straight strip, here {pair.shown(pair.window * pair.gap).text} wide. It matches "
        f"the window only at the waist; from there the window flares. This sample is {verdict}.</p>",
        guides=[pair.across((1 - pair.window) / 2), pair.across((1 + pair.window) / 2)],
    )


def derivation(pair: NearestTwo) -> Figure:
    numbers = ""
    if threshold(pair.window) < 1:
        (centre, radius), _ = window_circles(pair.a, pair.b, pair.window)
        numbers = f"<p>Here that is centre {pair.place(centre)} and radius {pair.shown(radius).text}.</p>"
    return Figure(
        f"<p>With {formula('*a')} = {pair.html_names[0]} and {formula('*b')} = {pair.html_names[1]}, "
        f"a sample on the side of {pair.html_names[0]} fails the test when</p>"
        + chain(["‖ *x − *a ‖^2 ≤ s^2 ‖ *x − *b ‖^2"])
        + "<p>Expand, and collect the terms in <b>x</b>:</p>"
        + chain(["( 1 − s^2 ) ‖ *x ‖^2 − 2 *x · ( *a − s^2 *b )"], ["≤ s^2 ‖ *b ‖^2 − ‖ *a ‖^2"])
        + f"<p>Divide by {formula('1 − s^2')} and complete the square. That leaves a disc, "
        + f"{formula('‖ *x − *c ‖ ≤ r')}:</p>"
        + chain(["*c =", fraction("*a − s^2 *b", "1 − s^2"), ","], ["r =", fraction("s ‖ *a − *b ‖", "1 − s^2")])
        + numbers
    )


def other_programs(pair: NearestTwo) -> Figure:
    def squared(w: float) -> list[float]:
        return [2 * w / (1 + w * w)]

    decimals = decimals_for(pair.window, 4)
    (w,), (win,) = worked([(pair.window, decimals)], squared(pair.window), decimals, squared)
    return Figure(
        "<p>R's <code>class</code> package and LVQ_PAK put <i>squared</i> distances into this test. "
        "For the same window, give them</p>"
        + chain(
            ["win =", fraction("2 w", "1 + w^2")],
            [relation(w), fraction(row("2 ·", w), row("1 +", w, "·", w))],
            [relation(w, win), win],
        )
    )


TOPICS: dict[str, tuple[str, Callable[[NearestTwo], Figure]]] = {
    "outside": ("“Between” means outside both", outside_both),
    "waist": ("The waist is w of the way", waist),
    "centres": ("The circles are off centre", centres),
    "strip": ("It is not a strip", strip),
    "contours": ("Contours of the ratio", contours),
    "profile": ("The ratio along the line", profile),
    "derivation": ("From inequality to circle", derivation),
    "win": ("The same window in R", other_programs),
}


def figure(topic: str, pair: NearestTwo) -> Figure:
    if pair.gap <= 1e-12 * pair.notation.size and topic != "win":
        return Figure("<p>Drag the two prototypes apart to see this.</p>")
    return TOPICS[topic][1](pair)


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
