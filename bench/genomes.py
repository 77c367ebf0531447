"""Time boosting beside XGBoost and LightGBM, and measure how `auxo genome` scales."""

import gzip
import json
import os
import subprocess
import time
from pathlib import Path

import lightgbm
import numpy as np
import pandas as pd
import xgboost
from scipy.sparse import csc_matrix, csr_matrix

from command import DATA, Auxo, best_time, row
from peers import Floats

GENES = DATA / "ecoli/genes.csv.gz"
THREADS = len(os.sched_getaffinity(0))


def read_genes() -> tuple[list[str], csr_matrix]:
    """Return the strains, and their genes with the commoner state as zero, which suits the peers best."""
    lines = gzip.decompress(GENES.read_bytes()).splitlines()[1:]
    names, calls = zip(*(line.split(b",", 1) for line in lines))
    present = np.array([np.frombuffer(c, np.uint8)[::2] == ord("1") for c in calls])
    return [name.decode() for name in names], csr_matrix(present ^ (present.mean(0) > 0.5), dtype=np.float32)


def peer_times(x: csr_matrix, y: Floats) -> dict[str, float]:
    """Each time includes the peer's own data structure, as Auxo's includes its index."""
    times, by_column = {}, csc_matrix(x)
    for method in ("exact", "hist"):
        settings = {"tree_method": method, "max_depth": 3, "eta": 0.1, "max_bin": 2, "nthread": THREADS}
        times[f"XGBoost, {method}"] = best_time(lambda: xgboost.train(settings, xgboost.DMatrix(x, y, nthread=THREADS), 100), 3)
    for order in ("row", "col"):
        for bundle in (True, False):
            settings = {"max_depth": 3, "num_leaves": 8, "max_bin": 3, f"force_{order}_wise": True, "enable_bundle": bundle, "num_threads": THREADS, "verbose": -1}
            for least in (1, 20):
                name = f"LightGBM, {order}-wise, {'' if bundle else 'un'}bundled, leaves of {least} or more"
                times[name] = best_time(lambda: lightgbm.train(settings | {"min_data_in_leaf": least}, lightgbm.Dataset(by_column, y), 100), 3)
    return times


def time_boosting(auxo: Auxo) -> None:
    strains, x = read_genes()
    traits = pd.read_csv(DATA / "ecoli/traits.csv", index_col=0).loc[strains, ["doubling_none", "yield_TET_1.25"]]
    ours = json.loads(subprocess.run([auxo.folder / "boost", GENES], input=json.dumps(traits.T.values.tolist()), capture_output=True, text=True, check=True).stdout)
    row("100 trees of depth 3: Auxo", f"{np.mean(ours):.3f} s")
    theirs = pd.DataFrame([peer_times(x, traits[name].to_numpy()) for name in traits]).mean()
    for peer in ("XGBoost", "LightGBM"):
        own = theirs.filter(like=peer)
        row(f"The same: {own.idxmin()}", f"{own.min():.2f} s, {own.min() / np.mean(ours):.0f} times as long")


def write_snps(folder: Path, strains: int, sites: int) -> list[str | Path]:
    """Write a VCF whose allele frequencies are uniform up to a half, the worst case, and a trait set by five sites."""
    rng = np.random.default_rng(1)
    names, trait = [f"s{i}" for i in range(strains)], rng.normal(size=strains)
    with open(folder / "snps.vcf", "wb") as vcf:
        vcf.write("\t".join(["#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT", *names]).encode() + b"\n")
        line = np.full(2 * strains, ord("\t"), np.uint8)
        for site in range(sites):
            calls = rng.random(strains, np.float32) < rng.uniform(0, 0.5)
            trait += calls * (site < 5)
            line[1::2] = ord("0") + calls
            vcf.write(b"c\t%d\t.\tA\tG\t.\tPASS\t.\tGT%s\n" % (site + 1, line.tobytes()))
    pd.DataFrame({"strain": names, "trait": trait}).to_csv(folder / "trait.csv", index=False)
    return ["genome", "--features", folder / "snps.vcf", "--traits", folder / "trait.csv"]


def measure(auxo: Auxo, what: str, *args: str | Path) -> None:
    start = time.perf_counter()
    memory = auxo.run(*args)
    seconds, training = time.perf_counter() - start, json.loads((auxo.out / "run.json").read_text())["timings_s"]["train"]
    row(what, f"{seconds:.0f} s, of which training {training:.2f} s; {memory:.2f} GB")


def scale(auxo: Auxo) -> None:
    once = ["--model", "boost", "--validate", "none"]
    for strains in (1400, 14_000):
        given = write_snps(auxo.folder, strains, 50_000)
        measure(auxo, f"{strains:,} strains × 50,000 SNPs, one boosted model", *given, *once)
    measure(auxo, "The same, one ensemble", *given, "--validate", "none")
    given = write_snps(auxo.folder, 1400, 900_000)
    measure(auxo, "1,400 strains × 900,000 SNPs, one boosted model", *given, *once)
