"""Prints the seconds that one core needs to prove one target. Arguments are cases, as 2,64,5."""

import sys

from harness import run

LIMIT_SECONDS = 10


def main() -> None:
    for case in sys.argv[1:]:
        d, m, n = case.split(",")
        measured = run(f"--d {d} --m {m} --n {n} --exact --samples 1 --threads 1 --time-limit {LIMIT_SECONDS}")
        outcome = f"{measured.seconds:.1f} s" if measured.result["complete"] else f"over {LIMIT_SECONDS} s"
        print(f"d = {d}, m = {m}, n = {n}: {outcome}, {measured.mebibytes:.0f} MiB", flush=True)


if __name__ == "__main__":
    main()
