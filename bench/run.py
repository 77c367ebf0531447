"""Time DTW and the clustering commands beside their peers, and check that they agree."""

import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from tslearn.metrics import cdist_dtw
from tslearn.utils import to_time_series_dataset

import peers
from command import DATA, Auxo, best_time, row
from peers import Floats

MEDIA = [DATA / "media/curves.csv.gz", "--layout", DATA / "media/layout.csv"]
ALPHA, FLOOR = 0.85, 0.02


def media_curves() -> list[Floats]:
    """Return the curves as `auxo cluster` compares them: hourly, floored and logged."""
    wide = pd.read_csv(DATA / "media/curves.csv.gz", index_col=0)
    hourly = wide[wide.index % 1 == 0]
    return [np.log(hourly[name].dropna().clip(lower=FLOOR).to_numpy()) for name in hourly]


def time_kernels(auxo: Auxo, curves: list[Floats]) -> None:
    lengths = np.array([len(c) for c in curves])
    cells = (lengths.sum() ** 2 - (lengths**2).sum()) / 2
    padded = to_time_series_dataset(curves)
    cdist_dtw(padded[:2])  # compiles
    seconds = {f"Auxo, {isa}": s for isa, s in auxo.kernels(curves).items()}
    seconds["numba loop"] = best_time(lambda: peers.dtw(curves))
    seconds["tslearn (squared cost, its default threads)"] = best_time(lambda: cdist_dtw(padded), repeats=1)
    for name, s in sorted(seconds.items(), key=lambda item: item[1]):
        row(f"DTW of all pairs: {name}", f"{s:.3f} s, {cells / s / 1e9:.2f} × 10⁹ cells/s, {s / min(seconds.values()):.1f} times the fastest")


def mixed(curves: list[Floats]) -> Floats:
    return (1 - ALPHA) * peers.dtw(curves) + ALPHA * peers.dtw([np.diff(c) for c in curves])


def time_commands(auxo: Auxo, curves: list[Floats]) -> None:
    row("Both distances and one tree: numba and SciPy", f"{best_time(lambda: linkage(mixed(curves), 'ward')):.2f} s")
    commands: dict[str, list[str | Path]] = {
        "`cluster --alpha --k`, report included": ["cluster", *MEDIA, "--alpha", str(ALPHA), "--k", "3"],
        "`cluster --label medium`, the full sweep": ["cluster", *MEDIA, "--label", "medium"],
    }
    for name, args in commands.items():
        row(name, f"{best_time(lambda args=args: auxo.run(*args)):.2f} s")


def check_agreement(auxo: Auxo, curves: list[Floats]) -> None:
    auxo.run("cluster", *MEDIA, "--label", "medium", "--alpha", str(ALPHA), "--floor", str(FLOOR), "--distances")
    ours, theirs = pd.read_csv(auxo.out / "distances.csv", index_col=0), mixed(curves)
    row("Largest relative difference from float64 distances", f"{np.max(np.abs(squareform(ours.to_numpy()) / theirs - 1)):.1e}")
    classes = pd.factorize(pd.read_csv(DATA / "media/layout.csv", index_col="id").medium[ours.index])[0]
    tree, worst = linkage(theirs, "ward"), 0.0
    for _, cut in pd.read_csv(auxo.out / "sweep.csv").iterrows():
        expected = peers.scores(squareform(theirs), classes, fcluster(tree, cut.k, "maxclust"))
        worst = max(worst, *(abs(cut[name] - value) for name, value in expected.items()))
    row("Largest difference from SciPy and scikit-learn in any score, N = 2 to 28", f"{worst:.1e}")


def logistic_curves(count: int) -> pd.DataFrame:
    """Return a wide table of noisy curves, read every 10 minutes for a day."""
    rng, hours = np.random.default_rng(1), np.arange(145)[:, None] / 6
    rate, capacity = rng.uniform(0.4, 1.4, count), rng.uniform(0.4, 1.4, count)
    readings = 0.09 + capacity / (1 + (capacity / 0.005 - 1) * np.exp(-rate * hours)) + rng.normal(0, 0.002, (145, count))
    return pd.DataFrame(readings, index=pd.Index(np.arange(145) * 10, name="time_min")).add_prefix("curve")


def time_large(auxo: Auxo, count: int = 10_000) -> None:
    path = auxo.folder / "large.csv"
    logistic_curves(count).to_csv(path, float_format="%.3f")
    start = time.perf_counter()
    gigabytes = auxo.run("cluster", path, "--alpha", str(ALPHA), "--k", "3")
    row(f"`cluster --alpha --k`, {count:,} curves of 145 points", f"{time.perf_counter() - start:.0f} s, {gigabytes:.2f} GB")
