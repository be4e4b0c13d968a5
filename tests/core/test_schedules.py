import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lvqviz.core.schedules import ORDERS, SCHEDULES, learning_rates, sample_order


def order(kind, steps, count=7):
    return sample_order(kind, count, steps, np.random.RandomState(0))


@pytest.mark.parametrize(
    ("schedule", "expected"),
    [
        ("constant", [0.4, 0.4, 0.4, 0.4]),
        ("linear", [0.4, 0.396, 0.2, 0.002]),
        ("inverse", [0.4, 0.2, 0.4 / 51, 0.8 / 201]),
    ],
)
def test_schedule_on_paper(schedule, expected):
    assert_allclose(learning_rates(schedule, 0.4, 200)[[0, 2, 100, 199]], expected)


def test_no_steps_give_empty_arrays():
    assert {len(learning_rates(schedule, 0.1, 0, epoch_length=3)) for schedule in SCHEDULES} == {0}
    assert {len(order(kind, 0)) for kind in ORDERS} == {0}


def test_fixed_order_goes_round():
    assert order("fixed", np.int64(5), np.int64(3)).tolist() == [0, 1, 2, 0, 1]


def test_each_shuffled_epoch_shows_every_row_once_in_a_new_order():
    epochs = order("shuffled", 21).reshape(3, 7)
    assert_array_equal(np.sort(epochs), [range(7)] * 3)
    assert len(np.unique(epochs, axis=0)) == 3


def test_draws_with_replacement_repeat_within_an_epoch():
    rows = order("replacement", 100).tolist()
    assert set(rows) == set(range(7))
    assert len(set(rows[:7])) < 7


@pytest.mark.parametrize("kind", ORDERS)
def test_more_steps_leave_the_beginning_alone(kind):
    assert_array_equal(order(kind, 100)[:10], order(kind, 10))


def test_unknown_names_are_refused():
    with pytest.raises(ValueError, match="order must be one of"):
        order("sorted", 3)
    with pytest.raises(ValueError, match="schedule must be one of"):
        learning_rates("cosine", 0.1, 3)


def test_schedules_by_epoch_hold_alpha_within_an_epoch():
    assert_allclose(learning_rates("epoch-linear", 0.6, 6, epoch_length=2), [0.6, 0.6, 0.4, 0.4, 0.2, 0.2])
    assert_allclose(learning_rates("epoch-linear", 0.6, 5, epoch_length=2), [0.6, 0.6, 0.4, 0.4, 0.2])
    assert_allclose(learning_rates("epoch-factor", 0.5, 5, epoch_length=2, decay=0.8), [0.5, 0.5, 0.4, 0.4, 0.32])


def test_a_schedule_by_epoch_needs_the_length_of_an_epoch_and_a_decay_up_to_one():
    with pytest.raises(ValueError, match="epoch_length"):
        learning_rates("epoch-linear", 0.1, 4)
    with pytest.raises(ValueError, match="decay"):
        learning_rates("epoch-factor", 0.1, 4, epoch_length=2, decay=1.5)
