"""What surrounds a stage: its box, the transport and the panel. The browser fills their slots from each Frame."""

from collections.abc import Sequence

from msgspec.structs import astuple

from lvqviz.data.wording import as_text, counted
from lvqviz.explain.markup import Child, Html, button, join, tag
from lvqviz.link.position import Position
from lvqviz.pages.controls import icon, icon_button, menu, menu_item, switch
from lvqviz.pages.fields import options_html
from lvqviz.stage.scene import MOVED, NEW_EPOCH, Scene

SPEEDS = (1, 10, 60, 300, 1000)


def slot(selector: str, name: str, side: int = 0) -> Html:
    """An element that the player fills from each Frame."""
    return tag(selector, data_slot=name, data_side=side)


def outcomes_key(scene: Scene, title: str = "") -> Html:
    """The key to "What would happen here?", which the style sheet shows while that is on."""
    keys = (
        tag("span", text, data_pattern=look and look.pattern, style=f"--look:{look.colour if look else 'transparent'}")
        for text, look in map(astuple, scene.outcomes)
    )
    return tag("div.lvq-outcomes", title and tag("b", title), keys)


def stage_box(*children: Child) -> Html:
    """The box that holds the stages, with what lies over them."""
    over = (
        tag("div", data_slot="notices"),
        button("Reset the view", kind="lvq-fit", data_player="fit"),
        tag("div.lvq-veil", tag("span", "Training…")),
    )
    return tag("div.lvq-stages", children or slot("div.lvq-plane", "stage"), over)


def transport(scenes: Sequence[Scene], position: Position, *more: Child, jumps: bool = True) -> Html:
    length = max(scene.history.length if scene.history else 0 for scene in scenes)
    speeds = {as_text(speed): f"{counted(speed, 'step')} a second" for speed in SPEEDS}
    if position.speed and as_text(position.speed) not in speeds:
        speeds[as_text(position.speed)] = f"{position.speed:g} steps a second"
    speeds = {"": "Auto speed", **dict(sorted(speeds.items(), key=lambda speed: float(speed[0])))}
    about = {"aria_label": "Play", "title": "Space"}
    play = button(icon("Play"), icon("Pause"), kind="lvq-icon.lvq-primary", data_player="play", **about)
    back = icon_button("Back", "←", data_player="advance", value=-1)
    buttons = back, play, icon_button("Step", "→", data_player="advance", value=1)
    has_epochs = any(scene.history and scene.history.has_epochs for scene in scenes)
    events = {"move": MOVED, "epoch": NEW_EPOCH} if has_epochs else {"move": MOVED}
    ends = (("Go to the start", 0), ("Go to the end", length))
    jump = menu(
        "Jump",
        (menu_item(title, data_player="go", value=step, data_closes=True) for title, step in ends),
        jumps and (menu_item(f"Next {name}", data_player="jump", value=bit) for name, bit in events.items()),
    )
    slow = button("Slow motion", data_look="phase", value="sample", title="One phase of a step for each press.")
    speed = tag("select", options_html(speeds), data_look="speed", aria_label="Speed")
    controls = (tag("div.lvq-row", buttons), speed, slow, jump, more)
    return tag("fieldset.lvq-transport", controls, aria_label="Transport", disabled=not length)


def status(side: int = 0) -> Html:
    return tag("div.lvq-status", slot("strong", "counter", side), slot("span", "accuracy", side))


def sentence(side: int = 0) -> Html:
    return slot("p.lvq-sentence", "sentence", side)


def words(side: int = 0) -> Html:
    """The sentence, and at the end of a run what happened in it."""
    return tag("div.lvq-told", sentence(side), slot("div.lvq-diagnosis", "diagnosis", side))


def rule_box(side: int = 0) -> Html:
    return slot("div.lvq-rule-box", "rule", side)


def arithmetic_button() -> Html:
    return button("Show the arithmetic", kind="lvq-disclosure", data_look="arithmetic")


def arithmetic_switch(position: Position) -> Html:
    return switch("The arithmetic beside each phase", data_set="arithmetic", checked=position.arithmetic)


def working_slots(side: int = 0) -> Html:
    table = button("All prototypes", kind="lvq-disclosure.lvq-table-switch", data_look="table")
    return join(slot("div.lvq-body", "working", side), table, slot("div.lvq-table-box", "table", side))


def strip(side: int = 0) -> Html:
    """The prototypes as profiles or pictures, where there are more than two features."""
    return slot("div.lvq-readable", "readable", side)


def panel(*actions: Child, first: Child = None, with_strip: bool = False) -> Html:
    """The explanation beside a stage: the sentence and the summary, and the rest on demand."""
    words = slot("div.lvq-diagnosis", "diagnosis"), slot("div.lvq-brief", "summary"), rule_box()
    more = arithmetic_button(), working_slots(), with_strip and strip(), slot("div.lvq-results", "results")
    content = sentence(), tag("div.lvq-scroll", words, more, tabindex=0, role="group", aria_label="Details")
    return tag("section.lvq-panel", first, content, tag("div.lvq-actions", actions), aria_label="Explanation")


def results_button() -> Html:
    return button("Results", data_look="results", title="The error curves, the confusion matrix and the prototypes.")


def views_switch(scene: Scene) -> Html | None:
    """With more than two features: the choice of picture, and one line that says what it is."""
    if scene.plane.dimensions <= 2:
        return None
    views = (
        button(title, data_look="all_data", value=value)
        for title, value in (("This step", "false"), ("All the data", "true"))
    )
    choice = tag("div.lvq-buttons", views, role="group", aria_label="View")
    return tag("div.lvq-views", choice, slot("p.lvq-caption", "caption"))
