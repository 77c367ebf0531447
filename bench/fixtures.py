"""Write the peers' answers for small made-up curves, which the Go tests compare with.

Usage: python bench/fixtures.py
"""

import json
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import shap
import torch
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.integrate import solve_ivp
from scipy.optimize import curve_fit
from scipy.spatial.distance import squareform
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.linear_model import Lasso
from sklearn.metrics import balanced_accuracy_score, roc_auc_score
from sklearn.metrics.pairwise import laplacian_kernel
from sklearn.svm import SVC
from tslearn.metrics import dtw as tslearn_dtw

import peers
from ode_peer import MODELS, Integrator
from peers import Floats
from torch_peer import CausalAutoencoder, VariationalAutoencoder

ROOT = Path(__file__).resolve().parent.parent


def write_clusters(rng: np.random.Generator) -> None:
    alpha, classes = 0.7, np.arange(24) % 3
    curves = [np.round(1 / (1 + 60 * np.exp(-rng.normal(0.6 + 0.2 * c, 0.12) * np.arange(rng.integers(10, 16)))) + rng.normal(0, 0.01), 4) for c in classes]
    mixed = (1 - alpha) * peers.dtw(curves) + alpha * peers.dtw([np.diff(c) for c in curves])
    tree = linkage(mixed, "ward")
    answers = {
        "curves": [c.tolist() for c in curves],
        "classes": classes.tolist(),
        "alpha": alpha,
        "linkage": tree.tolist(),
        "scores": [peers.scores(squareform(mixed), classes, fcluster(tree, k, "maxclust")) for k in range(2, len(curves))],
        "banded": [tslearn_dtw(curves[0], c, global_constraint="sakoe_chiba", sakoe_chiba_radius=1) for c in curves],
    }
    (ROOT / "cluster/testdata/peers.json").write_text(json.dumps(answers) + "\n")


def integrate(t: Floats, n0: float, specific_rate: Callable[[float, Floats], Floats]) -> Floats:
    """Solve a model from its differential equation, so that no closed form is shared with Auxo."""
    return np.exp(solve_ivp(lambda now, log: specific_rate(now, np.exp(log)), (0, t[-1]), [np.log(n0)], t_eval=t, rtol=1e-12, atol=1e-12, method="DOP853").y[0])


def logistic(t: Floats, r: float, k: float, n0: float) -> Floats:
    return integrate(t, n0, lambda _, n: r * (1 - n / k))


def gompertz(t: Floats, r: float, k: float, n0: float, lag: float) -> Floats:
    return n0 * (k / n0) ** np.exp(-np.exp(1 + r * np.e * (lag - t) / np.log(k / n0)))


def baranyi(t: Floats, r: float, k: float, n0: float, lag: float) -> Floats:
    return integrate(t, n0, lambda now, n: r * (1 - n / k) / (1 + np.expm1(r * lag) * np.exp(-r * now)))


def richards(t: Floats, r: float, k: float, n0: float, shape: float) -> Floats:
    return integrate(t, n0, lambda _, n: r * (1 - (n / k) ** shape))


def write_fits(rng: np.random.Generator) -> None:
    t, answers = np.arange(41) / 2, {}
    for model, truth in [(logistic, [0.8, 1.1, 0.02]), (gompertz, [0.7, 0.9, 0.03, 2.5]), (baranyi, [0.9, 1.2, 0.03, 3.0]), (richards, [0.8, 1.0, 0.02, 1.6])]:
        values = np.round(model(t, *truth) + rng.normal(0, 0.003, len(t)), 4)
        fitted, covariance = curve_fit(model, t, values, truth, method="trf", jac="3-point", xtol=1e-14, ftol=1e-14, gtol=1e-14)
        rss = np.sum((model(t, *fitted) - values) ** 2)
        aic = len(t) * (np.log(2 * np.pi * rss / len(t)) + 1) + 2 * (len(truth) + 1)
        answers[model.__name__] = {"times": t.tolist(), "values": values.tolist(), "fitted": fitted.tolist(), "se": np.sqrt(np.diag(covariance)).tolist(), "aic": aic}
    (ROOT / "growth/testdata/scipy.json").write_text(json.dumps(answers) + "\n")


def wave(name: str, shape: torch.Size) -> torch.Tensor:
    """Return the weights that the Go test also computes, in Auxo's order, so that none are stored."""
    return (0.3 * torch.sin(sum(name.encode()) + 0.7 * torch.arange(shape.numel(), dtype=torch.float64) ** 1.3)).reshape(shape)


def write_networks(rng: np.random.Generator) -> None:
    shape, answers = {"points": 21, "inputs": 2, "dim": 3, "channels": 10, "depth": 3}, []
    for encoder, kind in enumerate([CausalAutoencoder, VariationalAutoencoder]):
        net, rows = kind(**shape).double(), np.round(rng.normal(size=(3, shape["points"] * shape["inputs"])), 3)
        net.project, net.expand = torch.nn.Linear(rows.shape[1], shape["dim"]).double(), torch.nn.Linear(shape["dim"], rows.shape[1]).double()
        with torch.no_grad():
            for name, weights in net.named_parameters():  # Auxo's axes are PyTorch's in reverse
                weights.copy_(wave(name, weights.shape[::-1]).permute(*reversed(range(weights.dim()))))
            x = torch.tensor(rows)
            code = net.project(x) + net.encode(x.unflatten(1, (-1, shape["inputs"])).mT)
            answers.append({"shape": {"encoder": encoder, **shape}, "rows": rows.ravel().tolist(), "output": (net.expand(code) + net.decode(code)).ravel().tolist()})
    (ROOT / "internal/ml/autoenc/testdata/pytorch.json").write_text(json.dumps(answers) + "\n")


