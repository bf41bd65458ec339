"""A frame of any library is read as its file is."""

import io
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import lbexplore as lb

Maker = Callable[[dict[str, list[Any]]], Any]
FRAMES = pytest.mark.parametrize(
    "frame_of", [pd.DataFrame, pl.DataFrame, pa.table, pa.record_batch]
)
STRIPES: dict[str, list[Any]] = {"a": [1, 2, 3, 4], "b": [9.5, 7.5, 8.5, 6.5], "c": [0, 0, 1, 1]}
SAVED = (
    "Unnamed: 0,Patient ID,name,dose,smokes,age,ill\n"
    "0,71,Ada,0.5,yes,30,no\n1,18,Bo,,no,41,yes\n2,55,Cy,2.25,no,52,NA\n3,20,Di,1,no,63,yes\n"
)


@pytest.mark.parametrize(
    "read",
    [
        pd.read_csv,
        lambda file: pd.read_csv(file, dtype=str, keep_default_na=False),
        lambda file: pd.read_csv(file).convert_dtypes(),
        pl.read_csv,
        lambda file: pl.read_csv(file).to_arrow(),
    ],
)
def test_a_frame_gives_the_result_of_its_file(read: Callable[[Any], Any]) -> None:
    Path("t.csv").write_text(SAVED)
    frame = read(io.StringIO(SAVED))
    of_file, of_frame = (
        lb.fit(X, label="ILL", drop_incomplete=True, n=1) for X in ("t.csv", frame)
    )
    assert of_frame.columns == ["dose", "smokes", "age"]
    assert of_frame.data["domain"]["dropped_rows"] == [2, 3]
    assert {**of_frame.data, "run": None} == {**of_file.data, "run": None}
    with pytest.raises(ValueError, match=re.escape('row 1 (from 0), column "dose"')):
        lb.fit(frame, label="ill", n=1)


@FRAMES
def test_columns_go_by_name(frame_of: Maker) -> None:
    frame = frame_of(STRIPES)
    assert lb.fit(frame, label="c", columns=["b"], n=1).points.ravel().tolist() == STRIPES["b"]
    network = lb.fit(frame, label="c", n=1).network()
    reordered = frame_of(dict(reversed(STRIPES.items())))
    assert network.predict(reordered).tolist() == STRIPES["c"]
    with pytest.raises(ValueError, match="no column 1"):
        lb.fit(frame, label="c", columns=[1], n=1)


def test_the_advice_for_one_row_keeps_its_names() -> None:
    network = lb.fit(pd.DataFrame(STRIPES), label="c", n=1).network()
    for _, row in pd.DataFrame(STRIPES)[["c", "b", "a"]].iterrows():
        with pytest.raises(ValueError, match=re.escape("X.to_frame().T")):
            network.predict(row)
        assert network.predict(row.to_frame().T).tolist() == [row["c"]]


@FRAMES
def test_integers_beside_floats_and_gaps_are_not_rounded(frame_of: Maker) -> None:
    times = [2**62, 2**62 + 1, 2**62 + 2]
    assert lb.fit(frame_of({"t": times, "x": [0.5] * 3}), [0, 1, 1], n=1).upper.item() == 0
    gapped = frame_of({"t": [*times, None]})
    if isinstance(gapped, pd.DataFrame):
        gapped["t"] = pd.array([*times, None], dtype="Int64")
    fitted = lb.fit(gapped, [0, 1, 1, 0], n=1, drop_incomplete=True)
    assert fitted.data["domain"]["points"] == [[str(time)] for time in times]


@pytest.mark.parametrize("as_file", [False, True])
def test_a_start_goes_by_name(as_file: bool) -> None:
    start = lb.fit(pd.DataFrame(STRIPES), label="c", n=1).network()
    wider = pd.DataFrame({"z": [5, 3, 1, 4], **dict(reversed(STRIPES.items()))})
    wider.to_csv("t.csv", index=False)
    points = "t.csv" if as_file else wider
    [unit] = lb.fit(points, label="c", n=1, start=start).data["settings"]["start"]["units"]
    assert unit["v"] == ["0", *map(str, start.weights(exact=True).v[0, ::-1])]
    with pytest.raises(ValueError, match=re.escape("needs the coordinates ['a']")):
        lb.fit(points, label="c", columns=["b", "z"], n=1, start=start)


def test_ordered_categories_keep_their_order() -> None:
    values, order = ["low", "low", "high", "high"], ["low", "middle", "high"]
    ordered = pd.Categorical(values, order, ordered=True)
    for y in (
        ordered,
        pd.Series(ordered),
        pl.Series(values, dtype=pl.Enum(order)),
        pa.array(ordered),
    ):
        assert lb.fit([[1], [2], [3], [4]], y, n=1).targets.tolist() == [[-1, -1, 1, 1]]
    frame = pd.DataFrame({"x": STRIPES["a"], "y": ordered})
    assert lb.fit(frame, label="y", n=1).network().classes.tolist() == ["low", "high"]


@FRAMES
def test_a_frame_of_targets_has_one_in_each_row(frame_of: Maker) -> None:
    # Read as a target, the names "01" and "10" would fit two points too.
    targets = frame_of({"01": [1, 0, 0], "10": [1, 1, 0]})
    assert lb.fit([[0], [1]], targets=targets, n=1).targets.tolist() == [[1, 1], [-1, 1], [-1, -1]]
    with pytest.raises(ValueError, match="transpose"):
        lb.fit([[0], [1], [2]], targets=targets, n=1)


@pytest.mark.parametrize("as_file", [False, True])
def test_the_advised_columns_can_be_pasted(as_file: bool) -> None:
    frame = pd.DataFrame({"blood pressure": ["125/80", "110/70"], "x y": [1, 2], "z": [4, 3]})
    frame.to_csv("t.csv", index=False)
    points = "t.csv" if as_file else frame
    with pytest.raises(ValueError, match="ratios") as refusal:
        lb.count(points=points, n=1)
    advice = eval(f"dict({str(refusal.value).split('`')[-2]})")
    assert lb.count(points=points, n=1, **advice).data["domain"]["columns"] == ["x y", "z"]


def test_a_structured_array_is_a_frame_and_a_lazy_frame_is_refused() -> None:
    records = np.array([(1, 0.5, 0), (2, 0.5, 1)], dtype=[("a", "i8"), ("b", "f4"), ("c", "i1")])
    assert lb.fit(records, label="c", n=1).columns == ["a", "b"]
    with pytest.raises(ValueError, match="collect"):
        lb.fit(pl.LazyFrame(STRIPES), label="c", n=1)
