import csv
from io import StringIO

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lvqviz.exports.csv_text import csv_text


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.text('a;,\t\r\n "=+-@＝＋', max_size=8))
@example("a;=1+1")
@example("\t=1+1")
@example("＝1+1")
@example('a;"=1+1')
def test_no_cell_starts_a_formula_whichever_separator_a_spreadsheet_splits_on(name):
    text = csv_text([[name, 1], [1, name]])
    for separator in ",;\t":
        cells = [cell for row in csv.reader(StringIO(text, newline=""), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝＋"))]


@pytest.mark.parametrize("cell", ["-1", "+2.5", "a-b", "x; y", "e@mail", -0.5])
def test_harmless_cells_are_unchanged(cell):
    assert csv_text([[cell]]) == f"{cell}\r\n"
