import pickle
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import load_iris
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from lvqviz import LVQClassifier, train
from lvqviz.core.gradient import GradientRule
from lvqviz.core.schedules import Schedule, sample_order
from lvqviz.core.starts import STARTS
from lvqviz.core.variants import VARIANTS

MEANS = np.array([[0, 0], [3, 3], [2.5, 0], [0, 3]])  # the first two are class 0


def mixture(count, seed):
    random = np.random.RandomState(seed)
    component = random.randint(4, size=count)
    return MEANS[component] + random.normal(size=(count, 2)), component // 2


X, y = mixture(400, seed=0)
X_test, y_test = mixture(20_000, seed=1)


def bayes_accuracy():
    densities = np.exp(-np.square(X_test[:, None] - MEANS).sum(axis=2) / 2)
    return np.mean(densities.reshape(-1, 2, 2).sum(axis=2).argmax(axis=1) == y_test)


# One variant of each kind of model. The short runs keep some two hundred checks quick.
@parametrize_with_checks([LVQClassifier(), LVQClassifier("lvq3", steps=100), LVQClassifier("gmlvq", steps=100)])
@pytest.mark.filterwarnings("ignore:Classes .* have fewer than")
@pytest.mark.filterwarnings("ignore:The prototypes ran away")  # as they should, where a check's labels are random
def test_scikit_learn_s_checks(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # or the check of array input skips itself
    check(estimator)


def test_defaults_match_a_tuned_lvq1_and_come_near_the_bayes_rate():
    grid = {"alpha": [0.003, 0.03, 0.3], "steps": [400, 4000], "schedule": ["linear", "inverse"]}
    tuned = GridSearchCV(LVQClassifier(), grid, cv=3).fit(X, y).score(X_test, y_test)
    unattended = LVQClassifier().fit(X, y).score(X_test, y_test)
    assert unattended > tuned - 0.005
    assert unattended > bayes_accuracy() - 0.015


@pytest.mark.parametrize("variant", [name for name in VARIANTS if name != "vq"])
def test_every_supervised_variant_trains_well_unattended(variant):
    assert LVQClassifier(variant).fit(X, y).score(X_test, y_test) > bayes_accuracy() - 0.025


def test_defaults_improve_on_the_start_when_classes_are_unequal():
    random = np.random.RandomState(0)
    classes = random.uniform(size=6000) < 0.15
    points = random.normal(size=(6000, 2)) + np.outer(classes, [2, 0])
    start, trained = (LVQClassifier(steps=steps).fit(points[:500], classes[:500]) for steps in (0, None))
    assert trained.score(points[500:], classes[500:]) > start.score(points[500:], classes[500:]) + 0.03


@pytest.mark.parametrize("variant", VARIANTS)
def test_fit_ends_where_train_does(variant):
    options = {"window": 0.2, "epsilon": 0.4, "beta": 2}
    model = LVQClassifier(variant, alpha=0.05, steps=200, start="samples", metric_rate=0.3, **options).fit(X, y)

    random, labels = np.random.RandomState(0), np.array([0, 0, 1, 1])
    start, order = STARTS["samples"](X, y, labels, random), sample_order("shuffled", 400, 200, random)
    unit = X.var(axis=0).sum() / 2 if isinstance(VARIANTS[variant], GradientRule) else 1
    alphas = Schedule("linear", 0.05 * unit, 200).rates()
    run = train(X, y, start, labels, variant, order=order, alpha=alphas, metric_rate=0.3 / unit, **options)
    assert_allclose(model.prototypes_, run.prototypes_at(200))
    assert_allclose(np.eye(2) if model.omega_ is None else model.omega_, run.omega_at(200))


@pytest.mark.parametrize("variant", ["lvq1", "lvq3", "glvq", "gmlvq"])
@pytest.mark.parametrize("scale", [1e-6, 1e6])
def test_units_do_not_matter(variant, scale):
    plain, scaled = (LVQClassifier(variant, steps=300).fit(X * factor, y) for factor in (1, scale))
    assert_allclose(scaled.prototypes_ / scale, plain.prototypes_)


def test_gmlvq_predicts_with_the_distance_that_it_learned():
    classes = np.arange(600) % 2
    points = np.random.RandomState(0).normal(size=(600, 2)) * [3, 0.4] + np.outer(classes, [3, 2])
    plain, learned = (LVQClassifier(name, 1).fit(points, classes).score(points, classes) for name in ("glvq", "gmlvq"))
    assert learned > 0.98 > plain


def test_works_in_a_pipeline_under_a_grid_search_with_named_classes():
    names = np.array(["no", "yes"])
    pipeline = make_pipeline(StandardScaler(), LVQClassifier(steps=300))
    search = GridSearchCV(pipeline, {"lvqclassifier__prototypes_per_class": np.arange(1, 3)}, cv=2).fit(X, names[y])
    assert search.best_estimator_[-1].prototype_labels_.tolist() == ["no", "no", "yes", "yes"]
    assert search.score(X_test, names[y_test]) > 0.75


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("container", [sparse.csr_matrix, sparse.coo_array])
def test_sparse_input_gives_the_dense_result(container, start):
    points = X.clip(min=0)
    dense, thin = (LVQClassifier("gmlvq", steps=100, start=start).fit(form, y) for form in (points, container(points)))
    assert_allclose(thin.prototypes_, dense.prototypes_)
    assert_array_equal(thin.predict(container(points)), dense.predict(points))


def test_sparse_input_is_never_dense_all_at_once():
    words = sparse.random_array((2000, 10_000), density=0.001, format="csr", random_state=np.random.default_rng(0))
    tracemalloc.start()
    LVQClassifier(steps=100).fit(words, np.arange(2000) % 2).predict(words)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2000 * 10_000 * 8 / 10


def test_fitted_model_keeps_no_history_and_no_data():
    assert len(pickle.dumps(LVQClassifier(steps=5000).fit(X, y))) < 1500


def test_warns_when_prototypes_run_away():
    model = LVQClassifier("lvq1", 1, alpha=0.5, schedule="constant", steps=5000)
    with pytest.warns(ConvergenceWarning, match="ran away"):
        model.fit(X, np.arange(400) % 4)
    assert model.end_ == "ran-away"
    assert model.n_steps_ < 5000
    assert np.isfinite(model.prototypes_).all()


def test_tolerance_stops_training_at_the_end_of_an_epoch():
    model = LVQClassifier(steps=40_000, tolerance=0.05).fit(X, y)
    assert (model.end_, model.n_steps_ % 400) == ("converged", 0)
    assert model.n_steps_ < 40_000


def test_small_class_is_capped_and_named():
    with pytest.warns(UserWarning, match=r"\['rare'\] have fewer samples"):
        model = LVQClassifier(prototypes_per_class=5).fit(X[:6], ["usual"] * 5 + ["rare"])
    assert model.prototype_labels_.tolist() == ["rare"] + ["usual"] * 5


@pytest.mark.parametrize("variant", VARIANTS)
def test_identical_samples_get_the_first_class(variant):
    model = LVQClassifier(variant, steps=20).fit(np.ones((6, 2)), list("bababa"))
    assert model.predict([[1, 1]]).tolist() == ["a"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("variant", "nope"),
        ("prototypes_per_class", 0),
        ("prototypes_per_class", 1.5),
        ("alpha", 2),
        ("steps", -1),
        ("schedule", "cosine"),
        ("start", None),
        ("window", 7),
        ("epsilon", -1),
        ("beta", "steep"),
        ("metric_rate", None),
        ("tolerance", float("nan")),
    ],
)
def test_bad_parameter_is_named(name, value):
    with pytest.raises(ValueError, match=f"^{name} must"):
        LVQClassifier(**{name: value}).fit(X, y)


