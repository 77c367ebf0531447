"""Score classifiers on other plates and readers, beside scikit-learn's extra trees, and print Markdown tables.

Usage: AUXO_DATA=folder python bench/travel.py
"""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.ensemble import ExtraTreesClassifier

from command import DATA, Auxo, row

SUGARS = DATA / "experiments/sugars"
PLATES = ["R1", "R2", "R3"]
SEEDS = [1, 2, 3]
HOURS = np.arange(145) / 6


def peer_accuracy(layout: pd.DataFrame, curves: NDArray[np.float64], plate: str) -> float:
    held = (layout.plate == plate).to_numpy()
    labels = layout.Substrate.to_numpy()
    forests = [ExtraTreesClassifier(500, random_state=seed).fit(curves[~held], labels[~held]) for seed in SEEDS]
    return float(np.mean([forest.score(curves[held], labels[held]) for forest in forests]))


def predict(auxo: Auxo, model: Path, plate: Path, layout: Path, label: str) -> pd.DataFrame:
    """Return a plate's predictions, with whether each is right, and whether its set holds the truth."""
    auxo.run("predict", model, plate, "--layout", layout, "--figures", "svg")
    table = pd.read_csv(auxo.out / "predictions.csv", keep_default_na=False)
    sets = [names.split(";") for names in table.prediction_set]
    table["right"] = table.predicted == table[label]
    table["withheld"] = table.predicted == ""
    holds = pd.Series([truth in names for truth, names in zip(table[label], sets, strict=True)])
    table["safe"] = table.withheld | holds
    table["classes"] = pd.Series([len(names) for names in sets]).mask(table.withheld)
    return table


def train(auxo: Auxo, *args: str | Path) -> Path:
    auxo.run("classify", *args, "--figures", "svg")
    model = auxo.folder / "trained.auxo"
    model.write_bytes((auxo.out / "model.auxo").read_bytes())
    return model


def score_sugars(auxo: Auxo) -> None:
    layout_file = SUGARS / "layout.csv"
    layout = pd.read_csv(layout_file, keep_default_na=False).query("blank == ''")
    readings = {plate: pd.read_csv(SUGARS / f"{plate}.csv") for plate in PLATES}
    curves = np.array([readings[plate][well] for plate, well in zip(layout.plate, layout.Well, strict=True)])

    print("| Accuracy on the third plate | R1 | R2 | R3 | Mean |\n|---|---|---|---|---|")
    tables: dict[str, list[pd.DataFrame]] = {plate: [] for plate in PLATES}
    for plate in PLATES:
        others = [SUGARS / f"{other}.csv" for other in PLATES if other != plate]
        for seed in SEEDS:
            model = train(auxo, *others, "--layout", layout_file, "--label", "Substrate", "--seed", str(seed))
            tables[plate].append(predict(auxo, model, SUGARS / f"{plate}.csv", layout_file, "Substrate"))
    accuracies = {"Auxo": [pd.concat(tables[plate]).right.mean() for plate in PLATES]}
    inputs = {"readings": curves, "rises": curves - curves[:, :1], "differences": np.diff(curves)}
    for name, x in inputs.items():
        accuracies[f"scikit-learn's extra trees on the {name}"] = [peer_accuracy(layout, x, plate) for plate in PLATES]
    for name, values in accuracies.items():
        row(name, " | ".join(f"{value:.3f}" for value in [*values, np.mean(values)]))
    pooled = pd.concat([table for of_plate in tables.values() for table in of_plate])
    print(
        f"\nSafe {pooled.safe.mean():.3f}, withheld {pooled.withheld.mean():.3f}, classes {pooled.classes.mean():.2f}"
    )


@dataclass(frozen=True)
class Reader:
    """How a simulated plate is inoculated and read."""

    scale: float = 1
    background: float = 0.09
    inoculum: float = 0.005
    delay_h: float = 0
    speed: float = 1
    noise: float = 0.002


# Each class has a rate per hour, a capacity and a lag in hours.
STUDIES: dict[str, list[tuple[float, float, float]]] = {
    "rate and yield": [(1.0, 1.1, 1), (0.7, 0.8, 1.5), (0.45, 0.55, 2)],
    "rate": [(1.0, 1, 1), (0.8, 1, 1), (0.62, 1, 1)],
    "yield": [(0.8, 1.2, 1), (0.8, 0.85, 1), (0.8, 0.6, 1)],
    "lag": [(0.8, 1, 1), (0.8, 1, 2.5), (0.8, 1, 4)],
}
READERS = {
    "the same": Reader(),
    "× 0.7": Reader(scale=0.7, background=0.05),
    "× 1.4, noisier": Reader(scale=1.4, background=0.15, noise=0.004),
    "a third of the inoculum": Reader(inoculum=0.005 / 3),
    "× 0.8, twice the inoculum, 1.5 h later": Reader(scale=0.8, inoculum=0.01, delay_h=1.5),
    "× 1.2, and 0.8 times as fast": Reader(scale=1.2, speed=0.8),
}


def simulate_plate(
    rng: np.random.Generator, classes: list[tuple[float, float, float]], reader: Reader, folder: Path
) -> tuple[Path, Path]:
    """Write a plate of 24 new isolates in four wells each, and return its readings and its layout."""
    curves, layout = {}, []
    for well in range(96):
        isolate = well // 4
        kind = isolate % len(classes)
        if well % 4 == 0:
            typical = np.array(classes[kind]) * np.exp(rng.normal(0, [0.05, 0.06, 0.1]))
        rate, capacity, lag = typical * np.exp(rng.normal(0, 0.015, 3))
        growing = np.maximum(0, reader.speed * (HOURS - reader.delay_h) - lag)
        cells = capacity / (1 + (capacity / reader.inoculum - 1) * np.exp(-rate * growing))
        name = f"{'ABCDEFGH'[well // 12]}{well % 12 + 1}"
        curves[name] = reader.background + reader.scale * cells + rng.normal(0, reader.noise, len(HOURS))
        layout.append({"well": name, "isolate": f"i{isolate}", "kind": f"kind {kind}"})
    pd.DataFrame(curves, index=pd.Index(np.arange(145) * 10, name="time_min")).round(3).to_csv(folder / "plate.csv")
    pd.DataFrame(layout).to_csv(folder / "layout.csv", index=False)
    return folder / "plate.csv", folder / "layout.csv"


def score_readers(auxo: Auxo) -> None:
    print("\n| The classes differ in | New reader | Right | Withheld | In the set, or withheld | Classes in a set |")
    print("|---|---|---|---|---|---|")
    for study, classes in STUDIES.items():
        tables: dict[str, list[pd.DataFrame]] = {name: [] for name in READERS}
        for seed in SEEDS:
            rng = np.random.default_rng(seed)
            plate, layout = simulate_plate(rng, classes, Reader(), auxo.folder)
            model = train(auxo, plate, "--layout", layout, "--label", "kind")
            for name, reader in READERS.items():
                tables[name].append(predict(auxo, model, *simulate_plate(rng, classes, reader, auxo.folder), "kind"))
        for name, plates in tables.items():
            pooled = pd.concat(plates)
            safe = f"{pooled.safe.mean():.0%} (worst plate {min(plate.safe.mean() for plate in plates):.0%})"
            answers = f"{pooled.right.mean():.0%} | {pooled.withheld.mean():.0%}"
            row(study, f"{name} | {answers} | {safe} | {pooled.classes.mean():.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        command = Auxo(Path(scratch))
        score_sugars(command)
        score_readers(command)
