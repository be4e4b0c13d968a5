"""The three small tables in which an exercise is typed, as the text that the user sees."""

import math
import re

from msgspec import Struct

from lvqviz import limits
from lvqviz.data.catalogue import LabelledPoint
from lvqviz.data.dataset import DataError
from lvqviz.experiment.edits import Typed
from lvqviz.experiment.kinds import as_text

Row = tuple[str, str, str]  # x₁, x₂, class
LARGEST = 1e12
LONGEST_NAME = 40


class Sheets(Struct, frozen=True):
    points: list[Row]
    prototypes: list[Row]
    order: str  # row numbers of the points, from 1


def as_sheets(typed: Typed) -> Sheets:
    def rows(listed: tuple[tuple[float, ...], ...]) -> list[Row]:
        return [(as_text(row[0]), as_text(row[1]), typed.classes[int(row[-1])]) for row in listed]

    return Sheets(rows(typed.points), rows(typed.prototypes), " ".join(str(row + 1) for row in typed.order))


def read_sheets(sheets: Sheets) -> Typed:
    """Raises DataError, naming the cell at fault. Wholly blank rows are passed over."""
    points, prototypes = _rows("Points", sheets.points), _rows("Prototypes", sheets.prototypes)
    if not points:
        raise DataError("Points: type at least one row.")
    if len(prototypes) < 2:
        raise DataError("Prototypes: type at least two rows.")
    if len(prototypes) > limits.PROTOTYPES:
        raise DataError(f"Prototypes: the limit is {limits.PROTOTYPES}.")
    owners = {name for _, _, name in prototypes.values()}
    for row, (_, _, name) in points.items():
        if name not in owners:
            raise DataError(f"Points, row {row}: class {name} has no prototype. Add one, or check the spelling.")
    classes = tuple(sorted(owners))
    if not 2 <= len(classes) <= limits.CLASSES:
        raise DataError(f"Prototypes: there must be from 2 to {limits.CLASSES} classes, not {len(classes)}.")

    index = {str(row): index for index, row in enumerate(points)}
    order = re.findall(r"[^\s,;]+", sheets.order)
    if len(order) > limits.STEPS:
        raise DataError(f"Sample order: the limit is {limits.STEPS:,} steps.")
    if unknown := next((word for word in order if word not in index), None):
        raise DataError(f"Sample order: “{unknown[:20]}” is not the number of a filled row of the points.")

    def labelled(rows: dict[int, tuple[float, float, str]]) -> tuple[LabelledPoint, ...]:
        return tuple((x, y, classes.index(name)) for x, y, name in rows.values())

    return Typed(classes, labelled(points), labelled(prototypes), tuple(index[word] for word in order))


def _rows(table: str, rows: list[Row]) -> dict[int, tuple[float, float, str]]:
    found = {}
    for row, cells in enumerate(rows, 1):
        x, y, name = (cell.strip() for cell in cells)
        if x or y or name:
            where = f"{table}, row {row}"
            found[row] = (_number(f"{where}: x₁", x), _number(f"{where}: x₂", y), name)
            if not name:
                raise DataError(f"{where}: the class is blank. Type a name such as A.")
            if len(name) > LONGEST_NAME:
                raise DataError(f"{where}: the class name is longer than {LONGEST_NAME} characters.")
    return found


def _number(where: str, text: str) -> float:
    if not text:
        raise DataError(f"{where} is blank. Type a number, or clear the whole row.")
    if re.fullmatch(r"[-−+]?[1-9]\d{0,2},\d{3}", text):
        raise DataError(f"{where} is “{text}”, which can be read in two ways. Use a decimal point, or no comma.")
    try:
        value = float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        value = math.nan
    if not abs(value) <= LARGEST:
        raise DataError(f"{where} is “{text[:20]}”. Type a number such as 1.5, within ±{LARGEST:g}.")
    return value
