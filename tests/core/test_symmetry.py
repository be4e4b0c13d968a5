"""The rules see only distances, so they commute with moving, rotating and mirroring the data."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from lvqviz import train
from lvqviz.core.variants import VARIANTS


@pytest.mark.parametrize("variant", VARIANTS)
@settings(max_examples=15)
@given(seed=st.integers(0, 2**32 - 1), dimensions=st.integers(2, 5), shift=st.floats(-100, 100))
def test_training_commutes_with_a_rigid_motion(variant, seed, dimensions, shift):
    random = np.random.RandomState(seed)
    X, start = random.normal(size=(30, dimensions)), random.normal(size=(6, dimensions))
    y, labels = random.randint(3, size=30), np.arange(6) % 3
    turn, _ = np.linalg.qr(random.normal(size=(dimensions, dimensions)))
    offset = shift * random.normal(size=dimensions)

    run = train(X, y, start, labels, variant)
    moved = train(X @ turn + offset, y, start @ turn + offset, labels, variant)

    assert_array_equal(moved.cases, run.cases)
    assert_allclose(moved.prototypes_at(-1), run.prototypes_at(-1) @ turn + offset, atol=1e-7)
    assert_allclose(moved.omega_at(-1), turn.T @ run.omega_at(-1) @ turn, atol=1e-7)
