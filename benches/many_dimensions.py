"""Prints the mean upper ends of random targets in many dimensions, and the whole command's time on one thread.

Arguments are a rival's command. It is run on one thread, with a result file and the number of targets appended.
"""

import json
import os
import subprocess
import sys
import tempfile
import time

from harness import run

TARGETS = 4
DOMAINS = (
    "--d 10 --m 4096",
    "--domain cube --d 12",
    "--d 100 --m 1000",
    "--d 100 --m 8192",
    "--d 1000 --m 8192",
)


def main() -> None:
    rival = sys.argv[1:]
    for domain in DOMAINS:
        measured = run(f"{domain} --n 1,3,7 --samples {TARGETS} --threads 1")
        uppers = "; ".join(f"{mean:,.1f}" for mean in measured.means("upper"))
        print(f"| `{domain}` | {uppers} | {measured.seconds:.1f} s | {measured.mebibytes:.0f} MiB |", flush=True)
        if rival:
            with tempfile.NamedTemporaryFile("w", suffix=".json") as result:
                json.dump(measured.result, result)
                result.flush()
                started = time.perf_counter()
                subprocess.check_call([*rival, result.name, str(TARGETS)], env=os.environ | {"OMP_NUM_THREADS": "1"})
                print(f"the rival: {time.perf_counter() - started:.1f} s", flush=True)


if __name__ == "__main__":
    main()
