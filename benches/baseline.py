"""Compares lbexplore with an independent plain solver in C++, for values and for speed.

The argument is the folder that holds that solver, as `baseline/`, and its `instances/`.
Neither is part of this package.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean, median

from harness import run


def check_values(instances: Path) -> None:
    checked = 0
    for file in sorted(instances.glob("*.expected.json")):
        stem = str(file).removesuffix(".expected.json")
        for kind, expected in json.loads(file.read_text()).items():
            fit = f"fit --exact --targets {stem}.targets"
            command = {"card": "count", "histogram": "count --histogram", "distance": fit}[kind]
            for row in run(f"{command} --points {stem}.csv --n {','.join(expected)}").result["results"]:
                wanted = expected[str(row["n"])]
                ends = [[sample[end] for sample in row.get("samples", [])] for end in ("lower", "upper")]
                assert ends == [wanted, wanted] if kind == "distance" else row[kind] == wanted, (file, kind, row["n"])
                checked += 1
    print(f"{checked} sizes, histograms and lists of distances agree")


class Baseline:
    def __init__(self, folder: Path, scratch: Path) -> None:
        self.source, self.instances, self.scratch = folder / "baseline", folder / "instances", scratch
        flags = ["-O3", "-march=native", "-mprefer-vector-width=512", "-std=c++20"]
        subprocess.run(["g++", *flags, self.source / "baseline.cpp", "-o", scratch / "baseline"], check=True)

    def run(self, mode: str, name: str, n: int, *more: float) -> tuple[list[int], float]:
        """The distances that it prints, and the seconds that it reports, which leave out its dictionary."""
        units, gates = self.scratch / name, self.source / "gates.txt"
        listing = [sys.executable, "-B", str(self.source / "oracle.py"), "dict", f"{self.instances / name}.csv"]
        units.write_bytes(subprocess.check_output(listing))
        arguments = [self.scratch / "baseline", mode, units, gates, n, f"{self.instances / name}.targets", *more]
        output = subprocess.check_output(list(map(str, arguments)), text=True)
        times = list(map(float, re.findall(r"seconds=([\d.]+)", output)))
        # A census has a line for each smaller n too.
        seconds = times[-1] if mode == "census" else sum(times)
        return list(map(int, re.findall(r"^\d+", output, re.MULTILINE))), seconds


def report(task: str, theirs: float, ours: float) -> None:
    print(f"| {task} | {theirs:.2f} s | {ours:.3f} s | {theirs / ours:.1f} |", flush=True)


def compare_speed(baseline: Baseline) -> None:
    plane = baseline.instances / "plane64"
    fit = f"fit --points {plane}.csv --targets {plane}.targets --threads 1"
    for n, targets in ((4, 20), (5, 3)):
        distances, seconds = baseline.run("exact", "plane64", n, targets)
        ours = run(f"{fit} --n {n} --samples {targets} --exact")
        assert distances == [sample["lower"] for sample in ours.result["results"][0]["samples"]]
        report(f"prove {targets} targets, m = 64, n = {n}", seconds, ours.seconds)
    for m, n in ((16, 4), (32, 3)):
        count = f"count --points {baseline.instances}/plane{m}.csv --n {n} --threads 1"
        theirs = baseline.run("census", f"plane{m}", n)[1]
        report(f"count, m = {m}, n = {n}", theirs, median(run(count).seconds for _ in range(5)))
    for n in (6, 7, 8):
        ours = run(f"{fit} --n {n}")
        theirs = mean(baseline.run("anneal", "plane64", n, 20, ours.seconds / 20)[0])
        print(f"annealing at n = {n}, {ours.seconds / 20:.3f} s a target: {ours.means('upper')[0]} against {theirs}")


def main() -> None:
    folder = Path(sys.argv[1]).resolve()
    check_values(folder / "instances")
    with tempfile.TemporaryDirectory() as scratch:
        compare_speed(Baseline(folder, Path(scratch)))


if __name__ == "__main__":
    main()
