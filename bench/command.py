"""What the benchmarks share: the built command, the data's folder, timing and table rows."""

import json
import os
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ["AUXO_DATA"])


def best_time(work: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def row(what: str, result: str) -> None:
    print(f"| {what} | {result} |", flush=True)


class Auxo:
    """The built command, writing to one scratch folder."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.out = folder, folder / "out"
        subprocess.run(["go", "build", "-o", folder, "./cmd/auxo", "./bench/boost", "./bench/kernel", "./bench/train"], cwd=ROOT, check=True)

    def run(self, *args: str | Path) -> float:
        """Run a command, and return its peak memory in GB (on Linux)."""
        # GNU time measures it, since a child of this process would start with this process's own peak.
        command = ["/usr/bin/time", "-f", "%M", self.folder / "auxo", *args, "-q", "-o", self.out]
        return int(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()[-1]) * 1024 / 1e9

    def kernels(self, curves: Sequence[NDArray[np.float64]]) -> dict[str, float]:
        given = json.dumps([c.tolist() for c in curves])
        return json.loads(subprocess.run([self.folder / "kernel"], input=given, capture_output=True, text=True, check=True).stdout)


def simulate(auxo: Auxo, flags: str) -> list[str | Path]:
    """Return the arguments that name a new simulation's files."""
    auxo.run("simulate", *flags.split())
    curves, layout = ((auxo.out / name).replace(auxo.folder / name) for name in ["curves.csv", "layout.csv"])
    return [curves, "--layout", layout]
