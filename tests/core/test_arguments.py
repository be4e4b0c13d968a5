"""What `train` and the geometry accept, and how they refuse the rest."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

from lvqviz import train, voronoi_cells, window_circles

GOOD = {"X": [[0, 0], [4, 0]], "y": [0, 1], "prototypes": [[1, 0], [3, 0]], "labels": [0, 1]}
NAN, INF = float("nan"), float("inf")

BAD = {
    "X": [[], [1, 2], [[0, 0], [1]], [[0, NAN], [1, 1]], [[0, INF], [1, 1]], [["a", "b"]], [[1j, 0]], [[1e200, 0]]],
    "y": [[0], [[0], [1]], 0, [0, NAN], [0, None], [0, np.float32(NAN)], [0, pd.NA], [0, pd.NaT], [{}, {}], ["0", "1"]],
    "prototypes": [[], [[1, 2, 3], [4, 5, 6]], [[NAN, 0], [1, 1]], [[1, 0]], None],
    "labels": [[0], [0, 1, 1], [0, None]],
    "variant": ["nope", "LVQ1", None, ["lvq1"]],
    "order": [[2], [-1], [0.5], [[0]], [True, False], [NAN], 1],
    "alpha": [-0.1, 1.1, NAN, [0.1], [0.1, 2], [[0.1, 0.1]], None, "fast"],
    "window": [-0.1, 7, NAN, None, "0.3", [0.3]],
    "epsilon": [-0.1, 1.1, NAN],
    "beta": [-1, 0, INF, 10**400],
    "metric_rate": [-1, NAN, None],
    "tolerance": [-1, NAN],
    "placements": [
        [[0, 0]],
        {0: [0, 0]},
        {-1: {0: [0, 0]}},
        {"0": {0: [0, 0]}},
        {0: {2: [0, 0]}},
        {0: {1.0: [0, 0]}},
        {0: {0: [0]}},
        {0: {0: [NAN, 0]}},
    ],
}


@pytest.mark.parametrize(("name", "value"), [(name, value) for name, values in BAD.items() for value in values])
def test_bad_argument_is_named(name, value):
    with pytest.raises(ValueError, match=rf"\b{name}\b"):
        train(**GOOD | {name: value})


@pytest.mark.parametrize("variant", ["glvq", "gmlvq"])
@pytest.mark.parametrize(("y", "labels"), [([0, 0], [0, 0]), ([0, 2], [0, 1])])
def test_gradient_rules_need_a_prototype_of_each_kind(variant, y, labels):
    with pytest.raises(ValueError, match="same class, and one of another"):
        train(**GOOD | {"y": y, "labels": labels}, variant=variant)


@pytest.mark.parametrize(
    "change",
    [
        {"y": ["a", "b"], "labels": np.array(["a", "b"])},
        {"y": [0.0, 1.0], "labels": [False, True]},
        {"X": pd.DataFrame(GOOD["X"], index=[7, 3]), "y": pd.Series([0, 1], index=[7, 3], dtype="category")},
        {"X": np.array(GOOD["X"], dtype=np.uint8), "prototypes": np.array(GOOD["prototypes"], dtype=np.uint8)},
        {"order": range(2), "window": np.float32(0.25), "epsilon": np.int64(1)},
    ],
)
def test_other_spellings_give_the_same_run(change):
    assert train(**GOOD | change, variant="lvq1", alpha=0.5).prototypes_at(2).tolist() == [[0.5, 0], [3.5, 0]]


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (voronoi_cells, ([[0, 0, 0]], (0, 0, 1, 1)), "2 columns"),
        (voronoi_cells, ([[0, NAN]], (0, 0, 1, 1)), "missing"),
        (voronoi_cells, ([[0, 0]], (0, 0, 1)), "box"),
        (voronoi_cells, ([[0, 0]], (1, 0, 0, 1)), "box"),
        (window_circles, ([0, 0], [1, 0], 0), "empty"),
        (window_circles, ([0, 0], [1, 0], 1.5), "window"),
        (window_circles, ([0, 0], [1], 0.3), "same number"),
    ],
)
def test_geometry_refuses_bad_arguments(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)


def test_importing_the_library_loads_no_user_interface():
    code = "import sys, lvqviz; print(sorted({'streamlit', 'plotly'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("y", "labels", "numbers"),
    [([1, 0], [0, 1], [0, 1]), ([2, 0], [2, 0], [2, 0]), (["b", "a"], ["a", "b"], [0, 1]), ([1, -1], [1, -1], [1, 0])],
)
def test_classes_keep_their_numbers_or_are_numbered_in_sorted_order(y, labels, numbers):
    run = train([[0], [1]], y, [[0], [1]], labels)
    assert run.model_at(0).labels == numbers
    assert [run.class_names[number] for number in run.y] == [str(name) for name in y]


def test_a_class_with_no_prototype_is_named_unless_the_rule_ignores_classes():
    given = [[0], [1]], np.array([0, 1]), [[0], [1]], [1, 2]
    with pytest.warns(UserWarning, match=r"classes \[0\] that no prototype has"):
        train(*given, "lvq1")
    assert len(train(*given, "vq")) == 2


def test_lvq2_point_1_is_lvq2_and_sparse_samples_get_advice():
    assert train([[0]], [0], [[0], [1]], [0, 1], "lvq2.1").rule.title == "LVQ2"
    with pytest.raises(ValueError, match=r"Pass X\.toarray\(\)"):
        train(csr_array([[1.0]]), [0], [[0], [1]], [0, 1])
