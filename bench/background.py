"""Measure how far rates move when Auxo must estimate the background from the curves' shapes alone.

Usage: AUXO_DATA=folder python bench/background.py
"""

import io
import subprocess
import tempfile
from pathlib import Path

import pandas as pd

from command import DATA, Auxo

GEN5 = DATA / "instruments/gen5"
MEDIUM = 0.09  # added to data that was published blanked

# Each set's name, the arguments that read it, and whether it is blanked.
SETS: list[tuple[str, list[str | Path], bool]] = [
    ("media", [DATA / "media/curves.csv.gz"], True),
    ("identity", [DATA / "identity/curves.csv.gz"], True),
    ("beta-lactam", [DATA / "beta-lactam/curves.csv.gz"], True),
    ("Synergy Mx", [GEN5 / "synergy_mx_semicolon.csv", "--channel", "600", "--layout", DATA / "instruments/layouts/synergy_mx_semicolon_layout.tsv"], False),
    ("Synergy H1", [GEN5 / "synergy_h1_od_gfp.xlsx", "--channel", "630", "--layout", GEN5 / "synergy_h1_od_gfp.xlsx"], False),
    *[(f"{name} checkerboard", [DATA / f"checkerboard/{name}.csv", "--layout", DATA / f"checkerboard/{name}_layout.csv"], False) for name in ("sensitive", "resistant")],
]


def traits(auxo: Auxo, *args: str | Path) -> pd.DataFrame:
    auxo.run("traits", *args)
    return pd.read_csv(auxo.out / "traits.csv", index_col=["id", "channel"])


def compare(auxo: Auxo, name: str, args: list[str | Path], blanked: bool) -> None:
    known = traits(auxo, *args, *(["--background", "none"] if blanked else []))
    known = known[known["yield"] > 0.1]  # leaves no blank or flat well
    tidy = pd.read_csv(io.BytesIO(subprocess.run([auxo.folder / "auxo", "convert", *args], capture_output=True, check=True).stdout), low_memory=False)
    grown = tidy.set_index(["id", "channel"]).loc[known.index, ["time_h", "value"]]
    grown.assign(value=grown.value + MEDIUM * blanked).to_csv(auxo.folder / "grown.csv")
    change = traits(auxo, auxo.folder / "grown.csv").growth_rate_per_h / known.growth_rate_per_h - 1
    inoculum = (known.max_od - known["yield"]).groupby("channel").median()
    for channel, median in change.groupby("channel").median().items():
        print(f"| {name}{f', {channel}' if len(inoculum) > 1 else ''} | {max(0, inoculum[channel]):.3f} | {median:+.0%} |")


if __name__ == "__main__":
    print("| Set | Inoculum (OD) | Median change in rate |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        built = Auxo(Path(folder))
        for each in SETS:
            compare(built, *each)
