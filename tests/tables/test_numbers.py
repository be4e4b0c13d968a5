import pytest

from lvqviz import DataError
from tests.tables.files import load, text, workbook


def with_masses(masses, lengths=(7, 3), separator="\t"):
    return text([["length", "mass", "kind"], *zip(lengths, masses, "ab", strict=True)], separator)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        ([".28", "+1e3"], [0.28, 1000]),
        (["1.234", "2.345"], [1.234, 2.345]),
        (["1,234", "2,5"], [1.234, 2.5]),
        (["1,234", "0,345"], [1.234, 0.345]),
        (["1,234", "2,345.5"], [1234, 2345.5]),
        (["1.234", "2.345,5"], [1234, 2345.5]),
        (["1,234", "950.5"], [1234, 950.5]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1\u00a0234,5", "2 000"], [1234.5, 2000]),
        (["1'234.5", "2"], [1234.5, 2]),
        (["1,5", "2.5"], [1.5, 2.5]),
        (["1,5E-3", "2"], [0.0015, 2]),
        (["−1.5", "(2.5)"], [-1.5, -2.5]),
        (["1.5-", "２．５"], [-1.5, 2.5]),
    ],
)
def test_spellings(cells, numbers):
    assert load(with_masses(cells)).X[:, 1].tolist() == numbers


@pytest.mark.parametrize("cell", ["1_2", "10²", "1.2.3", "1,2,3", "1 2", "2024-01-02", "<5", "inf", "1e300", "#DIV/0!"])
def test_what_is_no_usable_number_is_left_out_and_quoted(cell):
    data = load(with_masses(["1.5", "2.5"]) + f"5\t{cell}\ta\n")
    assert data.X[:, 1].tolist() == [1.5, 2.5]
    assert data.notes == (f"1 row left out: no usable number in “mass” (“{cell}” on line 4).",)


@pytest.mark.parametrize(
    ("content", "first"),
    [
        (with_masses(["3,750", "950"], lengths=["1.5", "2.5"]), 3750),
        (with_masses(["3.750", "950"], lengths=["1,5", "2,5"]), 3750),
        (with_masses(["3,750", "950"], lengths=["1,5", "2,5"]), 3.75),
        (with_masses(["3,750", "950"], separator=";"), 3.75),
    ],
)
def test_the_rest_of_the_table_settles_a_doubtful_number_with_a_note(content, first):
    data = load(content)
    assert data.X[:, 1].tolist() == [first, 950]
    assert f"(line 2) was read as {first}," in data.notes[0]


def test_a_number_that_nothing_settles_is_refused():
    with pytest.raises(DataError, match=r"“3,750” in “mass” \(line 3\) could mean 3.75 or 3750. Save the column"):
        load(with_masses(["950", "3,750"]))


def test_a_doubtful_number_in_an_unused_column_does_no_harm():
    assert load("x\ty\tprice\tkind\n7\t2\t3,750\ta\n3\t5\t4,250\tb\n").notes == ()


@pytest.mark.parametrize(
    "content",
    [
        with_masses(["3.751", "950"], separator=";"),
        with_masses(["3.751", "2,5"]),
        with_masses(["3.751", "2,5"], lengths=["1.5", "2.5"], separator=";"),
        with_masses(["3,751", "2.5"], separator=";"),
        with_masses(["3,751", "2.5"], lengths=["1,5", "2,5"]),
    ],
)
def test_a_number_is_refused_when_the_signs_disagree(content):
    with pytest.raises(DataError, match=r"could mean 3\.751 or 3751"):
        load(content)


def test_thousands_beside_decimal_commas():
    assert load(with_masses(["3.751", "950,5"], separator=";")).X[:, 1].tolist() == [3751, 950.5]


@pytest.mark.parametrize(("typed", "number"), [("2,5", 2.5), ("1.234,5", 1234.5)])
def test_a_text_cell_never_changes_a_workbooks_stored_numbers(typed, number):
    rows = [["length", "mass", "kind"], ["1,5", 3.751, "a"], ["2,5", -3.802, "b"], ["3,5", typed, "b"]]
    assert load(workbook(insects=rows)).X[:, 1].tolist() == [3.751, -3.802, number]
