"""The commands that compute a result.

Where a list gives several domains or output classes, each returns a `Series` instead.
"""

import os
import pathlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, Unpack, cast

from numpy.typing import NDArray

from . import _native
from ._display import Display
from ._keywords import (
    BoundsKeywords,
    CountKeywords,
    ExploreKeywords,
    FitKeywords,
    MemoriseKeywords,
    Numbers,
    Path,
    TargetKeywords,
)
from ._labels import keep_classes, lines_of
from ._networks import Network
from ._numbers import text_of
from ._result import Result
from ._results import Count, Memorisers, result_of
from ._studies import Depth, Linear, Study
from ._tables import Column, array_columns, cell_of, frame_columns, label_column


def _is_path(value: Any) -> bool:
    return isinstance(value, str | os.PathLike)


def _references(given: Any, frame: list[Column] | None) -> list[str]:
    """One column or several, as text. A number of a frame's could be from 0 or from 1."""
    several = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
    names = [column.name for column in frame or []]
    for reference in several:
        if frame is not None and not isinstance(reference, str) and str(reference) not in names:
            raise ValueError(f"the frame has no column {reference}; give one of {names}")
    return [str(reference) for reference in several]


def _array_columns(table: Any, names: Any) -> list[Column]:
    """An array has no names to choose by, so `columns` gives it some."""
    columns = array_columns(table, "for points on a line, give numpy.asarray(X).reshape(-1, 1)")
    if names is None:
        return columns
    if len(names) != len(columns) or not all(isinstance(name, str) for name in names):
        raise ValueError(
            f"`columns` names the {len(columns)} columns of an array; to choose some, slice it"
        )
    return [replace(column, name=name) for column, name in zip(columns, names, strict=True)]


def _read_in_memory(keywords: dict[str, Any], y: Any) -> NDArray[Any] | None:
    """Replaces `points` by its table, and takes the keywords for that. Returns the classes."""
    for name in ("delimiter", "header"):
        if name in keywords:
            raise ValueError(f"`{name}` is for reading a file; drop it")
    frame, names = frame_columns(keywords["points"]), keywords.get("columns")
    names = [names] if isinstance(names, str) else names
    columns = _array_columns(keywords["points"], names) if frame is None else frame
    if "label" in keywords:
        if y is not None or frame is None:
            raise ValueError("`label` names the column of a frame that stands in for `y`")
        [keywords["label"]] = _references([keywords["label"]], frame)
    if names is not None:
        keywords["columns"] = _references(names, frame)
    if "positive" in keywords:
        cell = cell_of(keywords["positive"])
        keywords["positive"] = cell[0] if isinstance(cell, tuple) else cell
    labels = None if y is None else label_column(y)
    table = keywords["points"] = _native.Table.of_columns(
        [column.native() for column in columns], labels.native() if labels else None, keywords
    )
    chosen = (column for column in columns if column.name and column.name.strip() == table.label())
    labels = labels or next(chosen, None)
    return keep_classes(table, labels) if labels else None


def _start_of(start: Network | Path, keywords: dict[str, Any]) -> str:
    """The JSON of the network, with its coordinates in the order of those of the points."""
    if not isinstance(start, Network):
        return pathlib.Path(start).read_text("utf-8-sig")
    if not start.columns or "points" not in keywords:
        return start.to_json()
    if _is_path(keywords["points"]):
        keywords["points"] = _native.Table.of_file(keywords["points"], keywords)
    return start._over(keywords["points"].columns()).to_json()


def _run(name: str, given: Mapping[str, Any], X: Any = None, y: Any = None, **more: Any) -> Any:
    keywords = {key: value for key, value in {**given, **more}.items() if value is not None}
    if X is not None and keywords.setdefault("points", X) is not X:
        raise ValueError("give `X` or `points`, not both")
    has_labels = y is not None or "label" in keywords
    if has_labels and ("targets" in keywords or "function" in keywords):
        raise ValueError("give the labels, `targets` or `function`, not two of them")
    if "positive" in keywords and not has_labels:
        raise ValueError("`positive` names a label; give `y` or `label` too")
    classes = m = None
    if "points" in keywords and not _is_path(keywords["points"]):
        classes, m = _read_in_memory(keywords, y), keywords["points"].m()
    elif y is not None:
        raise ValueError("`y` labels points in memory; give `X` too, or `label` for a file")
    elif "columns" in keywords:
        keywords["columns"] = _references(keywords["columns"], None)
    if "targets" in keywords and not _is_path(keywords["targets"]):
        keywords["targets"] = lines_of(keywords["targets"], m)
    if "start" in keywords:
        keywords["start"] = _start_of(keywords["start"], keywords)
    with Display(keywords) as display:
        return result_of(_native.run(name, keywords, display), classes)


def explore(
    *, n: Numbers | None = None, until: int | str | None = None, **keywords: Unpack[ExploreKeywords]
) -> Study:
    """The distances of random targets to networks of `n` units, beside the bounds.

    The points are `d` and `m` of a `domain`, or `points`: an array, a frame or a file. `until`
    also brackets the least n that makes at most so many errors.
    """
    return cast(Study, _run("explore", keywords, n=n, until=until))


def fit(
    X: Any = None,
    y: Any = None,
    *,
    n: Numbers | None = None,
    until: int | str | None = None,
    start: Network | Path | None = None,
    **keywords: Unpack[FitKeywords],
) -> Study:
    """The fewest labels of `y` that a network of `n` units gets wrong on the rows of `X`.

    `X` is an array, a list or a frame of real or Boolean values, and `y` has two values of any
    type. The greater is +1, unless `positive` names one to set against the rest. A fit that
    begins from the network `start` is never worse than it.
    """
    return cast(Study, _run("fit", keywords, X, y, n=n, until=until, start=start))


def depth(
    X: Any = None,
    y: Any = None,
    *,
    n: Numbers | None = None,
    until: int | str | None = None,
    **keywords: Unpack[TargetKeywords],
) -> Depth:
    """The errors of `n` hidden units in one layer and in two, on `y` or else on random targets.

    `until` compares the hidden units that each needs to make at most so many errors.
    """
    return cast(Depth, _run("depth", keywords, X, y, n=n, until=until))


def linear(
    X: Any = None, y: Any = None, *, n: Numbers, **keywords: Unpack[TargetKeywords]
) -> Linear:
    """The least squared error of a weighted sum of `n` units, on `y` or else on random targets."""
    return cast(Linear, _run("linear", keywords, X, y, n=n))


def count(*, n: Numbers, **keywords: Unpack[CountKeywords]) -> Count:
    """The size of S_n, the set of functions that `n` units compute: exact, or an `estimate`.

    `largest` searches for as many points on which it is larger.
    """
    return cast(Count, _run("count", keywords, n=n))


def bounds(
    *, d: Numbers, m: Numbers, n: Numbers = 1, k: Any = None, **keywords: Unpack[BoundsKeywords]
) -> Result:
    """What each statement gives at any size, with no search. `k` stands in for the size of S_n."""
    size = k if k is None or isinstance(k, str) else text_of(k)
    return cast(Result, _run("bounds", keywords, d=d, m=m, n=n, k=size))


def memorise(X: Any = None, y: Any = None, **keywords: Unpack[MemoriseKeywords]) -> Memorisers:
    """ReLU networks that make no error on `X` and `y`, or else on random targets."""
    return cast(Memorisers, _run("memorise", keywords, X, y))
