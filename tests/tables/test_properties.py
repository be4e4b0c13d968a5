import csv
from io import StringIO

import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lvqviz import DataError
from tests.tables.files import ARFF, HEADER, ROWS, load, points, read, text, unzipped, workbook, zipped

WORKBOOK_PARTS = unzipped(workbook(data=[HEADER, *ROWS]))
READ_PARTS = ["xl/worksheets/sheet1.xml", "xl/workbook.xml", "xl/styles.xml", "xl/_rels/workbook.xml.rels"]
TOKENS = [*",;\t\n\r \"'\\.-09{%<>\0²", "NA", "inf", "1e999", "1,234", "99999999", "@data", "Total"]
FRAGMENTS = st.binary(max_size=3) | st.sampled_from(TOKENS).map(str.encode)


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


@st.composite
def mutated(draw, content):
    for _ in range(draw(st.integers(1, 6))):
        start = draw(st.integers(0, len(content)))
        content = content[:start] + draw(FRAGMENTS) + content[start + draw(st.integers(0, 8)) :]
    return content


def assert_refused_or_sound(content):
    try:
        table = read(content)
        assert len(set(table.columns)) == len(table.columns)
        assert len({*table.proposal.features, table.proposal.label}) == 3
        assert set(table.proposal.features) <= set(table.numeric)
        assert [len(row) for row in table.preview(table.rows + 1)] == [len(table.columns)] * table.rows
        data = table.dataset(table.proposal)
    except DataError as error:
        refusal = str(error)
    else:
        assert data.X.shape == (len(data.y), 2)
        assert np.isfinite(data.X).all()
        assert set(data.y) == set(range(len(data.class_names)))
        assert len(data.class_names) >= 2
        assert len(data.y) == table.rows or any("left out" in note for note in data.notes)
        return
    assert refusal.endswith(".")


@seeded(200)
@given(st.binary(max_size=200) | st.lists(FRAGMENTS, max_size=60).map(b"".join))
def test_any_bytes(content):
    assert_refused_or_sound(content)


@seeded(300)
@given(st.sampled_from([text(), text(ROWS, "\t"), text(separator=" "), ARFF]).map(str.encode).flatmap(mutated))
def test_damaged_text(content):
    assert_refused_or_sound(content)


@seeded(20)
@given(mutated(zipped(WORKBOOK_PARTS)))
def test_a_damaged_archive(content):
    assert_refused_or_sound(content)


@seeded(20)
@given(st.sampled_from(READ_PARTS), st.data())
def test_a_damaged_part_of_a_workbook(name, data):
    assert_refused_or_sound(zipped(WORKBOOK_PARTS | {name: data.draw(mutated(WORKBOOK_PARTS[name]))}))


@seeded(300)
@given(
    numbers=st.lists(st.tuples(*[st.integers(-9999, 9999).map(lambda n: n / 100)] * 2), min_size=2, max_size=12),
    classes=st.sampled_from([("a", "b"), ("0", "1"), ("stag beetle", "moth"), ("x, y", "it's"), ("a;b", 'the "c"')]),
    separator=st.sampled_from(",;\t| "),
    decimal_mark=st.sampled_from(".,"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    title=st.sampled_from([[], [["Insects"], []], [["Insects of the meadow, 2024"], []]]),
    header=st.sampled_from([[], [HEADER], [["length (mm)", "mass, dry", "kind"]]]),
)
def test_what_a_csv_writer_saves_is_read_back(numbers, classes, separator, decimal_mark, quoting, title, header):
    assume(header or (separator, decimal_mark) != (" ", ","))  # may be refused: commas part such rows as evenly
    rows = [(x, y, classes[n % 2]) for n, (x, y) in enumerate([*numbers, (100.5, 200.5), (101.5, 201.5)])]
    cells = [[f"{x:g}".replace(".", decimal_mark), f"{y:g}".replace(".", decimal_mark), kind] for x, y, kind in rows]
    csv.writer(file := StringIO(), delimiter=separator, quoting=quoting).writerows(title + header + cells)
    assert points(load(file.getvalue())) == rows
