"""Score embed and classify on the public data, and print Markdown tables. For speed.py, time training beside PyTorch.

Usage: AUXO_DATA=folder python bench/learners.py
"""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

import pandas as pd
import torch

from command import DATA, Auxo, best_time, row
from run import logistic_curves
from torch_peer import CausalAutoencoder


def timed(auxo: Auxo, command: str, name: str, flags: str) -> tuple[pd.DataFrame, float]:
    start = time.perf_counter()
    auxo.run(command, DATA / name / "curves.csv.gz", "--layout", DATA / name / "layout.csv", *flags.split())
    return pd.read_csv(auxo.out / "scores.csv"), time.perf_counter() - start


def time_epoch(auxo: Auxo) -> None:
    torch.set_num_threads(os.cpu_count() or 1)
    net, curves = CausalAutoencoder(points=98, inputs=1, dim=10, channels=32, depth=5), torch.randn(976, 1, 98)
    adam = torch.optim.Adam(net.parameters(), 1e-3, fused=True)

    def epoch() -> None:
        for batch in torch.randperm(len(curves)).split(32):
            adam.zero_grad()
            torch.nn.functional.mse_loss(net(curves[batch]), curves[batch].flatten(1)).backward()
            adam.step()

    ours = json.loads(subprocess.run([auxo.folder / "train"], capture_output=True, check=True).stdout)
    theirs = best_time(epoch, repeats=10)
    speed = ours["operations"] / ours["seconds"]
    row("An epoch: PyTorch", f"{theirs:.3f} s")
    row("An epoch: Auxo", f"{ours['seconds']:.3f} s, {theirs / ours['seconds']:.1f} times as fast, {speed / 1e9:.0f} GFLOP/s, {speed / ours['peak']:.0%} of the peak")


def time_large(auxo: Auxo, count: int = 100_000) -> None:
    wide, path = logistic_curves(count), auxo.folder / "large.csv"
    for name, table in [("wide", wide), ("tidy", wide.melt(var_name="id", ignore_index=False))]:
        table.to_csv(path, float_format="%.4f")
        start = time.perf_counter()
        gigabytes = auxo.run("embed", path)
        row(f"`embed`, {count:,} curves of 145 points in a {name} table", f"{time.perf_counter() - start:.0f} s, {gigabytes:.2f} GB")


def score_embeddings(auxo: Auxo) -> None:
    print("\n| Set and flags | Dimension 2 | 5 | 10 | Seconds for each |\n|---|---|---|---|---|")
    for name, flags in [("resistance", "--transform raw"), ("identity", ""), ("mixtures", "--encoder vae")]:
        scores, seconds = timed(auxo, "embed", name, flags + " --dim 2,5,10")
        pairs = [" against ".join(f"{r2:.3f}" for r2 in both.r2) for _, both in scores.groupby("dim")]
        row(f"{name} `{flags}`".replace(" ``", ""), " | ".join([*pairs, f"{seconds / 3:.0f}"]))


def score_classifiers(auxo: Auxo) -> None:
    print("\n| Set and flags | Accuracy | Baseline | AUC | Accuracy of 10 dimensions | Seconds |\n|---|---|---|---|---|---|")
    runs = [("identity", "--label isolate"), ("identity", "--label isolate --dim 10"), ("resistance", "--label isolate")]
    runs += [("resistance", f"--label {drug}{split}") for drug in ["SAM", "GM"] for split in ["", " --validate random"]]
    for name, flags in [*runs, ("mixtures", "--label plasmid --encoder vae")]:
        scores, seconds = timed(auxo, "classify", name, flags + (" --transform raw" if name == "resistance" else ""))
        chosen, ten = scores.iloc[0], scores[scores.dim == 10].iloc[0]
        accuracy, auc = (f"{chosen[s]:.3f} ({chosen[s + '_low']:.2f} to {chosen[s + '_high']:.2f})" for s in ["accuracy", "auc"])
        row(f"{name} `{flags}`", f"{accuracy} | {scores.accuracy.iloc[-1]:.3f} | {auc} | {ten.accuracy:.3f} | {seconds:.0f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        auxo = Auxo(Path(folder))
        for part in [score_embeddings, score_classifiers]:
            part(auxo)


if __name__ == "__main__":
    main()
