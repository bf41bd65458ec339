"""Compares lbexplore with independent plain solvers in C++, for values and for speed.

The first argument is the folder that holds those solvers, as `baseline/`, and their `instances/`.
Neither is part of this package. Further arguments choose among values, covering, counting and boxes.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

from harness import run

FLAGS = ["-O3", "-march=native", "-mprefer-vector-width=512", "-std=c++20"]
# The instance, the class, the numbers of units, the targets, and the solver's room for points and units.
COVERING = [
    ("plane64", "plain", range(5, 13), 20, (64, 448)),
    ("plane128", "plain", range(6, 9), 4, (128, 2048)),
    ("plane64", "plain", range(1, 7), 20, (64, 448)),
    ("plane64", "bias", range(1, 7), 20, (64, 448)),
    ("plane64", "any", range(1, 7), 10, (64, 2048)),
]


def proved(row: dict[str, Any]) -> list[int]:
    assert all(sample["lower"] == sample["upper"] for sample in row["samples"]), row["n"]
    return [sample["lower"] for sample in row["samples"]]


def check_distances(stem: str, readout: str, expected: dict[str, list[int]]) -> int:
    samples = max(map(len, expected.values()))
    flags = f"--readout {readout} --n {','.join(expected)} --samples {samples}"
    for row in run(f"fit --exact --points {stem}.csv --targets {stem}.targets {flags}").result["results"]:
        wanted = expected[str(row["n"])]
        assert proved(row)[: len(wanted)] == wanted, (stem, readout, row["n"])
    return sum(map(len, expected.values()))


def check_values(instances: Path) -> None:
    distances, counts = 0, 0
    for file in sorted(instances.glob("*.expected.json")):
        stem = str(file).removesuffix(".expected.json")
        for kind, expected in json.loads(file.read_text()).items():
            if kind == "distance":
                distances += check_distances(stem, "plain", expected)
                continue
            command = {"card": "count", "histogram": "count --histogram"}[kind]
            for row in run(f"{command} --points {stem}.csv --n {','.join(expected)}").result["results"]:
                assert row[kind] == expected[str(row["n"])], (file, kind, row["n"])
                counts += 1
    for file in sorted(instances.glob("*.outputs.json")):
        stem, by_class = str(file).removesuffix(".outputs.json"), json.loads(file.read_text())
        for readout in by_class.keys() & {"plain", "bias", "any"}:
            distances += check_distances(stem, readout, by_class[readout])
    for row in run(f"fit --domain cube --d 6 --targets {instances}/cube6.targets --n 1,2").result["results"]:
        assert proved(row) == json.loads((instances / "cube6.distances.json").read_text())["plain"][str(row["n"])]
        distances += len(row["samples"])
    print(f"{distances} distances and {counts} sizes and histograms agree")


class Baseline:
    def __init__(self, folder: Path, scratch: Path) -> None:
        self.source, self.instances, self.scratch = folder / "baseline", folder / "instances", scratch

    def program(self, name: str, *defines: str) -> Path:
        program = self.scratch / "".join([name, *defines])
        if not program.exists():
            subprocess.run(["g++", *FLAGS, *defines, self.source / f"{name}.cpp", "-o", program], check=True)
        return program

    def units(self, name: str) -> Path:
        units = self.scratch / name
        if not units.exists():
            listing = [sys.executable, "-B", str(self.source / "oracle.py"), "dict", f"{self.instances / name}.csv"]
            units.write_bytes(subprocess.check_output(listing))
        return units

    def cover(self, name: str, readout: str, n: int, targets: int, room: tuple[int, int]) -> tuple[list[int], float]:
        """The distances and the seconds, which leave out listing the units."""
        program = self.program("cover", f"-DPOINTS={room[0]}", f"-DUNITS={room[1]}")
        arguments = [program, self.units(name), f"{self.instances / name}.targets", targets, n, readout]
        started = time.perf_counter()
        output = subprocess.check_output(list(map(str, arguments)), text=True)
        return list(map(int, output.split())), time.perf_counter() - started

    def census(self, name: str, n: int) -> float:
        arguments = [self.program("baseline"), "census", self.units(name), self.source / "gates.txt", n]
        output = subprocess.check_output(list(map(str, arguments)), text=True)
        # There is a line for each smaller n too.
        return float(re.findall(r"seconds=([\d.]+)", output)[-1])


def report(task: str, theirs: float, *ours: float) -> None:
    cells = [f"{seconds:.2f} s, {theirs / seconds:.1f} times as fast" for seconds in ours]
    print(f"| {task} | {theirs:.2f} s | {' | '.join(cells)} |", flush=True)


def compare_covering(baseline: Baseline) -> None:
    """Each n is a run of its own on both sides, so that no n helps another."""
    for name, readout, ns, targets, room in COVERING:
        stem = baseline.instances / name
        fit = f"fit --points {stem}.csv --targets {stem}.targets --samples {targets} --readout {readout} --exact"
        theirs, ours = 0.0, {"": 0.0, "--kernel avx2": 0.0}
        for n in ns:
            distances, seconds = baseline.cover(name, readout, n, targets, room)
            theirs += seconds
            for kernel in ours:
                own = run(f"{fit} --n {n} --threads 1 {kernel}")
                assert proved(own.result["results"][0]) == distances
                ours[kernel] += own.seconds
        report(f"{targets} targets, {name}, {readout}, n = {ns[0]}..{ns[-1]}", theirs, *ours.values())


def compare_counting(baseline: Baseline) -> None:
    for m, n in ((16, 4), (32, 3)):
        count = f"count --points {baseline.instances}/plane{m}.csv --n {n} --threads 1"
        theirs = baseline.census(f"plane{m}", n)
        report(f"count, m = {m}, n = {n}", theirs, median(run(count).seconds for _ in range(5)))


def compare_boxes(baseline: Baseline) -> None:
    """One unit. The plain search starts from the optimum, and ours has to find it."""
    tables = [baseline.source.parent / "data/wdbc_first7.csv"]
    draw = random.Random(1)
    for d, m in ((2, 65536), (3, 4096), (4, 1024), (5, 256)):
        header = "".join(f"x{axis}," for axis in range(d)) + "y\n"
        rows = [[*(draw.randrange(1 << 24) for _ in range(d)), draw.randrange(2)] for _ in range(m)]
        tables.append(baseline.scratch / f"random-{d}-{m}.csv")
        tables[-1].write_text(header + "".join(",".join(map(str, row)) + "\n" for row in rows))
    for table in tables:
        own = run(f"fit --points {table} --label y --n 1 --threads 1")
        [errors] = proved(own.result["results"][0])
        program, started = baseline.program("box"), time.perf_counter()
        output = subprocess.check_output([program, table, str(errors)], text=True)
        assert output.startswith(f"{errors} errors")
        report(f"{table.stem}: {errors} errors", time.perf_counter() - started, own.seconds)


def main() -> None:
    folder, parts = Path(sys.argv[1]).resolve(), sys.argv[2:] or ["values", "covering", "counting", "boxes"]
    if "values" in parts:
        check_values(folder / "instances")
    with tempfile.TemporaryDirectory() as scratch:
        baseline = Baseline(folder, Path(scratch))
        if "covering" in parts:
            compare_covering(baseline)
        if "counting" in parts:
            compare_counting(baseline)
        if "boxes" in parts:
            compare_boxes(baseline)


if __name__ == "__main__":
    main()
