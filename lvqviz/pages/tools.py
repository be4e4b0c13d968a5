"""The playground's tools: their menu, and the bar that shows while one is in hand."""

from lvqviz import limits
from lvqviz.data.wording import as_text
from lvqviz.explain.markup import Child, Html, button, tag
from lvqviz.explain.notation import class_mark
from lvqviz.link.experiment import Experiment
from lvqviz.link.position import TOOLS, Position
from lvqviz.pages.controls import menu, menu_item
from lvqviz.runs.points import Points

HINTS = {
    "pick": "Click a point to make it the next sample.",
    "add": "Click to add a prototype at step 0, or click one to remove it.",
    "draw": "Click or brush to add points.",
    "erase": "Click or brush to erase points.",
    "classify": "Click or type a point to see its class. Nothing is trained.",
}
TYPING = "Enter samples, prototypes and a rule from a book."
NEED_A_PLANE = ("add", "draw")


def edit_menu(experiment: Experiment, points: Points) -> Html:
    why_not = points.why_no_places
    move = menu_item(
        "Move", "Drag a prototype, and training goes on from there.", data_set="tool", value="", data_closes=True
    )
    tools = (
        menu_item(title, HINTS[name], data_set="tool", value=name, data_closes=True)
        for name, title in TOOLS.items()
        if not (why_not and name in NEED_A_PLANE)
    )
    clear = menu_item("Remove all edits", data_do="clear", data_closes=True) if experiment.hand_edits else None
    typing = not experiment.exercise and menu_item("Type an exercise", TYPING, data_dialog="exercise", data_closes=True)
    return menu("Edit", None if why_not else move, tools, typing, clear, why_not and tag("p.lvq-caption", why_not))


def tool_bar(experiment: Experiment, points: Points, position: Position) -> Html | None:
    if points.data.texts and position.tool in (None, "classify"):
        box = _classify_form("text", position.text, "Type a sentence to classify", placeholder="Type a sentence")
        return tag("div.lvq-hint", box, position.text and button("Done", data_set="tool", value=""))
    if not position.tool:
        return None
    extras: list[Child] = []
    hint = HINTS[position.tool]
    if position.tool in NEED_A_PLANE:
        names = [*points.data.class_names]
        if position.tool == "draw" and len(names) < limits.CLASSES:
            names.append("new class")
        extras += [
            button(class_mark(label, name), data_set="brush", value=label, aria_pressed=label == (position.brush or 0))
            for label, name in enumerate(names)
        ]
    if position.tool == "draw" and not experiment.settings.source.is_drawn:
        extras.append(button("Empty plane", data_do="empty"))
    if position.tool == "classify":
        hint = f"Type {points.dimensions} numbers to see their class." if points.why_no_places else hint
        extras.append(_classify_form("point", " ".join(map(as_text, position.point)), "Point to classify"))
    return tag("div.lvq-hint", tag("span", hint), extras, button("Done", data_set="tool", value=""))


def _classify_form(name: str, typed: str, title: str, **attributes: object) -> Html:
    box = tag("input", name=name, value=typed, aria_label=title, autocomplete="off", data_key=typed, **attributes)
    return tag("form", box, tag("button", "Classify"), tag("p", role="alert"), data_do="classify")
