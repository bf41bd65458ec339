"""The commands that compute a result.

Where a list gives several domains or output classes, each returns a `Series` instead.
"""

import os
import pathlib
from collections.abc import Mapping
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
)
from ._labels import Labelled, lines_of
from ._networks import Network
from ._numbers import text_of
from ._points import Points, is_frame
from ._result import Result
from ._results import Count, Memorisers, Study, result_of

#: The keywords that say how to read a file.
FILE_KEYWORDS = ("drop_incomplete", "delimiter", "decimal", "header")


def _is_path(value: Any) -> bool:
    return isinstance(value, str | os.PathLike)


def _columns_of(frame: Any, names: Any) -> Any:
    if missing := [name for name in names if name not in frame.columns]:
        raise ValueError(f"the frame lacks the columns {missing}; it has {list(frame.columns)}")
    return frame[list(names)]


def _take_arrays(keywords: dict[str, Any], y: Any) -> NDArray[Any] | None:
    """Turns the points in memory, and `y`, into what the native half takes. Returns the classes."""
    table, columns, label = (
        keywords["points"],
        keywords.pop("columns", None),
        keywords.pop("label", None),
    )
    columns = [columns] if isinstance(columns, str) else columns
    for name in FILE_KEYWORDS:
        if keywords.pop(name, None):
            raise ValueError(f"`{name}` is for reading a file; drop it, and clean the array itself")
    if label is not None:
        if y is not None or not is_frame(table):
            raise ValueError("`label` names the column of a frame that stands in for `y`")
        y, table = _columns_of(table, [label]).iloc[:, 0], table.drop(columns=[label])
    if columns is not None and is_frame(table):
        table = _columns_of(table, columns)
    points = Points.of(table)
    keywords["points"] = points.domain()
    keywords["columns"] = points.names if columns is None else list(map(str, columns))
    if y is None:
        return None
    if keywords.get("targets") is not None:
        raise ValueError("give the labels or `targets`, not both")
    labelled = Labelled.of(y, len(points), keywords.pop("positive", None))
    keywords["targets"] = labelled.target
    return labelled.classes


def _run(name: str, given: Mapping[str, Any], X: Any = None, y: Any = None, **more: Any) -> Any:
    keywords = {key: value for key, value in {**given, **more}.items() if value is not None}
    if X is not None and keywords.setdefault("points", X) is not X:
        raise ValueError("give `X` or `points`, not both")
    if "targets" in keywords and not _is_path(keywords["targets"]):
        keywords["targets"] = lines_of(keywords["targets"])
    classes = None
    if "points" in keywords and not _is_path(keywords["points"]):
        classes = _take_arrays(keywords, y)
    elif y is not None:
        raise ValueError("`y` labels points in memory; give `X` too, or `label` for a file")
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
    network = None
    if isinstance(start, Network):
        network = start.to_json()
    elif start is not None:
        network = pathlib.Path(start).read_text("utf-8-sig")
    return cast(Study, _run("fit", keywords, X, y, n=n, until=until, start=network))


def count(*, n: Numbers, **keywords: Unpack[CountKeywords]) -> Count:
    """The size of S_n, the set of functions that `n` units compute: exact, or an `estimate`."""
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
