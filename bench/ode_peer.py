"""The models of `auxo simulate` in SciPy, written from the equations in docs/simulation.md."""

from collections.abc import Callable, Mapping

import numpy as np
from scipy.integrate import solve_ivp

from peers import Floats

Values = Mapping[str, float]
Rates = Callable[[float, Floats], Floats | list[float]]


class Integrator:
    def __init__(self, times: Floats, method: str, tolerance: float) -> None:
        self.times, self.options = times, {"method": method, "rtol": tolerance, "atol": tolerance / 1000}

    def solve(self, rates: Rates, start: list[float]) -> Floats:
        return solve_ivp(rates, (0, self.times[-1]), start, t_eval=self.times, **self.options).y

    def switch(self, before: Rates, after: Rates, event: Callable[[float, Floats], float], start: list[float]) -> Floats:
        """Change equations, for good, at the first moment that the event is above zero."""
        if event(0, np.array(start)) > 0:
            return self.solve(after, start)
        event.terminal = True
        first = solve_ivp(before, (0, self.times[-1]), start, t_eval=self.times, events=event, **self.options)
        if first.status == 0:
            return first.y
        second = solve_ivp(after, (first.t_events[0][0], self.times[-1]), first.y_events[0][0], t_eval=self.times[len(first.t) :], **self.options)
        return np.hstack([first.y, second.y])


def vector(p: Values, pattern: str, n: int) -> Floats:
    return np.array([p[pattern.format(i + 1)] for i in range(n)])


def square(p: Values, pattern: str, n: int) -> Floats:
    return np.array([[p.get(pattern.format(i + 1, j + 1), 0) for j in range(n)] for i in range(n)])


def community(p: Values, n: int) -> Rates:
    mu, gamma = vector(p, "mu{}", n), square(p, "gamma{}{}", n)
    return lambda _, y: mu * y * (1 - y - p["sigma"] / (1 + gamma.clip(min=0) @ y) + gamma.clip(max=0) @ y)


def logistic(p: Values, ode: Integrator) -> Floats:
    return ode.solve(lambda _, y: p["mu"] * y * (1 - y), [p["p_0"]])


def glv(p: Values, ode: Integrator) -> Floats:
    return ode.solve(community(p, 2), vector(p, "p{}_0", 2))


def limit_cycle(p: Values, ode: Integrator) -> Floats:
    return ode.solve(lambda _, y: [y[0] * (1 - y[0] - p["a"] * y[1] / (p["d"] + y[0])), p["b"] * y[1] * (1 - y[1] / y[0])], vector(p, "p{}_0", 2))


def chaos(p: Values, ode: Integrator) -> Floats:
    return ode.solve(lambda _, y: y * (square(p, "gamma{}{}", 3) @ (1 - y)), vector(p, "p{}_0", 3))


def pulse(p: Values, ode: Integrator) -> Floats:
    def rates(speed: float) -> Rates:
        return lambda t, y: community(p, 3)(t, y) - p["a0"] * np.exp(speed * (t - p["t0"])) * y

    return ode.switch(rates(1), rates(-0.5), lambda t, _: t - p["t0"], vector(p, "p{}_0", 3))


def plasmid(p: Values, ode: Integrator) -> Floats:
    eta, cost = vector(p, "eta{}", 2), square(p, "lambda{}{}", 2)

    def rates(_: float, y: Floats) -> Floats:
        s, carriers = y[:2, None], y[2:].reshape(2, 2)
        growth, burden = p["mu"] * (1 - s.sum()), (cost * carriers).sum(1, keepdims=True)
        spread = eta * (s - carriers) * carriers.sum(0) - (p["kappa"] + p["dilution"]) * carriers
        return np.append(growth * s * s / (s + burden) - p["dilution"] * s, growth * carriers / (1 + cost + (burden - cost * carriers) / s) + spread)

    return ode.solve(rates, np.append(vector(p, "s{}_0", 2), square(p, "p{}{}_0", 2)))[:2]


def beta_lactam(p: Values, ode: Integrator) -> Floats:
    def culture(dose: float, c: float, decay: float) -> Floats:
        beta, phi = p["beta_min"] + c * (1 - p["beta_min"]), p["phi_max"] * (1 - c)

        def rates(gamma: float) -> Rates:
            def at(_: float, y: Floats) -> list[float]:
                n, b, a = max(y[0], 0), y[1], y[2]
                g = (1 - n / 3) / (1 + (n / (3 * p["ks"])) ** p["theta"])
                lysis = beta * gamma * g * a**3 / (1 + a**3)
                return [(p["alpha"] * g - lysis) * n, lysis * n - decay * b, -(p["kappa_b"] * b + phi * n) * a / (1 + a) - 0.001 * a]

            return at

        return ode.switch(rates(0), rates(p["gamma"]), lambda _, y: y[0] - p["ln"], [p["n0"], 0, dose])[0]

    return np.array([culture(0, 0, 0.001), culture(10, 0, 0.001), culture(10, p["c"], p["d_b"])])


MODELS = {"logistic": logistic, "glv": glv, "limit-cycle": limit_cycle, "chaos": chaos, "pulse": pulse, "plasmid": plasmid, "beta-lactam": beta_lactam}
