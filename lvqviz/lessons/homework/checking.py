"""“Where did I go wrong?”: a student's prototypes, compared with the run's to the digits that they wrote."""

import re
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import numpy as np

from lvqviz.core.arrays import Flags, Floats
from lvqviz.data.wording import counted, quoted
from lvqviz.experiment.pasted import TextBox
from lvqviz.experiment.typed_rows import Row, read_rows
from lvqviz.lessons.homework.diagnosis import MOST_STEPS, Finding, diagnose
from lvqviz.view.classifying import checked_step
from lvqviz.view.explain.numbers import show
from lvqviz.view.frame import RunFrames
from lvqviz.view.step_context import Notation

MOST_DECIMALS = 12  # later digits are rounding error
MOST_LISTED = 12  # numbers that differ


class Checked(NamedTuple):
    html: str
    agrees: bool
    slip: str | None = None  # one that, trained again, gives every number of the student's
    slip_step: int | None = None  # counted from 1; None if it was made throughout


def check(run_frames: RunFrames, step: int, text: str) -> Checked:
    """`text` holds the prototypes after `step` steps, on the scale of the working. Raises DataError.

    It may give all of them in order, or any of them by name.
    """
    trained, notation = run_frames.trained, run_frames.notation
    truth = trained.run.prototypes_at(checked_step(run_frames, step))
    box = TextBox("answer", "Your prototypes", text)
    rows = read_rows(box, notation.has_classes, trained.points.dimensions, notation.class_names).rows
    indexes = _prototypes_meant(box, rows, notation)
    given, decimals = np.array([row.vector for row in rows]), _decimals(rows)
    slack = 0.5 * 10.0**-decimals + 1e-12 * np.abs(given)

    def differs(prototypes: Floats) -> Flags:
        beyond: Flags = np.abs(prototypes[indexes] - given) > slack
        return beyond

    wrong = np.argwhere(differs(truth)).tolist()
    when = f"after step {step:,}" if step else "at the start"
    if not wrong:
        names = " and ".join(notation.prototype_html(index) for index in indexes)
        which = (
            "Your prototypes agree"
            if len(rows) == len(truth) > 1
            else f"{names} {'agree' if len(rows) > 1 else 'agrees'}"
        )
        html = f'<p class="lvq-answer">{which} {when}, to the digits that you wrote.</p>'
        return Checked(_boxed("agrees", html), True)

    finding = None
    if step <= MOST_STEPS:
        finding = diagnose(
            trained, run_frames.rate_schedule, step, lambda it: not differs(it).any(), int(decimals.max())
        )
    listed = ""
    for row, column in wrong[:MOST_LISTED]:
        right = show(float(truth[indexes[row], column]), max(int(decimals[row, column]), notation.decimals))
        listed += (
            f"<tr><td>{notation.prototype_html(indexes[row])}</td><td>{escape(notation.feature_names[column])}</td>"
            f"<td>{escape(rows[row].written[column])}</td><td>{right.text}</td></tr>"
        )
    html = (
        f'<p class="lvq-answer">{len(wrong):,} of your {counted(given.size, "number")} '
        f"{'differs' if len(wrong) == 1 else 'differ'} {when}.</p><p>{_told(finding, step)}</p>"
        "<table><thead><tr><th>prototype</th><th>feature</th><th>yours</th><th>right</th></tr></thead>"
        f"<tbody>{listed}</tbody></table>"
    )
    html += f"<p>The first {MOST_LISTED} are listed.</p>" * (len(wrong) > MOST_LISTED)
    return Checked(_boxed("differs", html), False, *(finding[:2] if finding else ()))


def _boxed(verdict: str, html: str) -> str:
    return f'<div class="lvq-checked" data-verdict="{verdict}">{html}</div>'


def _told(finding: Finding | None, step: int) -> str:
    advice = " Check an earlier step to find where the numbers part." * (step > 1)
    if finding is None:
        return f"Slips are looked for only in the first {MOST_STEPS:,} steps.{advice}"
    if finding.slip is None:
        once = f", made throughout or once from step {finding.searched_from:,} on," * (finding.searched_from > 1)
        return f"No known slip{once} gives your numbers.{advice}"
    where = f", made at step {finding.step:,}," if finding.step else ", made throughout," * (step > 1)
    return f"<b>One slip{where} gives exactly your numbers:</b> {escape(finding.slip)}"


def _prototypes_meant(box: TextBox, rows: Sequence[Row], notation: Notation) -> list[int]:
    by_name = {name.casefold(): index for index, name in enumerate(notation.names)}
    meant = [by_name.get(row.name.casefold()) for row in rows]
    count = len(notation.names)
    if rows and None not in meant:
        indexes = [index for index in meant if index is not None]
    elif len(rows) != count or any(index is not None for index in meant):
        names = ", ".join(notation.names[:8]) + ", …" * (count > 8)
        line = rows[meant.index(None)].line if any(row.name for row in rows) else None
        raise box.fault(line, f"Give {counted(count, 'row')} in the order {names}, or start each row with such a name.")
    elif all(row.class_name for row in rows):
        unused = [(index, notation.class_names[label]) for index, (label, _) in enumerate(notation.members)]
        indexes = []
        for row in rows:
            found = next((it for it in unused if it[1] == row.class_name), None)
            if found is None:
                raise box.fault(row.line, f"There is no further prototype of class {quoted(row.class_name)}.")
            unused.remove(found)
            indexes.append(found[0])
    else:
        indexes = list(range(count))
    return indexes


def _decimals(rows: Sequence[Row]) -> Floats:
    """The decimals that each number vouches for. A 0 beside 0.89 means 0.00, and a fraction is exact."""

    def written(text: str) -> float:
        match = re.fullmatch(r"[^.,eE/]*(?:[.,](\d*))?(?:[eE]([-−+]?\d{1,3}))?", text)
        if not match:
            return MOST_DECIMALS
        return len(match[1] or "") - int((match[2] or "0").replace("−", "-")) if match[1] or match[2] else np.nan

    decimals = np.array([list(map(written, row.written)) for row in rows], dtype=np.float64)
    known = decimals[~np.isnan(decimals)]
    whole = max(0.0, float(known.min())) if known.size else 0.0
    clipped: Floats = np.clip(np.nan_to_num(decimals, nan=whole), -MOST_DECIMALS, MOST_DECIMALS)
    return clipped
