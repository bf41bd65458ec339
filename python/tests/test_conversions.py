"""The manual's lines for other formats give the points that the files hold."""

import re
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse
from sklearn.datasets import dump_svmlight_file

import lbexplore as lb

POINTS = [[3, 1], [2, 0], [5, 1]]


def write_numpy() -> None:
    with open("FILE", "wb") as file:
        np.save(file, POINTS)


def write_matrix_market() -> None:
    with open("FILE", "wb") as file:
        scipy.io.mmwrite(file, scipy.sparse.coo_array(np.array(POINTS)))


WRITERS: dict[str, Callable[[], Any]] = {
    "JSON": lambda: Path("FILE").write_text(str(POINTS)),
    "Parquet": lambda: pd.DataFrame(POINTS, columns=["x", "y"]).set_index("x").to_parquet("FILE"),
    "NumPy": write_numpy,
    "LIBSVM": lambda: dump_svmlight_file(np.array(POINTS)[:, :1], np.array(POINTS)[:, 1], "FILE"),
    "Matrix Market": write_matrix_market,
}


@pytest.mark.parametrize("name", WRITERS)
def test_a_refused_file_is_converted(name: str) -> None:
    WRITERS[name]()
    with pytest.raises(ValueError, match=f"docs/formats.md has a line .*{name}"):
        lb.count(points="FILE", n=1)
    manual = (Path(__file__).parents[2] / "docs/formats.md").read_text("utf-8")
    [line] = re.findall(rf"^\| {name} \| `(.*)` \|$", manual, re.MULTILINE)
    exec(shlex.split(line)[2], {})
    assert lb.explore(points="t.csv", n=1, samples=1).points.tolist() == POINTS
