"""The pieces of HTML that several pages share: the stage's toolbar and menus, the transport and the panel."""

from collections.abc import Iterable, Sequence
from typing import Any

from lvqviz.data.wording import counted, isolated
from lvqviz.experiment.experiment import Experiment
from lvqviz.experiment.kinds import as_text
from lvqviz.experiment.position import Position
from lvqviz.pages.fields import Field, field_html, options_html
from lvqviz.view.markup import Child, Html, button, join, tag
from lvqviz.view.palette import SHADINGS
from lvqviz.view.scene import EVENTS, Scene

ICONS = {
    "Back": "M15 4v12M11 4.5v11L3.5 10z",
    "Play": "M6 3.5v13l11-6.5z",
    "Pause": "M5.5 4h2v12h-2zM12.5 4h2v12h-2z",
    "Step": "M5 4v12M9 4.5v11l7.5-5.5z",
    "Undo": "M7 4 3 8l4 4M3 8h9a4 4 0 0 1 0 8H9",
    "Redo": "m13 4 4 4-4 4M17 8H8a4 4 0 0 0 0 8h3",
}
SYMBOLS = {
    "alpha": "α",
    "window": "w",
    "epsilon": "ε",
    "beta": "β",
    "metric_rate": "Ω rate",
    "dimensions": "features",
    "prototypes": "prototypes per class",
}
SPEEDS = (1, 10, 60, 300, 1000)


def icon(name: str) -> Html:
    return tag("svg", tag("path", d=ICONS[name]), viewBox="0 0 20 20", aria_hidden="true", data_icon=name)


def icon_button(name: str, keys: str = "", **attributes: object) -> Html:
    return button(icon(name), kind="lvq-icon", aria_label=name, title=name + f" ({keys})" * bool(keys), **attributes)


def slot(selector: str, name: str, side: int = 0) -> Html:
    """An element that the player fills from each Frame."""
    return tag(selector, data_slot=name, data_side=side)


def menu(title: str, *items: Child) -> Html:
    name = f"lvq-{title.lower().split()[0]}"
    content = tag("div.lvq-menu", items, id=name, popover="auto", role="group", aria_label=f"{title} menu")
    return tag(f"div.{name}-menu", button(title, kind="lvq-opener", popovertarget=name), content, data_key=name)


def item(title: str, about: str = "", **attributes: Any) -> Html:
    """A line of a menu."""
    return button(tag("b", title), tag("small", about) if about else None, aria_label=title, **attributes)


def link(text: Child, address: str, kind: str = "", takes: str = "", **attributes: object) -> Html:
    """A link within the app. It takes along the parts of the position that `takes` names."""
    href = address if address[0] != "?" else f"./{address}"
    return tag(f"a.{kind}" if kind else "a", text, href=href, data_visit=href, data_takes=takes or None, **attributes)


def class_name(label: int, text: str) -> Html:
    return tag("b.lvq-name", isolated(text), data_class=label)


def legend(scenes: Sequence[Scene]) -> Html:
    classes = [class_name(label, title) for label, title in enumerate(scenes[0].plane.class_titles)]
    window = next((scene.layers["window"] for scene in scenes if "window" in scene.layers), None)
    gold = tag("span.lvq-key-window", "window", title=window.about, data_mark="window") if window else None
    return tag("div.lvq-legend", tag("div.lvq-classes", classes), gold)


def outcomes_key(scenes: Sequence[Scene]) -> Html:
    """The key to "What would happen here?", which the style sheet shows while that is on."""
    outcomes = {outcome.text: SHADINGS.get(outcome.shading) for scene in scenes for outcome in scene.outcomes}
    keys = (
        tag("span", text, data_pattern=look and look.pattern, style=f"--look:{look.colour if look else 'transparent'}")
        for text, look in outcomes.items()
    )
    return tag("div.lvq-outcomes", keys)


def layer_switches(scenes: Sequence[Scene], only: Iterable[str] | None = None) -> list[Html]:
    layers = {name: layer for scene in scenes for name, layer in scene.layers.items()}
    return [
        tag(
            "label.lvq-switch",
            tag("input", type="checkbox", data_look="layers", value=name, checked=layer.on, aria_label=layer.title),
            tag("span", layer.title, tag("small", layer.about)),
        )
        for name, layer in layers.items()
        if only is None or name in only
    ]


def layers_menu(scenes: Sequence[Scene], offers_effects: bool = True) -> Html:
    zoom = (button(f"Zoom {way}", data_player="zoom", value=by) for way, by in (("in", 1 / 1.5), ("out", 1.5)))
    classes = {str(label): f"If the sample is class {name}" for label, name in enumerate(scenes[0].plane.classes)}
    effects = tag(
        "select",
        options_html({"": "What would happen here?", **classes}),
        data_look="effects",
        aria_label="What would happen here",
        title="Shades the plane by what a sample of one class would do there.",
    )
    shades = offers_effects and scenes[0].outcomes
    return menu("Layers", layer_switches(scenes), effects if shades else None, tag("div.lvq-row", zoom))


