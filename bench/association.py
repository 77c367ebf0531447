"""Check the mixed model of `auxo genome` against one in NumPy, count its false positives, and time the two.

Usage: AUXO_DATA=folder python bench/association.py
"""

import json
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import optimize, stats

from command import DATA, Auxo, row

Floats = NDArray[np.float64]
Calls = NDArray[np.uint8]

ONLY_THE_SCAN = ["--model", "boost", "--trees", "1", "--validate", "none", "--figures", "svg"]
# Auxo takes its kinship from this many features, evenly spaced.
MOST_MARKERS = 65_536
FEATURES_AT_ONCE = 4096


def kinship_of(calls: Calls) -> Floats:
    """Return the covariance of the strains' centred calls, which have a row for each feature."""
    count = min(len(calls), MOST_MARKERS)
    markers = calls[np.arange(count) * len(calls) // count].astype(np.float32)
    markers -= markers.mean(axis=1, keepdims=True)
    kinship = (markers.T @ markers).astype(np.float64)
    return np.asarray(kinship / np.diag(kinship).mean())


def scan(calls: Calls, trait: Floats, precision: type[np.floating]) -> Floats:
    """Return each feature's P value, by FaST-LMM's method: one eigendecomposition, and then one product of matrices."""
    values, vectors = np.linalg.eigh(kinship_of(calls))
    rotated, intercept = vectors.T @ trait, vectors.sum(axis=0)

    def whiten(log_odds: float) -> tuple[Floats, Floats, Floats, float]:
        heritability = 1 / (1 + np.exp(-log_odds))
        scale = (heritability * values + 1 - heritability) ** -0.5
        length = np.linalg.norm(intercept * scale)
        unit = intercept * scale / length
        residuals = rotated * scale - unit * (unit @ (rotated * scale))
        deviance = 2 * np.log(length) - 2 * np.log(scale).sum() + (len(trait) - 1) * np.log(residuals @ residuals)
        return scale, unit, residuals, deviance

    best = optimize.minimize_scalar(lambda log_odds: whiten(log_odds)[3], bounds=(-9, 9), method="bounded")
    scale, unit, residuals, _ = whiten(best.x)
    whitening = vectors * scale
    whitening = (whitening - np.outer(whitening @ unit, unit)).astype(precision)

    scores, information = np.empty(len(calls)), np.empty(len(calls))
    for start in range(0, len(calls), FEATURES_AT_ONCE):
        some = slice(start, start + FEATURES_AT_ONCE)
        whitened = calls[some].astype(precision) @ whitening
        scores[some] = whitened @ residuals.astype(precision)
        information[some] = np.einsum("ij,ij->i", whitened, whitened)
    freedom = len(trait) - 2
    explained = scores**2 / information
    return np.asarray(stats.f.sf(explained / (residuals @ residuals - explained) * freedom, 1, freedom))


def associations(auxo: Auxo, genes: Path, traits: pd.DataFrame) -> pd.DataFrame:
    traits.to_csv(auxo.folder / "traits.csv", index_label="strain")
    auxo.run("genome", "--features", genes, "--traits", auxo.folder / "traits.csv", *ONLY_THE_SCAN)
    return pd.read_csv(auxo.out / "associations.csv", keep_default_na=False, na_values=[""])


def check_agreement(auxo: Auxo) -> None:
    genes = pd.read_csv(DATA / "ecoli/genes.csv.gz", index_col=0)
    traits = pd.read_csv(DATA / "ecoli/traits.csv", index_col=0)[["yield_TET_1.25", "doubling_none"]]
    ours = associations(auxo, DATA / "ecoli/genes.csv.gz", traits).dropna()
    for name in traits:
        trait = traits[name].dropna()
        calls = genes.loc[trait.index].T
        calls = calls[calls.std(axis=1) > 0]
        theirs = pd.Series(scan(calls.to_numpy(np.uint8), trait.to_numpy(), np.float64), calls.index)
        gaps = np.log10(ours[ours.trait == name].set_index("feature").normal_p / theirs).abs()
        row(f"{name}: the largest difference from NumPy in log10 P, of {gaps.count():,} genes", f"{gaps.max():.4f}")


def count_false_positives(auxo: Auxo) -> None:
    """Give traits to clonal populations by half of their genes, or by none, and test the other half."""
    populations, traits_each = 10, 10
    shares: dict[str, list[float]] = {}
    for seed in range(1, populations + 1):
        auxo.run("simulate", "pangenome", "--n", "400", "--gain", "5e-9", "--advantage", "0", "--seed", str(seed))
        genes = pd.read_csv(auxo.out / "genes.csv", index_col=0)
        genes[1::2].to_csv(auxo.folder / "tested.csv")
        rng = np.random.default_rng(seed)
        traits = pd.DataFrame(index=genes.columns)
        for k in range(traits_each):
            inherited = genes[::2].T @ rng.normal(size=len(genes[::2]))
            traits[f"noise {k}"] = rng.normal(size=len(traits))
            traits[f"inherited {k}"] = inherited / inherited.std() + rng.normal(size=len(traits))
            traits[f"classes {k}"] = (traits[f"inherited {k}"] > traits[f"inherited {k}"].quantile(0.7)).astype(int)
        for name, tests in associations(auxo, auxo.folder / "tested.csv", traits).dropna().groupby("trait"):
            kind = str(name).split()[0]
            shares.setdefault(f"{kind}: P values under 0.05", []).append((tests.p < 0.05).mean())
            shares.setdefault(f"{kind}: traits with a significant gene", []).append(tests.significant.any())
    for what, values in shares.items():
        row(f"No cause, {what}", f"{100 * np.mean(values):.1f}%")


def write_vcf(path: Path, calls: Calls) -> list[str]:
    strains = [f"s{i}" for i in range(calls.shape[1])]
    line = np.full(2 * len(strains), ord("\t"), np.uint8)
    with path.open("wb") as vcf:
        vcf.write("\t".join(["#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT", *strains]).encode() + b"\n")
        for site, of_site in enumerate(calls):
            line[1::2] = ord("0") + of_site
            vcf.write(b"c\t%d\t.\tA\tG\t.\tPASS\t.\tGT%s\n" % (site + 1, line.tobytes()))
    return strains


def time_scan(auxo: Auxo, strains: int = 1400, sites: int = 900_000) -> None:
    """The alleles have no structure and frequencies up to a half, which is Auxo's worst case."""
    rng = np.random.default_rng(1)
    calls = np.empty((sites, strains), np.uint8)
    for site in range(sites):
        calls[site] = rng.random(strains, np.float32) < rng.uniform(0.01, 0.5)
    trait = rng.normal(size=strains) + calls[:5].sum(axis=0)
    names = write_vcf(auxo.folder / "snps.vcf", calls)
    pd.DataFrame({"strain": names, "trait": trait}).to_csv(auxo.folder / "trait.csv", index=False)

    start = time.perf_counter()
    given = ["--features", str(auxo.folder / "snps.vcf"), "--traits", str(auxo.folder / "trait.csv")]
    memory = auxo.run("genome", *given, *ONLY_THE_SCAN)
    whole = time.perf_counter() - start
    ours = json.loads((auxo.out / "run.json").read_text())["timings_s"]["associate"]
    row(f"{strains:,} strains × {sites:,} SNPs, the scan", f"{ours:.1f} s, of {whole:.0f} s in all; {memory:.2f} GB")
    for precision in (np.float64, np.float32):
        start = time.perf_counter()
        scan(calls, trait, precision)
        seconds = time.perf_counter() - start
        row(f"The same: NumPy, {precision.__name__}", f"{seconds:.1f} s, {seconds / ours:.1f} times as long")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        built = Auxo(Path(scratch))
        print("| Mixed model | Result |\n|---|---|")
        for part in (check_agreement, count_false_positives, time_scan):
            part(built)
