"""Score forecast and infer, and print Markdown tables. For speed.py, time simulate beside SciPy.

Usage: AUXO_DATA=folder python bench/dynamics.py
"""

import json
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from command import DATA, Auxo, row, simulate
from ode_peer import Integrator, beta_lactam


def timed(auxo: Auxo, *args: str | Path) -> float:
    start = time.perf_counter()
    auxo.run(*args)
    return time.perf_counter() - start


def time_simulation(auxo: Auxo, tried: int = 200) -> None:
    whole = timed(auxo, "simulate", "beta-lactam", "-j", "1")
    ours = json.loads((auxo.out / "run.json").read_text())["timings_s"]["simulate"]
    runs, ode = pd.read_csv(auxo.out / "layout.csv").to_dict("records"), Integrator(np.linspace(0, 24, 145), "LSODA", 1e-6)
    start = time.perf_counter()
    for run in runs[:tried]:
        beta_lactam(run, ode)
    seconds = (time.perf_counter() - start) * len(runs) / tried
    ode.options.update(rtol=1e-9, atol=[1e-40, 1e-12, 1e-12])  # a population can grow back from below the usual absolute tolerance
    theirs = np.array([beta_lactam(run, ode) for run in runs[:tried]])
    gap = np.abs(pd.read_csv(auxo.out / "curves.csv", nrows=theirs.size).value - theirs.ravel()).max()
    row(f"10,000 β-lactam triples on one core: SciPy's LSODA at a tolerance of 1e-6, scaled from {tried}", f"{seconds:.0f} s")
    row("The same: Auxo at 1e-9", f"{ours:.1f} s, {seconds / ours:.0f} times as fast; {whole:.1f} s with its files, {seconds / whole:.0f} times")
    row("Largest difference from LSODA at 1e-9", f"{gap:.0e}")


def score_forecasts(auxo: Auxo) -> None:
    print("\n| Curves | `--from`, `--dim` | R² | Nearest condition | In the band | Seconds |\n|---|---|---|---|---|---|")
    systems = [(f"glv --members {n}", "initial", n) for n in [2, 3, 5]] + [("limit-cycle", "initial", 2), ("chaos", "initial", 3), ("plasmid", "all", 2), ("pulse", "a0,t0", 10)]
    for flags, source, dim in systems:
        seconds = timed(auxo, "forecast", *simulate(auxo, flags), "--from", source, "--dim", str(dim))
        s = pd.read_csv(auxo.out / "scores.csv").iloc[-1]
        row(f"`{flags}`", f"{source}, {dim} | {s.r2:.5f} | {s.nearest_r2:.4f} | {s.coverage:.0%} | {seconds:.0f}")
    seconds = timed(auxo, "forecast", DATA / "mixtures/curves.csv.gz", "--layout", DATA / "mixtures/layout.csv", "--from", "plasmid,inhibitor,amoxicillin_level,inhibitor_level")
    for s in pd.read_csv(auxo.out / "scores.csv").head(2).itertuples():
        row(f"`mixtures`, {s.channel} (ceiling {s.ceiling_r2:.3f})", f"its four conditions | {s.r2:.3f} | {s.nearest_r2:.3f} | {s.coverage:.0%} | {seconds:.0f}")


def find_dimensions(auxo: Auxo, dims: str = "2,3,4,5,6,8,11,15") -> None:
    print(f"\n| Members | Parameters | E* | Unexplained at dimensions {dims.replace(',', ', ')} |\n|---|---|---|---|")
    for n in range(3, 7):
        auxo.run("forecast", *simulate(auxo, f"glv --members {n} --vary parameters"), "--from", "all", "--dim", dims)
        errors = 1 - pd.read_csv(auxo.out / "scores.csv").query("channel == 'all'").between
        enough = json.loads((auxo.out / "run.json").read_text())["forecast"].get("effective_dimension", "more")
        row(str(n), f"{n * n} | {enough} | {', '.join(f'{e:.1%}' for e in errors)}")


def score_inference(auxo: Auxo) -> None:
    seconds = timed(auxo, "infer", DATA / "beta-lactam/curves.csv.gz", "--model", "beta-lactam")
    fitted = pd.read_csv(auxo.out / "fitted.csv")
    free = fitted[fitted.channel == "none"]
    print(f"\n| Stage ({seconds:.0f} s in all) | R² | Mean relative error without drug |\n|---|---|---|")
    for name, column in [("The network", "network"), ("Refined", "predicted")]:
        r2 = 1 - ((fitted[column] - fitted.observed) ** 2).mean() / fitted.observed.var(ddof=0)
        row(name, f"{r2:.4f} | {(free[column] / free.observed - 1).abs().mean():.1%}")
    print("\nIsolates that determine each:", pd.read_csv(auxo.out / "best_fit.csv").query("status == 'determined'").parameter.value_counts().to_dict())


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        auxo = Auxo(Path(folder))
        for part in [score_inference, score_forecasts, find_dimensions]:
            part(auxo)


if __name__ == "__main__":
    main()
