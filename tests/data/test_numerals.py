import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lvqviz.data.dataset import DataError
from lvqviz.data.numerals import read_number


@pytest.mark.parametrize(
    ("text", "number"),
    [("3,4", 3.4), (" −3.4 ", -3.4), ("1.234", 1.234), ("-1.234", -1.234), ("0,125", 0.125), ("1,234.5", 1234.5)],
)
def test_typed_numbers(text, number):
    assert read_number(text) == number


@pytest.mark.parametrize("text", ["abc", "nan", "inf", "1e999", "1_0", "1,2,3", "(3)", "3-", "1 2"])
def test_what_is_no_number_is_quoted(text):
    with pytest.raises(DataError) as error:
        read_number(text)
    assert str(error.value) == f"“{text}” is not a number."


def test_an_ambiguous_number_needs_a_known_decimal_mark():
    with pytest.raises(DataError, match=r"could mean -1\.234 or -1234"):
        read_number("-1,234")
    assert (read_number("1,234", ","), read_number("1,234", ".")) == (1.234, 1234)


@settings(derandomize=True, database=None, deadline=None)
@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_number_is_read_back_with_either_mark(number):
    assert read_number(repr(number)) == read_number(repr(number).replace(".", ","), ",") == number
