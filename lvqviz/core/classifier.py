"""The same rules as a scikit-learn classifier."""

import math
import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array, csr_matrix, issparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from lvqviz.core.arrays import Ints, as_choice, as_count, as_floats, as_number
from lvqviz.core.gradient import alpha_unit
from lvqviz.core.loop import End, Loop, rms_radius
from lvqviz.core.nearest import nearest
from lvqviz.core.rules import VARIANTS, Variant
from lvqviz.core.samples import Samples
from lvqviz.core.schedules import learning_rates, sample_order
from lvqviz.core.starts import STARTS
from lvqviz.core.training import new_learner


class LVQClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Learning Vector Quantization: a sample gets the class of its nearest prototype.

    Features are not rescaled, so put a scaler first when their units differ. X may be sparse.

    Parameters
    ----------
    variant : "lvq1", "lvq2", "lvq3", "lvq2-original", "lvq3-pak", "lvq3-printed", "olvq1", "vq", "glvq" or "gmlvq"
    prototypes_per_class : int
        A class with fewer samples gets one for each, with a warning.
    alpha : float or None
        The learning rate at the first step; None suits it to the variant and the number of steps.
        It has no unit: GLVQ and GMLVQ multiply it by R²/2, where R is the RMS radius of X.
    steps : int or None
        The number of samples shown, in shuffled epochs; None suits it to the size of the problem.
    schedule : "linear", "inverse" or "constant"
    start : "kmeans", "samples", "random" or "lvq1"
    window, epsilon, beta, metric_rate, tolerance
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
        prototypes_per_class: int = 2,
        *,
        alpha: float | None = None,
        steps: int | None = None,
        schedule: str = "linear",
        start: str = "kmeans",
        window: float = 0.3,
        epsilon: float = 0.2,
        beta: float | None = None,
        metric_rate: float = 0.1,
        tolerance: float | None = None,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.variant = variant
        self.prototypes_per_class = prototypes_per_class
        self.alpha = alpha
        self.steps = steps
        self.schedule = schedule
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
        except TypeError as error:  # from sorting them
            raise ValueError("y must name every class in the same way, with none missing.") from error
        self.classes_, codes = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("LVQ needs samples of at least two classes, but y holds only one class.")

        labels = self._prototype_classes(codes)
        loop = self._loop(_as_samples(X), codes, labels)
        self.n_steps_ = loop.finish()
        self.end_ = loop.end
        self.prototypes_, self.omega_ = loop.learner.prototypes, loop.learner.omega
        self.prototype_labels_: NDArray[Any] = self.classes_[labels]
        if self.end_ is End.RAN_AWAY:
            message = f"The prototypes ran away, so training stopped after {self.n_steps_} steps. Try a lower alpha."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class of each row's nearest prototype."""
        check_is_fitted(self, "prototypes_")
        X = validate_data(self, X, accept_sparse="csr", dtype=np.float64, reset=False)
        return self.prototype_labels_[nearest(_as_samples(X), self.prototypes_, self.omega_)]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _prototype_classes(self, codes: Ints) -> Ints:
        per_class = as_count("prototypes_per_class", self.prototypes_per_class, 1)
        sizes = np.bincount(codes)
        if small := self.classes_[sizes < per_class].tolist():
            message = f"Classes {small} have fewer than {per_class} samples, so they get one prototype for each."
            warnings.warn(message, stacklevel=3)
        return np.repeat(np.arange(len(sizes)), np.minimum(sizes, per_class))

    def _loop(self, X: Samples, codes: Ints, labels: Ints) -> Loop:
        variant = VARIANTS[as_choice("variant", self.variant, VARIANTS)]
        steps = _default_steps(len(codes), len(labels)) if self.steps is None else as_count("steps", self.steps, 0)
        if self.alpha is None:
            alpha = _default_alpha(variant, steps / len(labels))
        else:
            alpha = as_number("alpha", self.alpha, 0, math.inf if variant.by_gradient else 1)
        unit = alpha_unit(rms_radius(X)) if variant.by_gradient else 1.0
        alphas = learning_rates(self.schedule, alpha * unit, steps)
        tolerance = None if self.tolerance is None else as_number("tolerance", self.tolerance, 0)

        random = check_random_state(self.random_state)
        learner = new_learner(
            variant,
            STARTS[as_choice("start", self.start, STARTS)](X, codes, labels, random),
            labels.tolist(),
            alpha=alpha,
            window=self.window,
            epsilon=self.epsilon,
            beta=self.beta,
            metric_rate=as_number("metric_rate", self.metric_rate, 0) / unit,
        )
        return Loop(learner, X, codes, sample_order("shuffled", len(codes), steps, random), alphas, tolerance)


def _as_samples(X: Any) -> Samples:
    if not issparse(X):
        return as_floats("X", X)
    # csr_matrix narrows the indices to 32 bits, which k-means needs.
    return csr_array(csr_matrix((as_floats("X", X.data), X.indices, X.indptr), shape=X.shape))


def _default_steps(samples: int, prototypes: int) -> int:
    """500 for each prototype, ten epochs if they are quick, and never less than one."""
    return max(500 * prototypes, min(10 * samples, 100_000), samples)


def _default_alpha(variant: Variant, steps_per_prototype: float) -> float:
    if variant.own_rates:
        return 0.3  # only a cap: each rate falls by itself
    # A longer run gets smaller steps. The window rules drift apart when α × steps is large.
    travel = 10 if variant.has_window else 50
    return min(0.1, travel / max(1, steps_per_prototype))
