"""The dialog that holds a whole exercise, with a preview of how its text was read."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from zlib import crc32

import msgspec
from msgspec import Struct, structs

from lvqviz.core.rules import VARIANTS
from lvqviz.data.wording import counted, isolated
from lvqviz.experiment.exercise import (
    BOXES,
    FIELDS,
    ExerciseForm,
    exercise_form,
    kept_settings,
    left_out_of_form,
    preview,
    read_exercise,
)
from lvqviz.experiment.experiment import Experiment
from lvqviz.experiment.kinds import Choice, as_text
from lvqviz.experiment.settings import SETTINGS, Settings
from lvqviz.experiment.typed_rows import Reading
from lvqviz.pages.fields import options_html
from lvqviz.pages.glossary import glossary
from lvqviz.view.markup import Html, button, join, table, tag

ROWS_SHOWN = 40
FEATURES_SHOWN = 16
EXAMPLES = {
    "samples": "One on each line, class last:\n2 1 A\np2 = (4; 3,5) B",
    "prototypes": "1 1 A\nw2 = [5, 2] B",
    "order": "As listed, or such as 2 1 3 1",
    "queries": "Optional: 3 2",
}
RULE = ("variant", "alpha", "window", "threshold", "epsilon", "beta", "metric_rate", "schedule", "decay", "epochs")


class Draft(Struct):
    """What was typed and not applied."""

    subject: str = ""  # a checksum of each field as the dialog had offered it
    fields: dict[str, str] = {}

    def over(self, form: ExerciseForm) -> ExerciseForm:
        """`form` with the fields that the user had changed. The boxes come back together, as they belong together."""
        offered = dict(zip(ExerciseForm.__struct_fields__, self.subject.split(), strict=False))
        changed = {name for name, text in self.fields.items() if name in offered and _checksum(text) != offered[name]}
        changed |= set() if changed.isdisjoint(BOXES) else BOXES.keys() & self.fields.keys()
        return structs.replace(form, **{name: self.fields[name] for name in changed})


def applied(fields: Mapping[str, str], before: Experiment) -> Experiment:
    form = _form(fields)
    experiment = read_exercise(form)
    return Experiment(replace(experiment.settings, **kept_settings(form, before)), experiment.edits)


def dialog(experiment: Experiment, draft: str) -> Html:
    form = offered = exercise_form(experiment)
    with suppress(msgspec.DecodeError):
        form = msgspec.json.decode(draft, type=Draft).over(offered)

    def box(name: str, rows: int) -> Html:
        # A text area drops one line break at its start.
        look = {"rows": rows, "placeholder": EXAMPLES[name], "spellcheck": "false", "wrap": "off"}
        area = tag("textarea", "\n" + getattr(form, name), name=name, id=f"lvq-{name}", **look)
        return tag("div.lvq-field", tag("label", tag("b", BOXES[name]), for_=f"lvq-{name}"), area, data_box=name)

    def control(name: str) -> Html:
        setting, value = FIELDS[name], getattr(form, name)
        common = {"name": name, "aria_label": setting.title}
        if isinstance(setting.kind, Choice):
            entry = tag("select", options_html(setting.kind.titles, value), **common)
        else:
            entry = tag("input", value=value, inputmode="decimal", autocomplete="off", **common)
        title = "or by its threshold s" if name == "threshold" else setting.title
        return tag("div.lvq-field", tag("dfn", title, tabindex=-1, data_tip=setting.help), entry, data_box=name)

    columns = (
        tag("div.lvq-fields", box("samples", 9), box("order", 1), control("last_column"), glossary()),
        tag("div.lvq-fields", box("prototypes", 5), control("shortcut"), box("queries", 2)),
        tag("div.lvq-fields.lvq-rule", map(control, RULE)),
    )
    intro = "Type over the example, or paste from a spreadsheet, a PDF or a web page. Names and a heading are optional."
    if form != offered:
        intro = "This holds what you typed and did not apply. Cancel discards it."
    warning = left_out_of_form(experiment)
    read = reading(structs.asdict(form), experiment)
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
        data_subject=" ".join(map(_checksum, structs.astuple(offered))),
    )


def reading(fields: Mapping[str, str], before: Experiment) -> Html:
    """How the form reads as it stands. It also hides the fields that the chosen rule ignores."""
    form = _form(fields)
    boxes, error = preview(form)
    settings = Settings().changed("variant", form.variant).changed("schedule", form.schedule)
    unused = [name for name in RULE if settings.why_ignored("window" if name == "threshold" else name)]
    unused += ["last_column"] * (VARIANTS[settings.variant] is not VARIANTS["vq"])
    style = ",".join(f'.lvq-exercise [data-box="{name}"]' for name in unused)
    sections = (_section(BOXES[name], read) for name, read in boxes.items() if name != "order" and read.rows)
    order = None
    if form.order.strip() and "order" in boxes:
        turns = [isolated(row.name) for row in boxes["order"].rows]
        order = tag("p", tag("b", "Order: "), ", ".join(turns[:ROWS_SHOWN]), ", …" * (len(turns) > ROWS_SHOWN))
    fault = tag("p.lvq-fault", str(error)) if error else None
    kept = ", ".join(_described(name, value) for name, value in kept_settings(form, before).items())
    from_sidebar = tag("p", tag("b", "Kept from the sidebar: "), kept) if kept else None
    hidden = tag("style", Html(f"{style}{{display:none}}"))
    return join(hidden, fault, from_sidebar, tag("div.lvq-readings", sections), order)


def _described(name: str, value: object) -> str:
    title, kind, _ = SETTINGS[name]
    text = kind.titles[str(value)] if isinstance(kind, Choice) else as_text(value)
    return title if value is True else f"{title} “{text}”"


def _checksum(text: str) -> str:
    return f"{crc32(' '.join(text.split()).encode()):x}"


def _form(fields: Mapping[str, str]) -> ExerciseForm:
    return ExerciseForm(**{name: fields[name] for name in ExerciseForm.__struct_fields__ if name in fields})


def _section(title: str, read: Reading) -> Html:
    width = min(read.dimensions, FEATURES_SHOWN)
    features = read.feature_names[:width] or [Html(f"x<sub>{number + 1}</sub>") for number in range(width)]
    more, has_classes = ["…"] * (read.dimensions > width), any(row.class_name for row in read.rows)
    rows = (
        [row.name or str(number), *map(as_text, row.vector[:width]), *more, *[tag("b", row.class_name)] * has_classes]
        for number, row in enumerate(read.rows[:ROWS_SHOWN], 1)
    )
    heading = tag("p", tag("b", title), f": {len(read.rows):,}, with {counted(read.dimensions, 'feature')}")
    rest = tag("p", f"… and {len(read.rows) - ROWS_SHOWN:,} more") if len(read.rows) > ROWS_SHOWN else None
    notes = (tag("p.lvq-caption", note) for note in read.notes)
    return tag(
        "section", heading, notes, table("table", ["name", *features, *more, *["class"] * has_classes], rows), rest
    )
