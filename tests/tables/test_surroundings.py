"""What stands around the data (an index, a header of numbers, a summary, remarks) is never taken for data."""

import pytest

from tests.tables.files import load, points, text

BIRDS = [(180 + n % 13, 3000 + 25 * n, "gull" if n < 20 else "tern") for n in range(40)]
KIND_FIRST = [("kind", "wing", "mass"), *((kind, wing, mass) for wing, mass, kind in BIRDS)]


@pytest.mark.parametrize("index", [range(0, 400, 10), [*range(20), *range(100, 120)], [*range(20)] * 2])
def test_the_index_of_a_filtered_data_frame_is_no_feature(index):
    rows = [("", "wing", "mass", "kind"), *((number, *bird) for number, bird in zip(index, BIRDS, strict=True))]
    assert points(load(text(rows))) == BIRDS


@pytest.mark.parametrize(
    "foot",
    [
        "Mean,186,3487\nSD,3.8,292\n",
        "Total,7434,139500\n\nSource: a survey\n",
        "count,40,40\nmean,186,3487\nstd,3.8,292\nmin,180,3000\n50%,186,3487\nmax,192,3975\n",
    ],
)
def test_a_summary_of_several_lines_is_left_out(foot):
    data = load(text(KIND_FIRST) + foot)
    assert points(data) == BIRDS
    assert "a summary below the table" in data.notes[0]


def test_a_last_row_named_max_is_data():
    assert len(load("name,x,y,kind\nAda,1.5,2,a\nBo,2.5,3,b\nCy,3.5,1,a\nMax,4.5,7,b\n").y) == 4


@pytest.mark.parametrize("header", [(0, 1, 2), (450.5, 550.5, "kind"), (1020, 1010, "kind")])
def test_a_header_of_numbers_is_no_row(header):
    data = load(text([header, *BIRDS]))
    assert points(data) == BIRDS
    assert data.notes == ("Line 1 was read as the column names, though it holds numbers.",)


def test_numbered_columns_above_numbered_classes():
    rows = [(wing, mass, 1 + (kind == "tern")) for wing, mass, kind in BIRDS]
    assert load(text([(0, 1, 2), *rows])).X.tolist() == [[wing, mass] for wing, mass, _ in rows]


def test_a_class_of_the_last_row_alone_is_kept_and_pointed_out():
    data = load(text([*KIND_FIRST, ("Moyenne", 186, 3487)]))
    assert len(data.y) == 41
    assert data.notes == ("Line 42 is the only row of class “Moyenne”. If it is not data, delete it.",)


def test_a_few_remarks_are_not_the_label():
    remarks = {3: "ringed", 9: "ringed", 22: "wet", 30: "wet"}
    rows = [("wing", "mass", "bird", "remarks"), *((*bird, remarks.get(n, "")) for n, bird in enumerate(BIRDS))]
    assert points(load(text(rows))) == BIRDS
