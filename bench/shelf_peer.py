"""The models of the shelf in SciPy, and the fixture that holds Auxo to them.

Usage: python bench/shelf_peer.py
"""

import json
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
import numpy.typing as npt
import pandas as pd
from scipy.integrate import solve_ivp

from command import ROOT, Auxo

Floats = npt.NDArray[np.float64]
Values = Mapping[str, float]
Rates = Callable[[Floats], list[float]]


def solve(stages: list[tuple[float, Rates]], start: list[float], times: Floats) -> Floats:
    """Return each state at the times. A stage is the time at which it ends, and its rates."""
    states = np.empty((len(start), len(times)))
    state, begin = np.array(start), 0.0
    for end, rates in stages:
        solution = solve_ivp(
            lambda _, y, rates=rates: rates(y), (begin, end), state, "Radau", dense_output=True, rtol=1e-11, atol=1e-30
        )
        within = (times >= begin) & (times <= end)
        if within.any():
            states[:, within] = solution.sol(times[within])
        state, begin = solution.y[:, -1], end
    return states


def saturation(amount: float, half: float) -> float:
    return amount / (half + amount)


def monod(p: Values, times: Floats) -> Floats:
    def rates(y: Floats) -> list[float]:
        growth = p["mu"] * saturation(y[1], p["ks"]) * y[0]
        return [growth, -growth / p["yield"]]

    return solve([(times[-1], rates)], [p["n0"], p["s0"]], times)[:1]


def diauxie(p: Values, times: Floats) -> Floats:
    def rates(y: Floats) -> list[float]:
        cells, first, second, enzymes = y
        on_first = p["mu1"] * saturation(first, p["k"]) * cells
        on_second = p["mu2"] * enzymes * saturation(second, p["k"]) * cells
        induced = p["induction"] * (1 / (1 + (first / p["k"]) ** 2) - enzymes)
        return [on_first + on_second, -on_first / p["yield1"], -on_second / p["yield2"], induced]

    return solve([(times[-1], rates)], [p["n0"], 1, 1, 1e-25], times)[:1]


def phage(p: Values, times: Floats) -> Floats:
    def rates(y: Floats) -> list[float]:
        sensitive, early, late, resistant, free = y
        growth = p["mu"] * (1 - y[:4].sum() / p["capacity"])
        infected = p["adsorption"] * sensitive * free
        onward, lysed = 2 * early / p["latent"], 2 * late / p["latent"]
        released = p["burst"] * lysed - infected
        return [growth * sensitive - infected, infected - onward, onward - lysed, growth * resistant, released]

    start = [p["n0"] * (1 - p["resistant"]), 1e-20, 1e-20, p["n0"] * p["resistant"], p["moi"] * p["n0"]]
    return np.atleast_2d(solve([(times[-1], rates)], start, times)[:4].sum(axis=0))


def persisters(p: Values, times: Floats) -> Floats:
    def with_net_rate(net: Callable[[float], float]) -> Rates:
        def rates(y: Floats) -> list[float]:
            switched = p["sleep"] * y[0] - p["wake"] * y[1]
            return [net(y.sum()) * y[0] - switched, switched]

        return rates

    growing = with_net_rate(lambda total: p["mu"] * (1 - total / p["capacity"]))
    dying = with_net_rate(lambda _: -p["kill"])
    stages = [(p["added"], growing), (p["removed"], dying), (times[-1], growing)]
    return np.atleast_2d(solve(stages, [p["n0"], 1e-20], times).sum(axis=0))


def consumer_resource(p: Values, times: Floats) -> Floats:
    def rates(y: Floats) -> list[float]:
        first = p["mu1"] * saturation(y[2], p["k"]) * y[0]
        second = p["mu2"] * saturation(y[2], p["k"]) * y[1]
        own = p["mu2_own"] * saturation(y[3], p["k"]) * y[1]
        return [first, second + own, -(first + second) / p["common"], -own / p["own"]]

    return solve([(times[-1], rates)], [p["n1_0"], p["n2_0"], 1, 1], times)[:2]


def cross_feeding(p: Values, times: Floats) -> Floats:
    def rates(y: Floats) -> list[float]:
        made = p["mu_producer"] * saturation(y[2], p["k_sugar"]) * y[0]
        fed = p["mu_consumer"] * saturation(y[3], p["k_product"]) * y[1]
        return [made, fed, -made / p["sugar"], p["leak"] * made - fed]

    return solve([(times[-1], rates)], [p["producer_0"], p["consumer_0"], 1, 1e-20], times)[:2]


MODELS = {
    "monod": monod,
    "diauxie": diauxie,
    "phage": phage,
    "persisters": persisters,
    "consumer-resource": consumer_resource,
    "cross-feeding": cross_feeding,
}


def main() -> None:
    answers = {}
    with tempfile.TemporaryDirectory() as folder:
        auxo = Auxo(Path(folder))
        for name, model in MODELS.items():
            auxo.run("simulate", name, "--n", "3", "--points", "7")
            layout = pd.read_csv(auxo.out / "layout.csv", index_col="id")
            times = pd.read_csv(auxo.out / "curves.csv").time_h.unique().astype(float)
            readings = [np.round(model(run, times), 10).tolist() for run in layout.to_dict("records")]
            answers[name] = {"given": layout.to_dict("list"), "readings": readings}
    (ROOT / "sim/testdata/shelf.json").write_text(json.dumps(answers) + "\n")


if __name__ == "__main__":
    main()
