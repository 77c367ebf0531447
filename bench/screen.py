"""Time one plate beside the released Auxo, and a whole screen, and check the landmarks. speed.py prints the rows."""

import io
import resource
import subprocess
import tarfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

from command import DATA, ROOT, Auxo, row

RELEASED = "40d7edc"
EXAMPLE: list[str | Path] = [ROOT / "examples/plate.csv", "--layout", ROOT / "examples/layout.csv"]
SUGARS: list[str | Path] = [DATA / "experiments/sugars/R1.csv", "--layout", DATA / "experiments/sugars/layout.csv"]


def build_released(folder: Path) -> Path:
    archive = subprocess.run(["git", "archive", RELEASED], cwd=ROOT, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    subprocess.run(["go", "build", "-o", "auxo", "./cmd/auxo"], cwd=folder, check=True)
    return folder / "auxo"


def seconds_of(program: Path, args: list[str | Path], out: Path) -> tuple[float, float]:
    """Return the time that one run takes by the clock, and on the processor."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run([program, *args, "-q", "-o", out], capture_output=True, check=True)
    clock, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return clock, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def time_one_plate(auxo: Auxo) -> None:
    programs = [build_released(auxo.folder / "released"), auxo.folder / "auxo"]
    commands: dict[str, list[str | Path]] = {
        "`classify`, the example plate": ["classify", *EXAMPLE, "--label", "medium"],
        "`classify`, a plate of `sugars`": ["classify", *SUGARS, "--label", "Substrate"],
        "`analyze`, the example plate": ["analyze", *EXAMPLE],
        "`analyze`, a Gen5 workbook of 96 wells and two channels": [
            "analyze",
            DATA / "instruments/gen5/synergy_h1_od_gfp.xlsx",
        ],
    }
    for number, (name, args) in enumerate(commands.items()):
        (old, old_cpu), (new, new_cpu) = (
            min(seconds_of(program, args, auxo.folder / f"plate{number}-{side}-{run}") for run in range(3))
            for side, program in enumerate(programs)
        )
        row(
            name,
            f"{new:.2f} s, {old / new:.1f} times as fast as commit {RELEASED} ({old_cpu / new_cpu:.1f} in CPU time)",
        )


def write_screen(path: Path, count: int, spread: float) -> None:
    """Write curves of five kinds, of unequal numbers. The spread is the SD of the logarithms of their parameters."""
    rng, hours = np.random.default_rng(1), np.arange(145)[:, None] / 6
    kinds = np.array([(1.1, 1.2, 0), (0.6, 0.7, 0), (0.35, 0.3, 0), (0.9, 0.9, 0.15), (0.5, 1.4, 0)])
    drawn = kinds[rng.choice(len(kinds), count, p=[0.4, 0.25, 0.2, 0.1, 0.05])]
    rate, capacity, decline = (drawn * np.exp(rng.normal(0, spread, drawn.shape))).T
    cells = (
        capacity / (1 + (capacity / 0.005 - 1) * np.exp(-rate * hours)) * np.exp(-decline * np.maximum(0, hours - 12))
    )
    readings = 0.09 + cells + rng.normal(0, 0.002, cells.shape)
    header = ",".join(["time_min", *(f"curve{i}" for i in range(count))])
    np.savetxt(path, np.hstack([60 * hours, readings]), fmt="%.3f", delimiter=",", header=header, comments="")


def time_screen(auxo: Auxo, count: int = 200_000) -> None:
    path = auxo.folder / "screen.csv"
    for groups, spread, commands in [
        ("five clear groups", 0.04, ["traits", "cluster"]),
        ("no clear groups", 0.3, ["cluster"]),
    ]:
        write_screen(path, count, spread)
        for command in commands:
            start = time.perf_counter()
            gigabytes = auxo.run(command, path)
            seconds, megabytes = time.perf_counter() - start, (auxo.out / "report.html").stat().st_size / 1e6
            result = f"{seconds:.0f} s, {gigabytes:.2f} GB; a report of {megabytes:.0f} MB"
            row(f"`{command}`, {count:,} curves of 145 points in {groups}", result)


def check_landmarks(auxo: Auxo, count: int = 10_000) -> None:
    path = auxo.folder / "screen.csv"
    write_screen(path, count, 0.04)

    def clusters(*flags: str) -> list[int]:
        auxo.run("cluster", path, *flags)
        return list(pd.read_csv(auxo.out / "clusters.csv").cluster)

    exact = clusters()
    scores = [adjusted_rand_score(exact, clusters("--landmarks", "2000", "--seed", str(seed))) for seed in (1, 2, 3)]
    name = f"ARI of 2,000 landmarks' clusters with the exact ones, for {count:,} curves in five clear groups"
    row(name, ", ".join(f"{score:.3f}" for score in scores) + " with seeds 1 to 3")
