"""The bar above a stage: the legend, the menus, Undo and Present."""

from collections.abc import Iterable, Sequence

from lvqviz.explain.markup import Child, Html, button, tag
from lvqviz.explain.notation import class_mark
from lvqviz.link.experiment import Experiment
from lvqviz.link.position import Position
from lvqviz.pages.controls import icon_button, menu, menu_item, switch
from lvqviz.pages.fields import options_html
from lvqviz.stage.scene import Scene

IDLE = "The window of a pair for which no line of the rule moves anything."


def legend(scenes: Sequence[Scene]) -> Html:
    classes = [class_mark(label, title) for label, title in enumerate(scenes[0].plane.class_titles)]
    window = next((scene.layers["window"] for scene in scenes if "window" in scene.layers), None)
    gold = tag("span.lvq-key-window", "window", title=window.about, data_mark="window") if window else None
    idle = any(it.has_idle_window for it in scenes) and tag("span.lvq-key-window", "idle", title=IDLE, data_idle=True)
    return tag("div.lvq-legend", tag("div.lvq-classes", classes), gold, idle)


def layer_switches(scenes: Sequence[Scene], only: Iterable[str] | None = None) -> list[Html]:
    layers = {name: layer for scene in scenes for name, layer in scene.layers.items()}
    titles = {name: tag("span", layer.title, tag("small", layer.about)) for name, layer in layers.items()}
    return [
        switch(titles[name], data_look="layers", value=name, checked=layer.on, aria_label=layer.title)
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
        menu_item("Copy link", link_about or "", data_copy=True),
        menu_item(
            "Copy projector link", "Opens in Present. Also for an iframe.", data_copy=True, value="&bare=1&embed=true"
        ),
    )
    pictures = (menu_item(f"Picture as {kind.upper()}", data_picture=kind) for kind in ("png", "svg") if has_stage)
    remark = tag("p.lvq-remark", role="status")
    return menu("Share", links if link_about else None, tag("div.lvq-row", pictures), more, remark)


def present_button(position: Position) -> Html:
    if position.bare:
        return button("Leave", data_set="bare", value=0, data_fullscreen="leave", title="Stop presenting (Esc)")
    about = "Full screen and large type, one slide at a time. A clicker drives it."
    return button("Present", data_set="bare", value=1, data_fullscreen="enter", title=about)


def undo_buttons() -> list[Html]:
    return [
        icon_button("Undo", "Ctrl+Z", data_walk="undo", aria_disabled="true"),
        icon_button("Redo", "Ctrl+Shift+Z", data_walk="redo", aria_disabled="true"),
    ]


def bar(left: Child, *right: Child) -> Html:
    return tag("div.lvq-toolbar", left, tag("div.lvq-tools", right))


def link_about(experiment: Experiment) -> str:
    if experiment.settings.source.is_upload:
        return "Your file cannot travel in a link. Send the saved experiment instead."
    return "Opens this exact step, edits included."
