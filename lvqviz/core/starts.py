"""Where the prototypes begin. Each start places one prototype for each entry of `labels`."""

import numpy as np
from sklearn.cluster import KMeans

from lvqviz.core.arrays import Floats, Ints
from lvqviz.core.schedules import learning_rates, sample_order
from lvqviz.core.training import train

# Fixed, so that changing the run's own α or length leaves its start as it was.
LVQ1_ALPHA = 0.1
LVQ1_STEPS = 1000
KMEANS_ROWS = 5000


def at_samples(X: Floats, y: Ints, labels: Ints, random: np.random.RandomState) -> Floats:
    """Random samples of each class, at distinct places where the class has enough."""
    prototypes = np.empty((len(labels), X.shape[1]))
    for label in np.unique(labels):
        shuffled = random.permutation(X[y == label])
        _, first_seen = np.unique(shuffled, axis=0, return_index=True)
        prototypes[labels == label] = shuffled[np.resize(np.sort(first_seen), np.sum(labels == label))]
    return prototypes


def at_kmeans(X: Floats, y: Ints, labels: Ints, random: np.random.RandomState) -> Floats:
    """The k-means centres of each class."""
    prototypes = np.empty((len(labels), X.shape[1]))
    for label in np.unique(labels):
        points = random.permutation(X[y == label])[:KMEANS_ROWS]
        wanted = int(np.sum(labels == label))
        clusters = min(wanted, len(np.unique(points, axis=0)))
        centres = KMeans(clusters, n_init=3, random_state=random).fit(points).cluster_centers_
        prototypes[labels == label] = centres[np.arange(wanted) % clusters]
    return prototypes


def at_random(X: Floats, y: Ints, labels: Ints, random: np.random.RandomState) -> Floats:
    """Anywhere in the box that holds the data."""
    return random.uniform(X.min(axis=0), X.max(axis=0), (len(labels), X.shape[1]))


def after_lvq1(X: Floats, y: Ints, labels: Ints, random: np.random.RandomState) -> Floats:
    """The end of an LVQ1 run from random samples."""
    start = at_samples(X, y, labels, random)
    order = sample_order("shuffled", len(X), LVQ1_STEPS, random)
    alphas = learning_rates("linear", LVQ1_ALPHA, LVQ1_STEPS)
    return train(X, y, start, labels, "lvq1", order=order, alpha=alphas).prototypes_at(-1)


STARTS = {"samples": at_samples, "kmeans": at_kmeans, "random": at_random, "lvq1": after_lvq1}
