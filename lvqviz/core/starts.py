"""Where the prototypes begin. Each start places one prototype for each entry of `labels`."""

import numpy as np

from lvqviz.core.arrays import Floats, Ints
from lvqviz.core.loop import Loop, Training
from lvqviz.core.samples import Samples, dense, in_order
from lvqviz.core.schedules import Schedule, sample_order
from lvqviz.core.variants import VARIANTS

# These are fixed, so that changing the run's own α or length leaves its start as it was.
LVQ1_ALPHA = 0.1
LVQ1_STEPS = 1000
KMEANS_ROWS = 5000


def at_samples(X: Samples, y: Ints, labels: Ints, random: np.random.RandomState) -> Floats:
    """Random samples of each class, at distinct places where the class has enough."""
    prototypes = np.empty((len(labels), X.shape[1]))
    for label in np.unique(labels):
        wanted = int(np.sum(labels == label))
        places = _distinct(X, random.permutation(np.flatnonzero(y == label)), wanted)
        prototypes[labels == label] = places[np.arange(wanted) % len(places)]
    return prototypes


def at_first_samples(X: Samples, y: Ints, labels: Ints, random: np.random.RandomState) -> Floats:
    """The first samples of each class, in the data's own order."""
    prototypes = np.empty((len(labels), X.shape[1]))
    for label in np.unique(labels):
        rows = np.resize(np.flatnonzero(y == label), np.sum(labels == label))
        prototypes[labels == label] = list(in_order(X, rows))
    return prototypes


def at_kmeans(X: Samples, y: Ints, labels: Ints, random: np.random.RandomState) -> Floats:
    """The k-means centres of each class."""
    try:
        from sklearn.cluster import KMeans  # slow to import, and absent in a browser
    except ImportError:
        raise ValueError("The k-means start needs scikit-learn, which is not available here.") from None
    prototypes = np.empty((len(labels), X.shape[1]))
    for label in np.unique(labels):
        rows = random.permutation(np.flatnonzero(y == label))[:KMEANS_ROWS]
        wanted = int(np.sum(labels == label))
        clusters = len(_distinct(X, rows, wanted))
        centres = KMeans(clusters, n_init=3, random_state=random).fit(X[rows]).cluster_centers_
        prototypes[labels == label] = centres[np.arange(wanted) % clusters]
    return prototypes


def at_random(X: Samples, y: Ints, labels: Ints, random: np.random.RandomState) -> Floats:
    """Anywhere in the box that holds the data."""
    return random.uniform(dense(X.min(axis=0)), dense(X.max(axis=0)), (len(labels), X.shape[1]))


def after_lvq1(X: Samples, y: Ints, labels: Ints, random: np.random.RandomState) -> Floats:
    """The end of an LVQ1 run from random samples."""
    start = at_samples(X, y, labels, random)
    order = sample_order("shuffled", len(y), LVQ1_STEPS, random)
    rates = Schedule("linear", LVQ1_ALPHA, LVQ1_STEPS).rates()
    loop = Loop(Training(VARIANTS["lvq1"], X, y, start, labels, order, rates, len(y)))
    loop.finish()
    return loop.model.prototypes


def _distinct(X: Samples, rows: Ints, most: int) -> Floats:
    """The first `most` different places among `rows`, or all that there are."""
    places: dict[tuple[float, ...], Floats] = {}
    for x in in_order(X, rows):
        places.setdefault(tuple(x.tolist()), x)
        if len(places) == most:
            break
    return np.array(list(places.values()))


STARTS = {
    "samples": at_samples,
    "first": at_first_samples,
    "kmeans": at_kmeans,
    "random": at_random,
    "lvq1": after_lvq1,
}
