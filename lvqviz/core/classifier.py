"""The same rules as a scikit-learn classifier."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array, csr_matrix, issparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from lvqviz.core.arrays import Floats, Ints, as_choice, as_count, as_floats, as_number, as_points
from lvqviz.core.loop import End, Loop, Training
from lvqviz.core.metric import EUCLIDEAN, LearnedMetric, Metric
from lvqviz.core.rules import Rule
from lvqviz.core.samples import Samples, batches, dense
from lvqviz.core.schedules import DEFAULT_DECAY, SCHEDULES, Schedule, sample_order
from lvqviz.core.starts import STARTS
from lvqviz.core.ties import among_smallest
from lvqviz.core.training import as_rule


class LVQClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Learning Vector Quantization: a sample gets the class of its nearest prototype.

    Features are not rescaled, so put a scaler first when their units differ. X may be sparse.

    Parameters
    ----------
    variant : str
        "lvq1", "lvq2", "lvq3", "lvq2-original", "lvq2-hagan", "lvq3-pak", "lvq3-printed", "olvq1", "vq", "glvq",
        "gmlvq", or "own" with a `rule`.
    prototypes_per_class : int, list of ints in the order of `classes_`, or {class: int}
        A class with fewer samples gets one for each, with a warning.
    alpha : float or None
        The learning rate at the first step; None suits it to the variant and the number of steps.
        It has no unit: GLVQ and GMLVQ multiply it by R²/2, where R is the RMS radius of X.
    steps, epochs : int or None
        How long to train, in samples shown or in shuffled passes over X. With neither, it suits the problem's size.
    schedule : "linear", "inverse", "harmonic", "constant", "epoch-linear" or "epoch-factor"
    decay : float
        Under "epoch-factor", α is multiplied by this after each epoch.
    start : "kmeans", "samples", "first", "random", "lvq1" or a (P, D) array
        An array gives the prototypes' positions, class by class in the order of `classes_`.
    rule, window, epsilon, beta, metric_rate, tolerance
        As in `lvqviz.train`.
    random_state : int, RandomState or None
        Draws the start and the order of the samples.

    Attributes
    ----------
    prototypes_ : (P, D) array, in the units of X
    prototype_labels_ : (P,) array of classes
    omega_ : (D, D) array in GMLVQ, whose distance is ‖Ω (x − w)‖; otherwise None
    n_steps_ : the number of steps taken
    end_ : why training stopped: "budget", "converged", "no-updates" or "ran-away"
    """

    def __init__(
        self,
        variant: str = "lvq1",
        prototypes_per_class: int | Sequence[int] | Mapping[Any, int] = 2,
        *,
        rule: str | None = None,
        alpha: float | None = None,
        steps: int | None = None,
        epochs: int | None = None,
        schedule: str = "linear",
        decay: float = DEFAULT_DECAY,
        start: str | ArrayLike = "kmeans",
        window: float = 0.3,
        epsilon: float = 0.2,
        beta: float | None = None,
        metric_rate: float = 0.1,
        tolerance: float | None = None,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.variant = variant
        self.prototypes_per_class = prototypes_per_class
        self.rule = rule
        self.alpha = alpha
        self.steps = steps
        self.epochs = epochs
        self.schedule = schedule
        self.decay = decay
        self.start = start
        self.window = window
        self.epsilon = epsilon
        self.beta = beta
        self.metric_rate = metric_rate
        self.tolerance = tolerance
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train on samples X (N, D) of classes y (N,). Warns if the prototypes run away."""
        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=np.float64, order="C")
        try:
            check_classification_targets(y)
        except TypeError as error:  # scikit-learn sorts the classes, which fails on a mixture of text and numbers.
            raise ValueError("y must name every class in the same way, with none missing.") from error
        self.classes_, codes = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("LVQ needs samples of at least two classes, but y holds only one class.")

        labels = self._prototype_classes(codes)
        loop = Loop(self._training(_as_samples(X), codes, labels))
        self.n_steps_ = loop.finish()
        self.end_, self.prototypes_, self.omega_ = loop.end, loop.model.prototypes, loop.model.metric.omega
        self.prototype_labels_: NDArray[Any] = self.classes_[labels]
        if self.end_ is End.RAN_AWAY:
            message = f"The prototypes ran away, so training stopped after step {self.n_steps_}. Try a lower alpha."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class of each row's nearest prototype."""
        samples = self._checked(X)
        return self.prototype_labels_[self._metric().nearest(samples, self.prototypes_)]

    def decision_function(self, X: ArrayLike) -> Floats:
        """Each class's score (N, C), from −1 to 1. With two classes it is (N,), the score of `classes_[1]`.

        The score is (b² − a²)/(b² + a²), where a is the distance to the class's nearest prototype and b to the
        nearest of any other class. It is positive only for the predicted class, and 0 in a tie.
        """
        samples = self._checked(X)
        blocks = batches(samples.shape[0], max(self.prototypes_.shape))
        scores = np.vstack([self._scores(dense(samples[block])) for block in blocks])
        return scores[:, 1] if len(self.classes_) == 2 else scores

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _checked(self, X: ArrayLike) -> Samples:
        check_is_fitted(self, "prototypes_")
        return _as_samples(validate_data(self, X, accept_sparse="csr", dtype=np.float64, reset=False))

    def _metric(self) -> Metric:
        return EUCLIDEAN if self.omega_ is None else LearnedMetric(omega=self.omega_)

    def _scores(self, X: Floats) -> Floats:
        distances = self._metric().distances(X, self.prototypes_)
        by_class = np.array([distances[:, self.prototype_labels_ == name].min(axis=1) for name in self.classes_]).T
        least = by_class.min(axis=1, keepdims=True)
        own = np.where(among_smallest(by_class, X), least, by_class)
        other = np.where(own == least, np.partition(own, 1, axis=1)[:, 1:2], least)
        total = other**2 + own**2
        scores: Floats = np.divide(other**2 - own**2, total, out=np.zeros_like(total), where=total > 0)
        return scores

    def _prototype_classes(self, codes: Ints) -> Ints:
        """The class number of each prototype, ascending."""
        given, names = self.prototypes_per_class, self.classes_.tolist()
        if isinstance(given, Mapping):
            counts = [given[name] for name in names if name in given]
        else:
            counts = np.ravel(np.array(given, dtype=object)).tolist() * (1 if np.iterable(given) else len(names))
        if len(counts) != len(names):
            raise ValueError(f"prototypes_per_class must be one count, or one for each of the classes {names}.")
        wanted = np.array([min(as_count("prototypes_per_class", count, 1), 2**31) for count in counts])
        sizes = np.bincount(codes)
        if isinstance(self.start, str) and (small := self.classes_[sizes < wanted].tolist()):
            message = f"Classes {small} have fewer samples than prototypes, so they get one for each sample."
            warnings.warn(message, stacklevel=3)
            wanted = np.minimum(sizes, wanted)
        return np.repeat(np.arange(len(names)), wanted)

    def _start(self, X: Samples, codes: Ints, labels: Ints, random: np.random.RandomState) -> Floats:
        if isinstance(self.start, str):
            return STARTS[as_choice("start", self.start, STARTS)](X, codes, labels, random)
        if not np.iterable(self.start):
            raise ValueError(f"start must be one of {', '.join(STARTS)}, or an array of positions, not {self.start!r}.")
        start = as_points("start", self.start, X.shape[1])
        if len(start) != len(labels):
            raise ValueError(f"start has {len(start)} rows, but prototypes_per_class asks for {len(labels)} in all.")
        return start

    def _steps(self, samples: int, prototypes: int) -> int:
        if self.epochs is None:
            return _default_steps(samples, prototypes) if self.steps is None else as_count("steps", self.steps, 0)
        if self.steps is not None:
            raise ValueError("Give steps or epochs, not both.")
        return samples * as_count("epochs", self.epochs, 0)

    def _training(self, X: Samples, codes: Ints, labels: Ints) -> Training:
        rule = as_rule(self.variant, self.rule, self.window, self.epsilon, self.beta, self.metric_rate)
        steps, unit = self._steps(len(codes), len(labels)), rule.alpha_unit(X)
        alpha = _default_alpha(rule, steps / len(labels)) if self.alpha is None else self.alpha
        alpha, decay = as_number("alpha", alpha, 0, rule.largest_alpha), as_number("decay", self.decay, 0, 1)
        rates = Schedule(as_choice("schedule", self.schedule, SCHEDULES), alpha, steps, len(codes), decay, unit).rates()
        tolerance = None if self.tolerance is None else as_number("tolerance", self.tolerance, 0)
        random = check_random_state(self.random_state)
        start, order = self._start(X, codes, labels, random), sample_order("shuffled", len(codes), steps, random)
        rule = replace(rule, metric_rate=rule.metric_rate / unit)
        return Training(rule, X, codes, start, labels, order, rates, len(codes), tolerance)


def _as_samples(X: Any) -> Samples:
    if not issparse(X):
        return as_floats("X", X)
    # csr_matrix narrows the indices to 32 bits, which k-means needs.
    return csr_array(csr_matrix((as_floats("X", X.data), X.indices, X.indptr), shape=X.shape))


def _default_steps(samples: int, prototypes: int) -> int:
    """500 for each prototype, ten epochs if they are quick, and never less than one."""
    return max(500 * prototypes, min(10 * samples, 100_000), samples)


def _default_alpha(rule: Rule, steps_per_prototype: float) -> float:
    if rule.own_rates:
        return 0.3  # This is only a cap, since each rate falls by itself.
    # A longer run gets smaller steps. The window rules drift apart when α × steps is large.
    travel = 10 if rule.has_window else 50
    return min(0.1, travel / max(1, steps_per_prototype))