@pytest.mark.parametrize(("points", "classes", "message"), [(X, y * 0, "one class"), (X * 1e200, y, "rescale")])
def test_bad_data_is_refused(points, classes, message):
    with pytest.raises(ValueError, match=message):
        LVQClassifier().fit(points, classes)


def test_a_missing_class_is_a_value_error():
    with pytest.raises(ValueError, match="none missing"):
        LVQClassifier().fit([[0], [1], [2], [3]], ["a", "a", None, "b"])


def test_scores_are_those_worked_on_paper():
    model = LVQClassifier(prototypes_per_class=1, start=[[0], [3], [10]], steps=0).fit(np.eye(3, 1), list("abc"))
    assert model.decision_function([[1]])[0] == pytest.approx([3 / 5, -3 / 5, -80 / 82])


@pytest.mark.parametrize("variant", ["lvq1", "gmlvq"])
def test_scores_serve_roc_one_against_the_rest_and_calibration(variant):
    X, y = load_iris(return_X_y=True)
    model = LVQClassifier(variant, steps=300, start="samples")
    assert np.array_equal(model.fit(X, y).decision_function(X).argmax(axis=1), model.predict(X))
    assert cross_val_score(model, X, y == 2, scoring="roc_auc", cv=2).min() > 0.9
    assert OneVsRestClassifier(model).fit(X, y).score(X, y) > 0.8
    assert CalibratedClassifierCV(model, cv=2).fit(X, y).predict_proba(X)[np.arange(150), y].mean() > 0.7


@pytest.mark.parametrize("counts", [[1, 3], np.array([1, 3]), {"b": 3, "a": 1}])
def test_each_class_can_have_its_own_count(counts):
    model = LVQClassifier(prototypes_per_class=counts, steps=0, start="samples").fit(np.eye(8), list("babababa"))
    assert model.prototype_labels_.tolist() == list("abbb")


def test_epochs_from_a_given_start_match_the_sum_on_paper():
    start = np.array([[0.0], [100.0]])
    options = {"alpha": 0.5, "epochs": 2, "schedule": "epoch-factor", "decay": 0.5, "start": start}
    model = LVQClassifier("lvq1", 1, **options).fit([[8], [92]], [0, 1])
    assert (model.n_steps_, model.prototypes_.tolist(), start.tolist()) == (4, [[5], [95]], [[0], [100]])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"steps": 5, "epochs": 1}, "steps or epochs"),
        ({"epochs": 1.5}, "epochs must"),
        ({"decay": 2}, "decay must"),
        ({"prototypes_per_class": [1, 2, 3]}, r"each of the classes \[0, 1\]"),
        ({"prototypes_per_class": {0: 1}}, r"each of the classes \[0, 1\]"),
        ({"prototypes_per_class": [1, 0]}, "at least 1"),
        ({"start": np.eye(4)[:2]}, "start has 2 rows.* 4 in all"),
        ({"start": np.ones((4, 3))}, "start must have 4 columns"),
    ],
)
def test_parameters_that_do_not_fit_together_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        LVQClassifier(**options).fit(np.eye(4), [0, 0, 1, 1])
