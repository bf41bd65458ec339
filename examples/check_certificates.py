#!/usr/bin/env python3
"""Checks that the formula of each certificate is the right one for its points and its target.

    python3 check_certificates.py [--result RESULT.json] [--trust-units] CERTIFICATE.json ...

A certificate claims that every network of n units is wrong on at least `lower` rows. This script
shows that a better network would give a solution of the formula in the .opb file. VeriPB then
shows, from the .pbp file, that the formula has none.

The formula has a variable for each listed unit (the network uses it) and for each point (the
network misses it). It has two budgets, and a clause for each weighting mu in `rows`.

A set of points is an integer, with bit i for point i. A unit is the set on which it is +1.
"""

import argparse
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import zip_longest
from math import gcd, lcm
from pathlib import Path
from typing import Any, NamedTuple

MOST_BYTES = 2**31
MOST_UNITS = 2**23

# VeriPB also passes a proof that assumes things or concludes nothing, so only these lines may occur.
PROOF_START = "pseudo-Boolean proof version 3.0"
PROOF_STEP = (
    r"% take x[0-9]+|(f [0-9]+|pol( [0-9]+| [*+])+|rup( 1 ~x[0-9]+)* >= 1|del range [0-9]+ [0-9]+|output NONE);"
)
PROOF_END = ["conclusion UNSAT;", "end pseudo-Boolean proof;"]

Point = tuple[Fraction, ...]
Vector = list[int]
Constraint = tuple[list[tuple[int, int]], int]  # The sum of factor * x_variable is at least a number.


class Claim(NamedTuple):
    readout: str
    n: int
    lower: int
    rows: frozenset[tuple[tuple[Point, str], int]]  # How often each point has each label.


def require(holds: object, cause: str) -> None:
    if not holds:
        raise ValueError(cause)