def write_machines(rng: np.random.Generator) -> None:
    classes = np.arange(45) % 3
    x, queries = np.round(rng.normal(size=(45, 4)) + np.eye(4)[classes] * 1.5, 3), np.round(rng.normal(size=(6, 4)), 3)
    kernels = [{"kernel": "linear"}, {"kernel": "rbf", "gamma": 0.5}, {"kernel": lambda a, b: laplacian_kernel(a, b, 0.5)}]
    costs = [0.01, 1.0, 30.0]
    decisions = [[np.transpose([SVC(C=c, tol=1e-9, **kernel).fit(x, classes == k).decision_function(queries) for k in range(3)]).ravel().tolist() for c in costs] for kernel in kernels]
    answers = {"x": x.ravel().tolist(), "classes": classes.tolist(), "queries": queries.ravel().tolist(), "costs": costs, "decisions": decisions}
    (ROOT / "internal/ml/svm/testdata/sklearn.json").write_text(json.dumps(answers) + "\n")


def write_scores(rng: np.random.Generator) -> None:
    classes = np.repeat([0, 1, 2], [20, 12, 5])
    scores = np.round(rng.random((37, 3)) + 0.4 * np.eye(3)[classes], 1)  # with ties
    answers = {
        "classes": classes.tolist(),
        "scores": scores.ravel().tolist(),
        "predicted": scores.argmax(1).tolist(),
        "balanced": balanced_accuracy_score(classes, scores.argmax(1)),
        "auc": roc_auc_score(np.eye(3)[classes], scores),
    }
    (ROOT / "internal/ml/validate/testdata/sklearn.json").write_text(json.dumps(answers) + "\n")


def write_simulations() -> None:
    """Auxo only draws the parameters, and SciPy integrates them."""
    answers = {}
    for name, model in MODELS.items():
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["go", "run", "./cmd/auxo", "simulate", name, "--n", "5", "--points", "7", "-q", "-o", folder], cwd=ROOT, check=True)
            layout, times = pd.read_csv(Path(folder) / "layout.csv", index_col="id"), pd.read_csv(Path(folder) / "curves.csv").time_h.unique()
        ode = Integrator(np.linspace(0, times[-1], 7), "DOP853", 1e-12)
        answers[name] = {"given": layout.to_dict("list"), "readings": [np.round(model(run, ode), 10).tolist() for run in layout.to_dict("records")]}
    (ROOT / "sim/testdata/scipy.json").write_text(json.dumps(answers) + "\n")


def write_genomes(rng: np.random.Generator) -> None:
    """The trees must not depend on scikit-learn's seed, or some split has a tie."""
    strains, training, alphas = 240, 200, [0.1, 0.03, 0.01, 0.001]
    while True:
        x = (rng.random((strains, 14)) < [0.05, 0.95, *rng.uniform(0.3, 0.7, 12)]).astype(float)
        y = np.round(x @ rng.normal(0, 0.6, 14) + 2 * x[:, 2] * x[:, 3] + rng.normal(0, 0.3, strains), 4)
        models = [GradientBoostingRegressor(n_estimators=25, random_state=seed).fit(x[:training], y[:training]) for seed in range(8)]
        if np.ptp([m.feature_importances_ for m in models], axis=0).max() < 1e-12:
            break
    given = {"strains": strains, "carriers": [np.flatnonzero(gene).tolist() for gene in x.T], "y": y.tolist()}
    trees = {
        "training": training,
        "predicted": np.round(models[0].predict(x), 8).tolist(),
        "importance": models[0].feature_importances_.tolist(),
        "shap": np.round(shap.TreeExplainer(models[0]).shap_values(x[::8]), 8).tolist(),
    }
    lassos = [Lasso(alpha, tol=1e-12, max_iter=100_000).fit(x, y) for alpha in alphas]
    lines = {"alphas": alphas, "intercepts": [m.intercept_ for m in lassos], "coefficients": [m.coef_.tolist() for m in lassos]}
    (ROOT / "internal/ml/boost/testdata/peers.json").write_text(json.dumps(given | trees) + "\n")
    (ROOT / "internal/ml/lasso/testdata/sklearn.json").write_text(json.dumps(given | lines) + "\n")


if __name__ == "__main__":
    write_clusters(np.random.default_rng(1))
    write_fits(np.random.default_rng(2))
    write_networks(np.random.default_rng(3))
    write_machines(np.random.default_rng(4))
    write_scores(np.random.default_rng(5))
    write_simulations()
    write_genomes(np.random.default_rng(6))
