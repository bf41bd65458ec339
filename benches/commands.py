"""Prints the time and peak memory of whole commands. Arguments choose the groups: all by default."""

import sys

from harness import run

HEADLINE = "--d 2 --m 64 --n 1..8"
GROUPS = {
    "headline": [f"{HEADLINE} {flags}" for flags in ("", "--kernel avx2", "--kernel portable")],
    "classes": [f"{HEADLINE} --readout bias", f"{HEADLINE} --readout any --exact"],
    "exact": [f"--d {d} --m {m} --n 1..8 --exact --samples 20" for d, m in ((2, 128), (3, 64))],
    "space": [
        "--d 5 --m 48 --n 1..4 --samples 10 --exact",
        "--domain cube --d 6 --n 1..3 --samples 20 --exact",
        "--d 5 --m 64 --n 1..3 --samples 10",
        "--d 4 --m 128 --n 1,2 --samples 10",
        "--d 3 --m 256 --n 1,2 --samples 10",
    ],
    "until": ["--d 2 --m 64 --until 0", "--d 2 --m 16,32,64,96,128 --until 0 --samples 20"],
    "threads": [f"{HEADLINE} --threads {threads}" for threads in (1, 2, 64)]
    + [f"count --d 2 --m 48 --n 3 --threads {threads}" for threads in (1, 2)]
    + [f"--d 2 --m 256 --n 12 --exact --samples 1 --threads {threads}" for threads in (1, 2)],
    "samples": ["--d 2 --m 64 --n 1..4 --samples 5000"],
    "large": [
        "--d 1 --m 8192 --n 1..8",
        "--d 1 --m 1000000 --n 1..8 --samples 4",
        "--d 2 --m 256 --n 4,8 --samples 10",
        "relu memorise --d 2 --m 4096",
    ],
    "count": [
        "count --d 6 --domain cube --n 1",
        "count --d 2 --m 64 --n 3 --memory 2G",
        "count --d 2 --m 32 --n 3 --histogram",
    ],
}


def main() -> None:
    for group in sys.argv[1:] or GROUPS:
        for flags in GROUPS[group]:
            measured = run(flags)
            print(f"| `{flags.strip()}` | {measured.seconds:.2f} s | {measured.mebibytes:.0f} MiB |", flush=True)


if __name__ == "__main__":
    main()
