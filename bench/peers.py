"""The clustering method, written with numba, SciPy and scikit-learn."""

from collections.abc import Sequence

import numba
import numpy as np
from numpy.typing import NDArray
from sklearn import metrics

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


@numba.njit(parallel=True, fastmath={"nnan", "nsz"})
def _pairs(padded: Floats, lengths: Ints) -> Floats:
    n = len(lengths)
    out = np.empty(n * (n - 1) // 2)
    for task in numba.prange(n):
        i = task // 2 if task % 2 == 0 else n - 1 - task // 2  # long and short rows alternate, to balance the threads
        row = np.empty(padded.shape[1] + 1)
        for j in range(i + 1, n):
            row[:] = np.inf
            row[0] = 0.0
            for a in range(lengths[i]):
                x, diagonal, left = padded[i, a], row[0], np.inf
                row[0] = np.inf
                for b in range(lengths[j]):
                    up = row[b + 1]
                    left = abs(x - padded[j, b]) + min(min(diagonal, up), left)
                    row[b + 1], diagonal = left, up
            out[i * (2 * n - i - 1) // 2 + j - i - 1] = row[lengths[j]]
    return out


def dtw(curves: Sequence[Floats]) -> Floats:
    """Return the float64 DTW distance of every pair, under the absolute cost, on all cores."""
    lengths = np.array([len(c) for c in curves])
    padded = np.zeros((len(curves), lengths.max()))
    for i, c in enumerate(curves):
        padded[i, : len(c)] = c
    return _pairs(padded, lengths)


def scores(square: Floats, classes: Ints, clusters: Ints) -> dict[str, float]:
    """Return the columns of sweep.csv for one cut."""
    counts = metrics.cluster.contingency_matrix(classes, clusters)
    return {
        "silhouette": metrics.silhouette_score(square, clusters, metric="precomputed"),
        "ari": metrics.adjusted_rand_score(classes, clusters),
        "ami": metrics.adjusted_mutual_info_score(classes, clusters, average_method="max"),
        "v_measure": metrics.v_measure_score(classes, clusters),
        "errors": int(counts.sum() - counts.max(axis=0).sum()),
    }