def share_menu(link_about: str | None, *more: Child, has_stage: bool = True) -> Html:
    """With no `link_about`, there is no link to share."""
    links = (
        tag("input", readonly=True, aria_label="Link"),
        item("Copy link", link_about or "", data_copy=True),
        item(
            "Copy projector link", "Opens in Present. Also for an iframe.", data_copy=True, value="&bare=1&embed=true"
        ),
    )
    pictures = (item(f"Picture as {kind.upper()}", data_picture=kind) for kind in ("png", "svg") if has_stage)
    remark = tag("p.lvq-remark", role="status")
    return menu("Share", links if link_about else None, tag("div.lvq-row", pictures), more, remark)


def present_button(position: Position) -> Html:
    if position.bare:
        return button("Leave", data_set="bare", value=0, data_fullscreen="leave", title="Stop presenting (Esc)")
    about = "Full screen and large type, one phase at a time. A clicker drives it."
    return button("Present", data_set="bare", value=1, data_fullscreen="enter", title=about)


def undo_buttons() -> list[Html]:
    return [
        icon_button("Undo", "Ctrl+Z", data_walk="undo", aria_disabled="true"),
        icon_button("Redo", "Ctrl+Shift+Z", data_walk="redo", aria_disabled="true"),
    ]


def toolbar(left: Child, *right: Child) -> Html:
    return tag("div.lvq-toolbar", left, tag("div.lvq-tools", right))


def presenting_fields(fields: Iterable[Field]) -> Html:
    """The settings in one line, each by its symbol."""
    controls = (
        tag("div", field_html(field._replace(is_title_hidden=True)), data_symbol=SYMBOLS.get(field.name.rstrip("2")))
        for field in fields
    )
    return tag("div.lvq-presenting", controls)


def presenting_bar(fields: Iterable[Field], position: Position) -> Html:
    """What stands in place of the toolbar in a presentation."""
    return toolbar(presenting_fields(fields), present_button(position))


def stages(*children: Child) -> Html:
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
    play = button(
        icon("Play"), icon("Pause"), kind="lvq-icon.lvq-primary", data_player="play", aria_label="Play", title="Space"
    )
    buttons = (
        icon_button("Back", "←", data_player="advance", value=-1),
        play,
        icon_button("Step", "→", data_player="advance", value=1),
    )
    happening = {name for scene in scenes if scene.history for name in scene.history.happenings}
    ends = (("Go to the start", 0), ("Go to the end", length))
    jump = menu(
        "Jump",
        (item(title, data_player="go", value=step, data_closes=True) for title, step in ends),
        (
            item(f"Next {name}", data_player="jump", value=EVENTS[name])
            for name in EVENTS
            if jumps and name in happening
        ),
    )
    slow = button("Slow motion", data_look="phase", value="sample", title="One phase of a step for each press.")
    speed = tag("select", options_html(speeds), data_look="speed", aria_label="Speed")
    controls = (tag("div.lvq-row", buttons), speed, slow, jump, more)
    return tag("fieldset.lvq-transport", controls, aria_label="Transport", disabled=not length)


def status(side: int = 0) -> Html:
    return tag("div.lvq-status", slot("strong", "counter", side), slot("span", "accuracy", side))


def sentence(side: int = 0) -> Html:
    return slot("p.lvq-sentence", "sentence", side)


def arithmetic_button() -> Html:
    return button("Show the arithmetic", kind="lvq-disclosure", data_look="arithmetic")


def working(side: int = 0) -> Html:
    table = button("All prototypes and cases", kind="lvq-disclosure.lvq-table-switch", data_look="table")
    return join(slot("div.lvq-body", "working", side), table, slot("div.lvq-table-box", "table", side))


def readable(side: int = 0) -> Html:
    """The prototypes as profiles or pictures, where there are more than two features."""
    return slot("div.lvq-readable", "readable", side)


def stage_with_readable(scene: Scene) -> Html:
    """For a page with no panel to hold the readable prototypes."""
    column = tag("div.lvq-scroll", readable(), tabindex=0) if scene.plane.dimensions > 2 else None
    return tag("div.lvq-beside", stages(), column)


def panel(*actions: Child, first: Child = None, with_readable: bool = False) -> Html:
    """The explanation beside a stage: the sentence and the summary, and the rest on demand."""
    summary, results = slot("div.lvq-brief", "summary"), slot("div.lvq-results", "results")
    detail = (summary, arithmetic_button(), working(), readable() if with_readable else None, results)
    content = tag("div.lvq-scroll", detail, tabindex=0, role="group", aria_label="Details")
    return tag(
        "section.lvq-panel", first, sentence(), content, tag("div.lvq-actions", actions), aria_label="Explanation"
    )


def results_button() -> Html:
    return button("Results", data_look="results", title="The error curves, the confusion matrix and the prototypes.")


def link_about(experiment: Experiment) -> str:
    if experiment.settings.dataset == "upload":
        return "Your file cannot travel in a link. Send the saved experiment instead."
    return "Opens this exact step, edits included."


def views_switch(scene: Scene) -> Html | None:
    """With more than two features: the choice of picture, and one line that says what it is."""
    if scene.plane.dimensions <= 2:
        return None
    views = (
        button(title, data_look="all_data", value=value)
        for title, value in (("This step", "false"), ("All the data", "true"))
    )
    switch = tag("div.lvq-buttons", views, role="group", aria_label="View")
    return tag("div.lvq-views", switch, slot("p.lvq-caption", "caption"))
