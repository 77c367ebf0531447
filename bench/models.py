"""Score models from text, joint fits and forecasts of communities, and print Markdown tables.

Usage: AUXO_DATA=folder python bench/models.py
"""

import json
import shutil
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.integrate import solve_ivp

from command import DATA, ROOT, Auxo, row
from ode_peer import Integrator, beta_lactam

SHELF = ["logistic", "monod", "diauxie", "phage", "persisters", "consumer-resource", "cross-feeding", "beta-lactam"]


def heading(*names: str) -> None:
    print("\n| " + " | ".join(names) + " |\n" + "|---" * len(names) + "|")


def time_model_file(auxo: Auxo, tried: int = 200) -> None:
    """Time the β-lactam model, compiled in and as a file, on the same parameters."""

    def seconds_to_simulate(*args: str | Path) -> float:
        auxo.run("simulate", *args, "-j", "1")
        return float(json.loads((auxo.out / "run.json").read_text())["timings_s"]["simulate"])

    compiled = min(seconds_to_simulate("beta-lactam") for _ in range(3))
    expected = pd.read_csv(auxo.out / "curves.csv").value
    layout = Path(shutil.copy(auxo.out / "layout.csv", auxo.out.parent / "runs.csv"))
    text = ROOT / "sim/shelf/beta-lactam.toml"
    from_file = min(seconds_to_simulate(text, "--parameters", layout) for _ in range(3))
    gap = (pd.read_csv(auxo.out / "curves.csv").value - expected).abs().max()

    runs = pd.read_csv(layout).to_dict("records")
    integrator = Integrator(np.linspace(0, 24, 145), "LSODA", 1e-6)
    start = time.perf_counter()
    for run in runs[:tried]:
        beta_lactam(run, integrator)
    lsoda = (time.perf_counter() - start) * len(runs) / tried
    row(
        "The same: Auxo, with the model as a file",
        f"{from_file:.1f} s, {from_file / compiled:.1f} times as long as compiled in, "
        f"{lsoda / from_file:.0f} times as fast as LSODA; the curves differ by {gap:.0e}",
    )


def within_two_errors(auxo: Auxo, truth: pd.DataFrame) -> str:
    fitted = pd.read_csv(auxo.out / "parameters.csv", index_col="id")
    names = [name for name in truth if name + "_se" in fitted]
    errors = pd.concat([(fitted[name] - truth[name]) / fitted[name + "_se"] for name in names]).dropna()
    return f"{(errors.abs() <= 2).mean():.0%} of {len(errors)}"


def score_shelf(auxo: Auxo) -> None:
    heading("Model", "Readings × 0.7 + 0.08", "`--scale 1 --background none`")
    exact, scaled = auxo.out.parent / "exact.csv", auxo.out.parent / "scaled.csv"
    for name in SHELF:
        auxo.run("simulate", name, "--vary", "both", "--until", "24h", "--n", "100", "--noise", "0.01", "--seed", "11")
        truth = pd.read_csv(auxo.out / "layout.csv", index_col="id")
        curves = pd.read_csv(auxo.out / "curves.csv")
        curves.to_csv(exact, index=False)
        curves.assign(value=0.7 * curves.value + 0.08).to_csv(scaled, index=False)
        auxo.run("infer", scaled, "--model", name)
        on_other_scale = within_two_errors(auxo, truth)
        auxo.run("infer", exact, "--model", name, "--scale", "1", "--background", "none")
        row(f"`{name}`", f"{on_other_scale} | {within_two_errors(auxo, truth)}")


def score_communities(auxo: Auxo) -> None:
    methods = ["autoencoder", "joint", "linear", "kernel"]
    heading("Communities", "Seed", "The blend", *methods, "In the band", "Seconds")
    for name in ["gut25", "cdiff8"]:
        for seed in ["1", "2", "3"]:
            start = time.perf_counter()
            file = DATA / "communities" / f"{name}.csv"
            auxo.run("forecast", file, "--time-unit", "h", "--from", "initial", "--seed", seed)
            seconds = time.perf_counter() - start
            overall = pd.read_csv(auxo.out / "scores.csv").iloc[-1]
            alone = " | ".join(f"{overall[method + '_r']:.2f}" for method in methods)
            row(f"`{name}`", f"{seed} | {overall.r:.3f} | {alone} | {overall.coverage:.0%} | {seconds:.0f}")


def score_interactions(auxo: Auxo, species: int, communities: int, is_sparse: bool) -> None:
    """Fit communities of a known Lotka-Volterra model, read at 12 and 24 h with errors of 10%."""
    rng = np.random.default_rng(species)
    growth = rng.uniform(0.2, 0.8, species)
    shape = (species, species)
    relative = rng.normal(-0.2, 0.3, shape)
    if is_sparse:
        strong = rng.choice([-1, -1, 0.5], shape) * rng.uniform(0.5, 1, shape)
        relative = np.where(rng.random(shape) < 0.2, strong, rng.normal(0, 0.03, shape))
    effects = relative * growth[:, None]
    np.fill_diagonal(effects, -growth / rng.uniform(0.3, 1.2, species))

    times, rows = [0, 12, 24], []
    for community in range(communities):
        start = np.zeros(species)
        start[rng.choice(species, rng.integers(2, species // 2 + 2), replace=False)] = 0.005
        solution = solve_ivp(
            lambda _, x: x * (growth + effects @ x.clip(max=20)), (0, 24), start, t_eval=times, rtol=1e-8
        )
        densities = solution.y.T
        densities[1:] *= np.exp(0.1 * rng.normal(size=densities[1:].shape))
        if densities.max() < 10:  # two species that help each other may grow without limit
            rows += [[f"c{community}", hours, *own] for hours, own in zip(times, densities.clip(min=0), strict=True)]
    file = auxo.out.parent / "communities.csv"
    pd.DataFrame(rows, columns=["id", "time_h", *(f"sp{i}" for i in range(species))]).to_csv(file, index=False)

    auxo.run("infer", file, "--model", "glv")
    found = pd.read_csv(auxo.out / "interactions.csv").query("donor != recipient").dropna(subset="effect")
    truth = effects[found.recipient.str[2:].astype(int), found.donor.str[2:].astype(int)]
    is_strong = np.abs(truth) > np.quantile(np.abs(truth), 0.8)
    has_sign = np.sign(truth) == np.sign(found.effect)
    covers = (found.effect_low <= truth) & (truth <= found.effect_high)
    shares = [has_sign[is_strong].mean(), has_sign[found.sign.notna()].mean(), covers.mean(), covers[is_strong].mean()]
    kind = "a fifth strong" if is_sparse else "all normal"
    row(f"{species} in {communities}", f"{kind} | " + " | ".join(f"{share:.0%}" for share in shares))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        auxo = Auxo(Path(folder))
        heading("On one core", "Result")
        time_model_file(auxo)
        score_communities(auxo)
        heading("Species in communities", "Effects", "Strong signs", "Clear signs", "Covered", "Strong ones covered")
        for species, communities in [(8, 60), (25, 150)]:
            for is_sparse in [False, True]:
                score_interactions(auxo, species, communities, is_sparse)
        score_shelf(auxo)


if __name__ == "__main__":
    main()
