"""Runs the release build of lbexplore for the benchmark scripts."""

import json
import os
import shlex
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PROGRAM = os.environ.get("LBEXPLORE", str(Path(__file__).resolve().parent.parent / "target/release/lbexplore"))


@dataclass(frozen=True)
class Run:
    result: Any
    seconds: float
    mebibytes: float

    def means(self, end: str) -> list[float]:
        """The mean lower or upper end for each n."""
        return [row["summary"][f"mean_{end}"] for row in self.result["results"]]


def run(flags: str, standard_input: str = "") -> Run:
    """Runs one command in an empty folder, so that nothing is resumed. GNU time measures its memory."""
    with tempfile.TemporaryDirectory() as folder:
        timer = ["time", "--format", "%M", "--output", "peak"]
        command = [*timer, PROGRAM, *shlex.split(flags), "--format", "json", "--quiet"]
        started = time.perf_counter()
        output = subprocess.check_output(command, cwd=folder, input=standard_input.encode())
        seconds = time.perf_counter() - started
        return Run(json.loads(output), seconds, int(Path(folder, "peak").read_text()) / 1024)
