import pytest

from lvqviz.explain.numbers import percent, short, show, worked


@pytest.mark.parametrize(
    ("value", "decimals", "text", "exact"),
    [
        (0.1 + 0.2, 3, "0.3", True),
        (0.5625, 3, "0.5625", True),
        (0.60004321, 3, "0.600", False),
        (-0.00004321, 3, "0.000", False),
        (-2.0, 3, "−2", True),
        (1.23456789e-7, 10, "1.235e−7", False),
        (4e12, -9, "4e12", True),
        (123456789.0, -6, "1.23e8", False),
        (1234.5, -6, "0e6", False),
    ],
)
def test_only_a_rounded_number_keeps_its_trailing_zeros(value, decimals, text, exact):
    shown = show(value, decimals)
    assert (shown.text, shown.exact) == (text, exact)


def test_whole_digits_are_not_replaced_by_zeros():
    assert short(123456.789, 3).text == "123457"


def test_a_result_shown_in_full_is_reached_to_its_last_digit():
    terms, (result,) = worked([(0.56251 * 2**0.5, 3), (2**0.5, 3)], [0.56251], 3, lambda a, b: [a / b])
    assert f"{terms[0].value / terms[1].value:.5f}" == result.text == "0.56251"


def test_a_percentage_is_all_or_nothing_only_when_it_is():
    assert [percent(share) for share in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
