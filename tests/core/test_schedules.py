import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lvqviz.core.schedules import SCHEDULES, Schedule, sample_order

ORDERS = ("shuffled", "replacement", "fixed")


def order(kind, steps, count=7):
    return sample_order(kind, count, steps, np.random.RandomState(0))


@pytest.mark.parametrize(
    ("schedule", "expected"),
    [
        ("constant", [0.4, 0.4, 0.4, 0.4]),
        ("linear", [0.4, 0.396, 0.2, 0.002]),
        ("inverse", [0.4, 0.2, 0.4 / 51, 0.8 / 201]),
        ("harmonic", [0.4, 0.4 / 3, 0.4 / 101, 0.002]),
    ],
)
def test_schedule_on_paper(schedule, expected):
    assert_allclose(Schedule(schedule, 0.4, 200).rates()[[0, 2, 100, 199]], expected)


def test_no_steps_give_empty_arrays():
    assert {len(Schedule(schedule, 0.1, 0, epoch_length=3).rates()) for schedule in SCHEDULES} == {0}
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


def test_schedules_by_epoch_hold_alpha_within_an_epoch():
    assert_allclose(Schedule("epoch-linear", 0.6, 6, epoch_length=2).rates(), [0.6, 0.6, 0.4, 0.4, 0.2, 0.2])
    assert_allclose(Schedule("epoch-linear", 0.6, 5, epoch_length=2).rates(), [0.6, 0.6, 0.4, 0.4, 0.2])
    assert_allclose(Schedule("epoch-factor", 0.5, 5, epoch_length=2, decay=0.8).rates(), [0.5, 0.5, 0.4, 0.4, 0.32])
