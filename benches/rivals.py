"""What a researcher would otherwise use, on the same targets and one thread: two mixed-integer
programmes in HiGHS for brackets, and scikit-learn's MLP for upper ends.
"""

import itertools
import math
import time
import warnings
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, LinearConstraint, milp
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from harness import run

Array = NDArray[np.float64]

TARGETS = 3
UNITS = (3, 5, 8)
SECONDS = 3.0
# The pair rows get longer, since with them HiGHS can finish.
PAIR_SECONDS = 15.0
# A programme needs margins, so its lower ends hold only for networks that keep them.
MARGIN = 1e-4


def programme(points: Array, labels: Array, n: int, seconds: float) -> tuple[int, int]:
    """Big-M: a binary for each unit's side of each point, and for each point's error."""
    m, d = points.shape
    sizes = [n * (d + 1), n, m * n, m * n, m]
    form, weight, side, product, wrong = np.split(np.arange(sum(sizes)), np.cumsum(sizes)[:-1])
    form, side, product = form.reshape(n, d + 1), side.reshape(m, n), product.reshape(m, n)
    rows, lows = [], []

    def at_least(low: float, terms: Iterable[tuple[int, float]]) -> None:
        row = np.zeros(sum(sizes))
        for index, factor in terms:
            row[index] += factor
        rows.append(row)
        lows.append(low)

    big = d + 1 + MARGIN
    for i, j in itertools.product(range(m), range(n)):
        height = list(zip(form[j], [*points[i], 1.0], strict=True))
        at_least(-big, [*height, (side[i, j], -big)])
        at_least(MARGIN, [*((index, -x) for index, x in height), (side[i, j], big)])
        # product = weight × side
        at_least(0, [(side[i, j], 1), (product[i, j], -1)])
        at_least(0, [(weight[j], 1), (product[i, j], -1)])
        at_least(-1, [(product[i, j], 1), (weight[j], -1), (side[i, j], -1)])
    for i, label in enumerate(labels):
        vote = [*((index, 2 * label) for index in product[i]), *((index, -label) for index in weight)]
        at_least(0 if label > 0 else MARGIN, [*vote, (wrong[i], 1 + MARGIN)])
    for j in range(n - 1):
        at_least(0, [(weight[j], 1), (weight[j + 1], -1)])
    for sign in (1, -1):
        at_least(sign, [(index, sign) for index in weight])

    cost, whole, low = np.zeros((3, sum(sizes)))
    cost[wrong], whole[wrong], whole[side], low[form] = 1, 1, 1, -1
    constraints = LinearConstraint(np.array(rows), lows, np.inf)
    found = milp(
        cost, integrality=whole, bounds=Bounds(low, 1), constraints=constraints, options={"time_limit": seconds}
    )
    constant = int(min((labels > 0).sum(), (labels < 0).sum()))
    if found.x is None:
        return 0, constant
    return math.ceil(found.mip_dual_bound - 1e-6), min(constant, round(found.fun))


def units_of(points: Array) -> NDArray[np.bool_]:
    """Every unit on points of the plane in general position: a line through two, which take any values."""
    units = []
    for a, b in itertools.combinations(range(len(points)), 2):
        (x, y), offsets = points[b] - points[a], points - points[a]
        above = x * offsets[:, 1] - y * offsets[:, 0] > 0
        for values in itertools.product((False, True), repeat=2):
            above[[a, b]] = values
            units += [above.copy(), ~above]
    return np.unique(np.array(units), axis=0)


def undominated(units: NDArray[np.bool_], positive: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Where each unit is right, for the units that no single flip improves."""
    known = {unit.tobytes() for unit in units}
    flips = np.eye(len(positive), dtype=bool)
    best = [u for u in units if not any((u ^ flip).tobytes() in known for flip in flips[u != positive])]
    return np.array([unit == positive for unit in best])


def pair_rows(right: NDArray[np.bool_], positive: NDArray[np.bool_], n: int, seconds: float) -> tuple[int, bool]:
    """A lower end from the covering search's own pair rows, and whether HiGHS finished. Those rows
    allow any monotone output, so a solution need not be a network."""
    count, m = right.shape
    pairs = itertools.product(np.flatnonzero(positive), np.flatnonzero(~positive))
    rows = [np.concatenate([right[:, p] & right[:, q], np.isin(np.arange(m), (p, q))]) for p, q in pairs]
    is_unit = (np.arange(count + m) < count).astype(float)
    constraints = [LinearConstraint(np.array(rows, dtype=float), 1, np.inf), LinearConstraint(is_unit, 0, n)]
    options = {"time_limit": seconds}
    found = milp(1 - is_unit, integrality=1, bounds=Bounds(0, 1), constraints=constraints, options=options)
    return math.ceil((found.mip_dual_bound or 0) - 1e-6), found.status == 0


def perceptron(points: Array, labels: Array, n: int, seconds: float) -> int:
    """The fewest errors over restarts. With tanh units and an output bias it has more freedom than S_n."""
    best, end = len(labels), time.perf_counter() + seconds
    for seed in itertools.count():
        network = MLPClassifier((n,), activation="tanh", solver="lbfgs", alpha=0, max_iter=500, random_state=seed)
        best = min(best, int((network.fit(points, labels).predict(points) != labels).sum()))
        if best == 0 or time.perf_counter() > end:
            break
    return best


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    threadpool_limits(1)
    study = run(f"--d 2 --m 64 --n 1 --samples {TARGETS}").result
    points = np.array(study["domain"]["points"], dtype=float) / 2**23 - 1
    lines = [sample["target"] for sample in study["results"][0]["samples"]]
    targets = [np.array([1.0 if label == "1" else -1.0 for label in line]) for line in lines]
    units = units_of(points)
    rights = [undominated(units, labels > 0) for labels in targets]
    print("| n | time | lbexplore | HiGHS, big-M | HiGHS, pair rows | its time | finished | MLP |")
    for n in UNITS:
        ours = run(f"fit --d 2 --m 64 --n {n} --targets - --threads 1", "\n".join(lines))
        ends = f"{ours.means('lower')[0]:.1f}..{ours.means('upper')[0]:.1f}"
        lower, upper = np.mean([programme(points, labels, n, SECONDS) for labels in targets], axis=0)
        started = time.perf_counter()
        covered = [pair_rows(right, labels > 0, n, PAIR_SECONDS) for right, labels in zip(rights, targets, strict=True)]
        seconds = (time.perf_counter() - started) / TARGETS
        bound, finished = np.mean(covered, axis=0)
        fitted = np.mean([perceptron(3 * points, labels, n, SECONDS) for labels in targets])
        cells = [str(n), f"{1000 * ours.seconds / TARGETS:.0f} ms", ends, f"{lower:.1f}..{upper:.1f}"]
        cells += [f"{bound:.1f}", f"{seconds:.1f} s", f"{finished:.0%}", f"{fitted:.1f}"]
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
