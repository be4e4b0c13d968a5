"""The dialog that holds a whole exercise, and shows how its text was read."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from zlib import crc32

import msgspec
from msgspec import Struct

from lvqviz.data.typed.rows import Reading
from lvqviz.data.wording import as_text, counted, isolated
from lvqviz.explain.markup import Html, button, join, table, tag
from lvqviz.link.experiment import Experiment
from lvqviz.link.settings import SETTINGS
from lvqviz.link.values import Choice, Variant
from lvqviz.pages.fields import options_html
from lvqviz.teaching.exercise_reading import BOXES, FIELDS, RULE_FIELDS, USUAL, ExerciseForm, read_exercise, read_so_far
from lvqviz.teaching.exercise_writing import exercise_form, kept_settings, left_out_of_form

ROWS_SHOWN = 40
FEATURES_SHOWN = 16
EXAMPLES = {
    "samples": "One on each line, class last:\n2 1 A\np2 = (4; 3,5) B",
    "prototypes": "1 1 A\nw2 = [5, 2] B",
    "order": "As listed, or such as 2 1 3 1",
    "queries": "Optional: 3 2",
}
RULE_CONTROLS = [name for name in FIELDS if name in RULE_FIELDS or name == "window_test"]
BESIDE_PROTOTYPES = ("shortcut", "scale", "prototype_units")
OTHER_WORDS = {
    "Weight vector, neuron, codebook or reference vector": "Prototype",
    "Input vector or pattern": "Sample",
    "α ← α − 0.1 α": "Factor f = 0.9",
    "LVQ3's factor m or β": "ε",
    "LVQ2.1": "LVQ2",
}


class Draft(Struct):
    """What was typed and not applied."""

    subject: str = ""  # a checksum of each field as the dialog had offered it
    fields: dict[str, str] = {}

    def over(self, form: ExerciseForm) -> ExerciseForm:
        """`form` with the fields that the user had changed. The boxes come back together, as they belong together."""
        offered = dict(zip(form, self.subject.split(), strict=False))
        changed = {name for name, text in self.fields.items() if name in offered and _checksum(text) != offered[name]}
        changed |= set() if changed.isdisjoint(BOXES) else BOXES.keys() & self.fields.keys()
        return ExerciseForm(**form | {name: self.fields[name] for name in changed})


def applied(fields: Mapping[str, str], before: Experiment) -> Experiment:
    form = ExerciseForm(**fields)
    experiment = read_exercise(form)
    return Experiment(replace(experiment.settings, **kept_settings(form, before)), experiment.edits)


def dialog(experiment: Experiment, draft: str) -> Html:
    form = offered = exercise_form(experiment)
    with suppress(msgspec.DecodeError):
        form = msgspec.json.decode(draft, type=Draft).over(offered)

    def box(name: str, rows: int) -> Html:
        # A text area drops one line break at its start.
        look = {"rows": rows, "placeholder": EXAMPLES[name], "spellcheck": "false", "wrap": "off"}
        area = tag("textarea", "\n" + form[name], name=name, id=f"lvq-{name}", **look)
        return tag("div.lvq-field", tag("label", tag("b", BOXES[name]), for_=f"lvq-{name}"), area, data_box=name)

    def control(name: str) -> Html:
        setting, value = FIELDS[name], form[name]
        common = {"name": name, "aria_label": setting.title}
        if isinstance(kind := setting.kind, Choice):
            titles = (kind.including(value) if isinstance(kind, Variant) else kind).titles
            entry = tag("select", options_html(titles, value), **common)
        else:
            entry = tag("input", value=value, inputmode="decimal", autocomplete="off", **common)
        return tag("div.lvq-field", tag("dfn", setting.title, tabindex=-1, data_tip=setting.help), entry, data_box=name)

    words = table("table.lvq-glossary", ("Your book may say", "Here it is"), OTHER_WORDS.items())
    glossary = tag("details", tag("summary", "Other books' words"), words, data_key="glossary")
    columns = (
        tag("div.lvq-fields", box("samples", 9), box("order", 1), control("last_column"), glossary),
        tag("div.lvq-fields", box("prototypes", 5), map(control, BESIDE_PROTOTYPES), box("queries", 2)),
        tag("div.lvq-fields.lvq-rule", (control(name) for name in RULE_CONTROLS if name not in BESIDE_PROTOTYPES)),
    )
    intro = "Type over the example, or paste from a spreadsheet, a PDF or a web page. Names and a heading are optional."
    if form != offered:
        intro = "This holds what you typed and did not apply. Cancel discards it."
    warning = left_out_of_form(experiment)
    read = reading(form, experiment)
    buttons = (tag("button.lvq-primary", "Apply"), button("Cancel", data_cancel=True), tag("p", role="alert"))
    return tag(
        "form.lvq-exercise",
        tag("h1", "Type an exercise", id="lvq-dialog-title"),
        tag("p.lvq-caption", intro, warning and f" {warning}"),
        tag("div.lvq-columns", columns),
        tag("div.lvq-output", read, tabindex=0, role="group", aria_label="How it was read"),
        tag("div.lvq-row", buttons),
        data_do="exercise",
        data_part="reading",
        data_subject=" ".join(map(_checksum, offered.values())),
    )


def reading(fields: Mapping[str, str], before: Experiment) -> Html:
    """How the form reads as it stands. It also hides the fields that the chosen rule ignores."""
    form = ExerciseForm(**fields)
    boxes, error = read_so_far(form)
    settings = USUAL
    for name in ("variant", "schedule", "scale"):
        settings = settings.changed(name, form[name])
    unused = [name for name in RULE_CONTROLS if not settings.uses(name.removesuffix("_test"))]
    unused += ["prototype_units"] if form["shortcut"] else []
    unused += ["last_column"] if settings.rule.uses_classes else []
    style = ",".join(f'.lvq-exercise [data-box="{name}"]' for name in unused)
    sections = (_section(BOXES[name], read) for name, read in boxes.items() if name != "order" and read.rows)
    order = None
    if form["order"].strip() and "order" in boxes:
        turns = [isolated(row.name) for row in boxes["order"].rows]
        order = tag("p", tag("b", "Order: "), ", ".join(turns[:ROWS_SHOWN]), len(turns) > ROWS_SHOWN and ", …")
    fault = tag("p.lvq-fault", str(error)) if error else None
    kept = [f"{SETTINGS[name].title} “{SETTINGS[name].shown(it)}”" for name, it in kept_settings(form, before).items()]
    from_sidebar = tag("p", tag("b", "Kept from the sidebar: "), ", ".join(kept)) if kept else None
    hidden = tag("style", f"{style}{{display:none}}")
    return join(hidden, fault, from_sidebar, tag("div.lvq-readings", sections), order)


def _checksum(text: str) -> str:
    return f"{crc32(' '.join(text.split()).encode()):x}"


def _section(title: str, read: Reading) -> Html:
    width = min(read.dimensions, FEATURES_SHOWN)
    features = read.feature_names[:width] or [join("x", tag("sub", str(number + 1))) for number in range(width)]
    more = ["…"] if read.dimensions > width else []
    last = ["class"] if any(row.class_name for row in read.rows) else []
    rows = (
        [row.name or str(number), *map(as_text, row.vector[:width]), *more, *(last and [tag("b", row.class_name)])]
        for number, row in enumerate(read.rows[:ROWS_SHOWN], 1)
    )
    heading = tag("p", tag("b", title), f": {len(read.rows):,}, with {counted(read.dimensions, 'feature')}")
    rest = tag("p", f"… and {len(read.rows) - ROWS_SHOWN:,} more") if len(read.rows) > ROWS_SHOWN else None
    notes = (tag("p.lvq-caption", note) for note in read.notes)
    return tag("section", heading, notes, table("table", ["name", *features, *more, *last], rows), rest)
