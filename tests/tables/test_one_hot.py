import pytest

from lvqviz import DataError
from tests.tables.files import POINTS, ROWS, load, points, read, text


def coded(on, off):
    return [[x, y, *(on if kind == name else off for name in ("moth", "beetle"))] for x, y, kind in ROWS]


HEADER = ["length", "mass", "moth", "beetle"]


@pytest.mark.parametrize("states", [(1, 0), ("1.0", "0.0"), (1, -1), (True, False)])
def test_named_columns_name_their_classes(states):
    data = load(text([HEADER, *coded(*states)]), features="all")
    assert (points(data), data.label_name) == (POINTS, "moth to beetle")


def test_the_group_comes_after_the_files_columns_wherever_it_stands():
    table = read(text(row[::-1] for row in [HEADER, *coded(1, 0)]))
    assert table.columns == ("beetle", "moth", "mass", "length", "beetle to moth")
    assert (table.proposal, table.preview(1)[0][-1]) == (((2, 3), 4, 0), "beetle")


def test_a_flag_beside_the_group_is_no_member():
    rows = [[x, y, int(n < 3), *states] for n, (x, y, *states) in enumerate(coded(1, 0))]
    assert read(text(rows)).columns[5:] == ("column 4 to column 5",)


def test_a_last_column_of_classes_beats_dummies_before_it():
    data = load(text([[*HEADER, "ill"], *([*row, int(n < 3)] for n, row in enumerate(coded(1, 0)))]))
    assert (data.label_name, data.notes) == (
        "ill",
        ("“ill” is taken as the class. It could also be “moth to beetle”.",),
    )


def test_a_row_with_no_one_has_no_class():
    data = load(text([HEADER, *coded(1, 0) * 2, [1, 2, 0, 0]]))
    assert points(data) == POINTS * 2
    assert data.notes[1].startswith("1 row left out: no class")


def test_a_member_is_no_feature_of_its_own_class():
    with pytest.raises(DataError, match="“moth” is chosen twice"):
        load(text([HEADER, *coded(1, 0)]), x="moth", label="moth to beetle")
