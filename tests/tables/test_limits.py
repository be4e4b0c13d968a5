import pytest

from lvqviz import DataError, limits
from tests.tables.files import HEADER, ROWS, load, read, text, workbook


def test_bytes():
    with pytest.raises(DataError, match="larger than 20 MB"):
        read(b"1" * (limits.UPLOAD_BYTES + 1))


def test_unpacked_bytes(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 2**20)
    with pytest.raises(DataError, match="unpacks to more than 1 MB"):
        read(workbook(data=[[f"{n}" + "x" * 30_000] for n in range(40)]))


@pytest.mark.parametrize("write", [text, lambda rows: workbook(data=rows)], ids=["text", "workbook"])
class TestEveryFormat:
    def test_the_row_limit_counts_only_rows_of_data(self, write, monkeypatch):
        monkeypatch.setattr(limits, "ROWS", len(ROWS))
        assert read(write([["Insects"], HEADER, [], *ROWS])).rows == len(ROWS)
        for rows in (ROWS + ROWS[:1], ROWS * 50):
            with pytest.raises(DataError, match=r"more than \S+ rows"):
                read(write(rows))

    def test_columns(self, write):
        assert len(read(write([[1.5] * limits.COLUMNS] * 2)).columns) == limits.COLUMNS
        with pytest.raises(DataError, match="more than 1,000 columns"):
            read(write([[1.5] * (limits.COLUMNS + 1)] * 2))


def test_a_flood_of_blank_lines():
    with pytest.raises(DataError, match="more than 200,000 rows"):
        read(text() + "\n" * 2_000_000)


def test_a_long_header_does_not_widen_short_rows():
    assert len(read(text([HEADER + [f"spare{n}" for n in range(900)], *ROWS])).columns) == len(HEADER)


def test_features_and_numbers(monkeypatch):
    content = text([*([n + 0.5] * 65), "ab"[n % 2]] for n in range(10))
    assert load(content, features=range(64)).X.shape == (10, 64)
    with pytest.raises(DataError, match="65 features are more than the limit of 64"):
        load(content, features="all")
    monkeypatch.setattr(limits, "NUMBERS", 59)
    with pytest.raises(DataError, match=r"limit of 59 numbers\. Choose at most 5 features"):
        load(content, features=range(6))


@pytest.mark.parametrize("name", [str, "kind{}".format])
def test_the_library_has_no_limit_on_classes(name):
    data = load(text([n % 2, n + 0.5, n * 1.5, name(n % 40)] for n in range(120)))
    assert (data.label_name, len(data.class_names)) == ("column 4", 40)
