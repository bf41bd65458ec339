import json
import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest


@pytest.fixture(autouse=True)
def empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command() -> Callable[[str], Any]:
    """Runs the command that LBEXPLORE names, and gives its JSON."""
    program = os.environ["LBEXPLORE"]

    def run(line: str) -> Any:
        arguments = [program, *line.split(), "--format", "json", "--quiet"]
        return json.loads(subprocess.run(arguments, check=True, capture_output=True).stdout)

    return run
