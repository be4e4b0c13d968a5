"""“Where did I go wrong?”: a student's prototypes, compared with the run's to the digits that they wrote."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lvqviz.core.arrays import Floats
from lvqviz.data.dataset import DataError
from lvqviz.data.typed.entries import TextBox
from lvqviz.data.typed.rows import Row, read_rows
from lvqviz.data.wording import counted, quoted
from lvqviz.explain.markup import Child, Html, separated, table, tag
from lvqviz.explain.notation import Notation
from lvqviz.explain.numbers import decimals_apart, show
from lvqviz.link.attachment import Attachment
from lvqviz.runs.trained import Trained
from lvqviz.teaching.homework.other_courses import offers
from lvqviz.teaching.homework.slip_search import MOST_SEARCHED, Findings, Written, find_slips
from lvqviz.teaching.slips import slips_html

EXACT = 12  # decimals; later digits are rounding error
MOST_LISTED = 12  # numbers that differ
MOST_STEPS_NAMED = 3
NUMBERED = re.compile(r"(\D*)(\d{1,3})")


class Checked(NamedTuple):
    html: Html
    agrees: bool
    slips: dict[str, list[int]]  # as in Findings


def check(
    trained: Trained, step: int, text: str, is_rounded: bool = False, attachment: Attachment | None = None
) -> Checked:
    """`text` holds the prototypes after `step` steps. Raises DataError.

    Right numbers may be in the data's own units, but slips are looked for on the scale of the working.
    It may give all of them in order, or any of them by name. Its whole numbers are exact unless it `is_rounded`.
    """
    if not 0 <= step <= len(trained.run):
        raise DataError(f"The run has {counted(len(trained.run), 'step')}, so there is no step {step:,}.")
    notation = Notation.of(trained)
    box = TextBox("answer", "Your prototypes", text)
    rows = read_rows(box, notation.has_classes, trained.points.dimensions, notation.class_names).rows
    indexes = _prototypes_meant(box, rows, notation)
    written = _written(rows, indexes, is_rounded)

    def as_theirs(t: int) -> Floats:
        """The prototypes after t steps: on the working's scale, or in the data's own units if those fit better."""
        places = trained.run.prototypes_at(t)
        in_own_units = places * trained.points.scale + trained.points.offset
        return min(places, in_own_units, key=lambda it: int(written.differs_from(it).sum()))

    def fits(t: int) -> bool:
        return not written.differs_from(as_theirs(t)).any()

    truth = as_theirs(step)
    wrong = np.argwhere(written.differs_from(truth)).tolist()
    when = f"after step {step:,}" if step else "at the start"
    if not wrong:
        names = separated(" and ", (notation.marks[index] for index in indexes))
        who = "Your prototypes" if len(rows) == len(truth) > 1 else names
        verdict = (who, " agree" if len(rows) > 1 else " agrees", f" {when}, to the digits that you wrote.")
        hides_move = step > 0 and fits(step - 1) and bool((as_theirs(step - 1) != truth)[indexes].any())
        doubt = hides_move and tag("p", f"They fit just as well before step {step:,}. Write more digits to check it.")
        return Checked(tag("div.lvq-checked", tag("p.lvq-answer", verdict), doubt, data_verdict="agrees"), True, {})

    def line(row: int, column: int) -> list[Child]:
        right, theirs = float(truth[indexes[row], column]), rows[row].vector[column]
        shown = show(right, decimals_apart(right, theirs, notation.decimals) or EXACT)
        return [notation.marks[indexes[row]], notation.feature_names[column], rows[row].written[column], shown.text]

    findings = find_slips(trained, step, written) if step <= MOST_SEARCHED else None
    others = list(offers(trained, attachment, step, written)) if findings else []
    nearby = range(max(1, step - MOST_SEARCHED), min(len(trained.run), step + MOST_SEARCHED) + 1)
    elsewhere = next(filter(fits, sorted(nearby, key=lambda t: abs(t - step))), 0)
    scaled_how = trained.experiment.settings.scaled_how
    count = f"{len(wrong):,} of your {counted(written.places.size, 'number')}"
    agrees_if_rounded = not _written(rows, indexes, True).differs_from(truth).any()
    html = tag(
        "div.lvq-checked",
        tag("p.lvq-answer", f"{count} {'differs' if len(wrong) == 1 else 'differ'} {when}."),
        scaled_how and tag("p", f"The working's numbers are {scaled_how}."),
        bool(elsewhere) and tag("p", "They are right after ", tag("b", _step_and_epoch(trained, elsewhere)), "."),
        (not (others or elsewhere) or bool(findings and findings.slips)) and _told(findings, step),
        others,
        table("table", ("prototype", "feature", "yours", "right"), (line(*each) for each in wrong[:MOST_LISTED])),
        tag("p", f"The first {MOST_LISTED} are listed.") if len(wrong) > MOST_LISTED else None,
        tag("p", "A whole number counts as exact, unless you tick the box above.") if agrees_if_rounded else None,
        data_verdict="differs",
    )
    return Checked(html, False, findings.slips if findings else {})


def _step_and_epoch(trained: Trained, step: int) -> str:
    epoch, rest = divmod(step, trained.schedule.epoch_length)
    return f"step {step:,}" + ("" if rest else f", the end of epoch {epoch:,}")


def _told(findings: Findings | None, step: int) -> Html:
    advice = " Check an earlier step to find where the numbers part." if step > 1 else None
    if findings is None:
        return tag("p", f"Slips are looked for only in the first {MOST_SEARCHED:,} steps.", advice)
    if not findings.slips:
        first = findings.searched_from
        once = f", made throughout or once from step {first:,} on," if first > 1 else ""
        return tag("p", f"No known slip{once} explains your numbers.", advice)

    def with_steps(slip: str, steps: list[int]) -> str:
        places = [f"at step {at:,}" if at else "throughout" for at in sorted(steps)]
        where = " or ".join(places) if len(places) <= MOST_STEPS_NAMED else "at any one of several steps"
        return f"{slip} Made {where}, it gives your numbers." if step > 1 else slip

    return slips_html([with_steps(slip, steps) for slip, steps in findings.slips.items()])


def _prototypes_meant(box: TextBox, rows: Sequence[Row], notation: Notation) -> list[int]:
    """The prototype that each row stands for: by its name, or else by its class, or else by its place in the list."""
    count, classes = len(notation.names), [notation.class_names[label] for label, _ in notation.members]
    names = ", ".join(notation.names[:8]) + (", …" if count > 8 else "")
    advice = f"Give {counted(count, 'row')} in the order {names}, or start each row with such a name."
    has_names = any(row.name for row in rows)
    if not has_names and len(rows) != count:
        raise box.fault(None, advice)
    indexes: list[int] = []
    for row in rows:
        free = [index for index in range(count) if index not in indexes and row.class_name in ("", classes[index])]
        index = _named(row.name, notation.names) if has_names else next(iter(free), None)
        if index is None:
            lack = f"There is no further prototype of class {quoted(row.class_name)}."
            raise box.fault(row.line, advice if has_names else lack)
        if index in indexes:
            raise box.fault(row.line, f"{notation.names[index]} is given twice.")
        if index not in free:
            raise box.fault(row.line, f"{quoted(row.name)} is of class {quoted(classes[index])} here.")
        indexes.append(index)
    return indexes


def _named(name: str, names: Sequence[str]) -> int | None:
    """A prototype goes by its own name. A book's w2 is the second one, unless names like w1 are in use."""
    folded = [it.casefold() for it in names]
    if name.casefold() in folded:
        return names.index(name) if name in names else folded.index(name.casefold())
    numbered = NUMBERED.fullmatch(name.casefold())
    if not numbered or any(it.rstrip("0123456789") == numbered[1] for it in folded):
        return None
    return int(numbered[2]) - 1 if 1 <= int(numbered[2]) <= len(names) else None


def _written(rows: Sequence[Row], indexes: list[int], is_rounded: bool) -> Written:
    """A fraction is exact. A rounded whole number has as few decimals as any other: 0 beside 0.89 means 0.00."""

    def decimals_of(text: str) -> int:
        match = re.fullmatch(r"[^.,eE/]*(?:[.,](\d*))?(?:[eE]([-−+]?\d{1,3}))?", text)
        return len(match[1] or "") - int((match[2] or "0").replace("−", "-")) if match else EXACT

    decimals = np.array([list(map(decimals_of, row.written)) for row in rows]).clip(0, EXACT)
    rounded = decimals[(decimals > 0) & (decimals < EXACT)].tolist()
    decimals[decimals == 0] = min(rounded, default=0) if is_rounded else EXACT
    return Written(indexes, np.array([row.vector for row in rows]), decimals, max(rounded, default=0))