def signs(vectors: dict[int, Vector], end: int) -> list[int]:
    """Sets on which a linear form is positive, being negative on the other vectors.

    Whatever signs a form can give the vectors before `end`, one of the sets has. Take the vectors
    in turn. The signs on those before v either decide the sign on v, or are those of a form that
    is 0 on v, and a nudge then gives v either sign. The forms that are 0 on v are the same
    problem again, on the vectors projected along v. No general position is needed.
    """
    # The start is a form that weighs each axis far above the next.
    found = [sum(1 << i for i, u in vectors.items() if next(filter(None, u)) > 0)]
    passed = 0  # The vectors on the line of an earlier one, which decides their signs.
    for k, v in vectors.items():
        if k >= end or passed >> k & 1:
            continue
        axis = next(axis for axis, entry in enumerate(v) if entry)
        v = v if v[axis] > 0 else [-entry for entry in v]
        projected, sides = {}, [0, 0]
        for i, u in vectors.items():
            image = [v[axis] * a - u[axis] * b for a, b in zip(u, v, strict=True)]
            if divisor := gcd(*image):
                projected[i] = [entry // divisor for entry in image]
            else:  # u is on the line of v, on one side of 0 or the other.
                sides[u[axis] > 0] |= 1 << i
        found += [rest | side for rest in signs(projected, k) for side in sides]
        passed |= sides[0] | sides[1]
        require(len(found) <= 2 * MOST_UNITS, "the points have too many units to list")
    return list({unit % (1 << end): unit for unit in found}.values())


@cache
def all_units(points: tuple[Point, ...]) -> set[int]:
    """The functions sgn(v.x + b). Raising b a little leaves no point on the hyperplane."""
    scale = lcm(*(x.denominator for point in points for x in point))
    lifted = [[1] + [int(x * scale) for x in point] for point in points]
    return set(signs(dict(enumerate(lifted)), len(points)))


def needed_units(points: tuple[Point, ...], target: int, readout: str) -> Iterator[int]:
    """Any network can be rewritten on these units alone, with no new error."""
    units = all_units(points)
    for unit in units:
        if readout == "any":  # The output can negate a unit.
            is_needed = not unit & 1
        else:  # Output weights can be made positive, so mending a unit at a point does no harm.
            wrong = (1 << i for i in range(len(points)) if (unit ^ target) >> i & 1)
            is_needed = not any(unit ^ point in units for point in wrong)
        if is_needed:
            yield unit


def serving_units(mu: dict[int, int], units: list[str], target: str, readout: str) -> list[int]:
    """A network that is right on all the points of mu uses one of these units."""
    require(all(0 <= p < len(target) and mu[p] > 0 for p in mu), "a mu is out of range")
    positive, negative = (sum(mu[p] for p in mu if target[p] == label) for label in "10")
    if readout == "any":  # Two points with the same values of all units get the same output.
        require(len(mu) == 2 and positive and negative, "a mu is no pair of opposite labels")
        return [k for k, unit in enumerate(units) if len({unit[p] for p in mu}) == 2]
    # The sum h before the output has f.h >= 0 where it is right, and f.h > 0 if f is -1 there.
    # So the sum of mu.f.h is positive, and so is some unit's part of it. A bias must cancel.
    require(negative > 0, "a mu weighs no point labelled -1")
    require(readout == "plain" or positive == negative, "a mu weighs the labels unequally")
    gains = (sum(mu[p] if unit[p] == target[p] else -mu[p] for p in mu) for unit in units)
    return [k for k, gain in enumerate(gains) if gain > 0]


def constraints(certificate: dict[str, Any], counts: list[list[int]]) -> Iterator[Constraint]:
    """The constraints that the formula must have."""
    readout, target, units, rows = (certificate[k] for k in ("readout", "target", "units", "rows"))
    first_point = len(units) + 1
    yield [(-1, k + 1) for k in range(len(units))], -certificate["n"]
    # The minority at a point is always missed. Missing the majority instead costs the difference.
    budget = certificate["lower"] - 1 - sum(map(min, counts))
    yield [(-abs(a - b), first_point + p) for p, (a, b) in enumerate(counts) if a != b], -budget
    for row in rows:
        mu = {int(p): int(weight) for p, weight in row.items()}
        variables = [k + 1 for k in serving_units(mu, units, target, readout)]
        variables += [first_point + p for p in sorted(mu)]
        yield [(1, variable) for variable in variables], 1


def check_formula(lines: list[str], variables: int, expected: list[Constraint]) -> None:
    # The first release wrote a shorter header, and nothing for an empty sum.
    header = f"* #variable= {variables} #constraint= {len(expected)}"
    bits = max(sum(abs(factor) for factor, _ in terms) + abs(least) for terms, least in expected).bit_length()
    allowed = [[header, f"{header} #equal= 0 intsize= {bits}"]]
    for terms, least in expected:
        line = "".join(f"{factor} x{variable} " for factor, variable in terms) + f">= {least} ;"
        allowed.append([line] if terms else [line, f"0 x1 {line}"])
    for number, (line, forms) in enumerate(zip_longest(lines, allowed), 1):
        require(forms and line in forms, f"line {number} of the formula is wrong")


def check_proof(lines: list[str]) -> None:
    require(lines[:1] == [PROOF_START], "the proof is in another format")
    require(all(map(re.compile(PROOF_STEP).fullmatch, lines[1:-2])), "the proof has a rule of another kind")
    require(lines[-2:] == PROOF_END, "the proof does not conclude UNSAT")


def check(path: Path, trusts_units: bool) -> Claim:
    certificate = json.loads(read(path))
    readout, n, lower, target = (certificate[k] for k in ("readout", "n", "lower", "target"))
    points, units = points_of(certificate), certificate["units"]
    require(readout in ("plain", "bias", "any"), "the readout is unknown")
    require(type(n) is type(lower) is int and n > 0, "n and lower must be whole numbers")
    is_function = re.compile(f"[01]{{{len(points)}}}").fullmatch
    require(all(map(is_function, [target, *units])), "a function has no 0 or 1 for each point")
    # The rows at each point that are labelled -1, and those labelled +1.
    counts = certificate.get("counts", [[label == "0", label == "1"] for label in target])
    require(all(isinstance(c, int) and c >= 0 for pair in counts for c in pair), "a bad count")
    require(target == "".join("01"[b >= a] for a, b in counts), "the target is not the majority")

    listed = {int(unit[::-1], 2) for unit in units}
    needed = needed_units(points, int(target[::-1], 2), readout)
    require(trusts_units or listed.issuperset(needed), "a unit is missing from the list")
    expected = list(constraints(certificate, counts))
    check_formula(lines_of(path.with_suffix(".opb")), len(units) + len(points), expected)
    check_proof(lines_of(path.with_suffix(".pbp")))

    rows: Counter[tuple[Point, str]] = Counter()
    for point, (negative, positive) in zip(points, counts, strict=True):
        rows += Counter({(point, "0"): negative, (point, "1"): positive})
    return Claim(readout, n, lower, frozenset(rows.items()))


def claims_of(result: dict[str, Any]) -> Iterator[Claim]:
    """The lower ends above 0 of a result's samples."""
    for part in result.get("studies", [result]):
        study = part.get("study", part)  # A result of `gap` keeps its samples there.
        readout, points = study["settings"].get("readout", "plain"), points_of(study["domain"])
        for row in study["results"]:
            for sample in row["samples"]:
                rows = Counter(zip(points, sample["target"], strict=True))
                if sample["lower"] > 0:
                    yield Claim(readout, row["n"], sample["lower"], frozenset(rows.items()))


def points_of(record: dict[str, Any]) -> tuple[Point, ...]:
    is_number = re.compile(r"-?\d+([./]\d+)?").fullmatch
    require(all(is_number(x) for point in record["points"] for x in point), "a bad coordinate")
    require(len(set(map(len, record["points"]))) == 1, "the points differ in length")
    return tuple(tuple(map(Fraction, point)) for point in record["points"])


def read(path: Path) -> bytes:
    require(path.stat().st_size <= MOST_BYTES, f"{path} has more than {MOST_BYTES} bytes")
    return path.read_bytes()


def lines_of(path: Path) -> list[str]:
    """Programs disagree on whether a form feed or the like ends a line, so none may occur."""
    text = read(path).replace(b"\r\n", b"\n")
    require(re.fullmatch(rb"[ -~\n]*", text), f"{path} has a byte that is not printable ASCII")
    return text.decode("ascii").removesuffix("\n").split("\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("certificates", type=Path, nargs="+", metavar="CERTIFICATE.json")
    parser.add_argument("--result", type=Path, help="each claim must be a lower end in this file")
    parser.add_argument("--trust-units", action="store_true", help="do not check that no unit is missing")
    arguments = parser.parse_args()
    path, checked = arguments.result, set()
    try:
        stated = Counter(claims_of(json.loads(read(path))) if path else [])
        for path in arguments.certificates:
            claim = check(path, arguments.trust_units)
            require(not arguments.result or claim in stated, "the result makes no such claim")
            checked.add(claim)
            print(f"{path}: the right formula for {claim.readout}, n = {claim.n}, D >= {claim.lower}")
    except Exception as error:  # Whatever goes wrong, the file is not accepted.
        sys.exit(f"{path}: REFUSED: {error if type(error) is ValueError else repr(error)}")
    if arguments.trust_units:
        print("NOT CHECKED: that each list of units is complete. `lbexplore verify` checks that.")
    if arguments.result:
        covered = sum(stated[claim] for claim in checked)
        print(f"These are {covered} of the result's {stated.total()} lower ends above 0.")


if __name__ == "__main__":
    main()
