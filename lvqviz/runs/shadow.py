"""The fixed flat view of points with any number of features."""

from typing import NamedTuple

import numpy as np

from lvqviz.core.arrays import Floats


class Shadow(NamedTuple):
    """A point x is drawn at (x − centre) · axes. With two features that is x itself."""

    centre: Floats  # (D,)
    axes: Floats  # (D, 2)
    names: tuple[str, str]

    def place(self, X: Floats) -> Floats:
        """Where (n, D) points are drawn, as (n, 2)."""
        return X if len(self.centre) == 2 else (X - self.centre) @ self.axes


def on_features(names: tuple[str, ...], across: int = 0, up: int = 1) -> Shadow:
    """Two of the features as they are. A lone feature lies along the horizontal axis."""
    axes = np.eye(len(names), len(names) + 1)[:, [across, up]]
    return Shadow(np.zeros(len(names)), axes, (names[across], (*names, "")[up]))


def on_principal_components(X: Floats) -> Shadow:
    """The two directions in which the (N, D) points vary most."""
    centre = X.mean(axis=0)
    centred = X - centre
    centred /= np.abs(centred).max() or 1.0  # so that the squares neither overflow nor underflow
    variances, directions = np.linalg.eigh(centred.T @ centred)
    axes = directions[:, [-1, -2]]
    # An eigenvector's sign is arbitrary. Fixing it gives a link the same picture on every machine.
    axes *= np.sign(axes[np.abs(axes).round(9).argmax(axis=0), [0, 1]])
    shares = np.abs(variances[[-1, -2]]) / (variances.sum() or 1.0)
    first, second = (f"principal component {n} ({share:.0%} of variance)" for n, share in enumerate(shares, 1))
    return Shadow(centre, axes, (first, second))
