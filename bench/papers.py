"""Rerun the three papers' main results on the public data, and print the table of docs/papers.md.

Usage: AUXO_DATA=folder python bench/papers.py
"""

import json
import tempfile
from pathlib import Path

import pandas as pd

from command import DATA, Auxo, row, simulate


def result(what: str, paper: str, as_paper: str, held_out: str) -> None:
    row(what, f"{paper} | {as_paper} | {held_out}")


def table(auxo: Auxo, name: str, *args: str | Path) -> pd.DataFrame:
    auxo.run(*args, "--figures", "svg")
    return pd.read_csv(auxo.out / name)


def curves(name: str) -> list[str | Path]:
    return [DATA / name / "curves.csv.gz", "--layout", DATA / name / "layout.csv"]


def clustering(auxo: Auxo) -> None:
    def misplaced(*flags: str) -> int:
        found = table(auxo, "clusters.csv", "cluster", *curves("media"), *flags)
        return len(found) - int(pd.crosstab(found.cluster, found.medium).max(axis=1).sum())

    result("Curves of 1,015 clustered with another medium", "11", f"{misplaced('--label', 'medium')}, tuned on the media", f"{misplaced()}, without seeing them. The defaults were chosen with these curves in view, so this is not truly held out.")


def classification(auxo: Auxo) -> None:
    def scores(flags: str) -> pd.DataFrame:
        return table(auxo, "scores.csv", "classify", *curves("resistance"), "--transform", "raw", "--dim", "10", *flags.split()).set_index("representation")

    for label, paper in [("isolate", "0.89"), ("SAM", "0.88 †"), ("GM", "0.94 †")]:
        random, held = scores(f"--label {label} --validate random"), scores(f"--label {label}")
        new = "replicates" if label == "isolate" else f"isolates (AUC {held.auc.chosen:.2f}; majority {held.accuracy.majority:.2f})"
        result(f"Accuracy for {label}, from 10 dimensions", paper, f"{random.accuracy.chosen:.2f}", f"{held.accuracy.chosen:.2f} for new {new}")


def dynamics(auxo: Auxo) -> None:
    for system, source, dim in [("glv --members 2", "initial", 2), ("limit-cycle", "initial", 2), ("chaos", "initial", 3)]:
        r2 = table(auxo, "scores.csv", "forecast", *simulate(auxo, system), "--from", source, "--dim", str(dim)).r2.iloc[-1]
        result(f"R² of forecasts of `{system}`", "0.99 or more", f"{r2:.4f}", "The same: the paper holds runs out")
    fitted = table(auxo, "fitted.csv", "infer", DATA / "beta-lactam/curves.csv.gz", "--model", "beta-lactam").query("channel == 'none'")
    network, refined = (f"{(fitted[column] / fitted.observed - 1).abs().mean():.1%}" for column in ["network", "predicted"])
    result("Error of the β-lactam model on 311 drug-free curves", "14.5% †", f"{network} by the network, {refined} refined", "None: it is a fit")


def genomes(auxo: Auxo) -> None:
    study = ["genome", "--features", DATA / "ecoli/genes.csv.gz", "--traits", DATA / "ecoli/traits.csv", "--lineages", DATA / "ecoli/lineages.csv"]
    paper, ours = table(auxo, "scores.csv", *study, "--protocol", "paper"), table(auxo, "scores.csv", *study)
    for trait, figure in [("doubling", "0.352"), ("yield", "0.535")]:
        means = [s[s.trait.str.startswith(trait) & (s.features == "all") & (s.validation == v)].rho.mean() for s, v in [(paper, "random"), (ours, "random"), (ours, "lineage")]]
        result(f"Mean uncorrected ρ of {trait}, from genes", figure, f"{means[0]:.3f}", f"{means[1]:.3f} for new strains, {means[2]:.3f} for new lineages")
    found = pd.read_csv(auxo.out / "features.csv")
    for trait, gene in [("TET_1.25", "tetA"), ("CAM_2", "cat"), ("KAN_16", "aacA-aphD"), ("TRIM_0.5", "dhfrI"), ("CTX_2", "tnpA_2")]:
        own = found[(found.trait == f"yield_{trait}") & found.feature.str.split(";").map(lambda names, gene=gene: gene in names)].iloc[0]
        result(f"`{gene}` for yield in {trait}", "A leading gene", f"Finding {own['rank']}", f"Among the first 20 in {own.stability:.0%} of folds")
    seconds = json.loads((auxo.out / "run.json").read_text())["timings_s"]
    print(f"\nThe default run of genome took {sum(seconds.values()):.0f} s, of which explaining took {seconds['explain']:.0f} s.")


if __name__ == "__main__":
    print("| Result | The paper | Auxo, by the paper's protocol | Auxo, held out |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        built = Auxo(Path(scratch))
        for part in (clustering, classification, dynamics, genomes):
            part(built)
    print("Not rerun, for want of public data: SNP features, clinical labels for the genomes, and resistance to CIP and SXT from curves.")
