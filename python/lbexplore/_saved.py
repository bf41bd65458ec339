"""The commands that start from a result, in memory or on disk."""

import json
import os
from collections.abc import Iterable
from typing import Any, Unpack

from . import _native
from ._display import Display
from ._keywords import Means, Numbers, Path
from ._result import Result
from ._results import result_of


class Report:
    """What `verify` or `certify` did. It prints as the command's page.

    Its attributes are the fields of the command's JSON, such as `networks` or `certificates`.
    """

    def __init__(self, fields: str, text: str) -> None:
        self.__dict__.update(json.loads(fields))
        self._text = text

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"the report has no field {name!r}")

    def __repr__(self) -> str:
        return self._text.rstrip()


def _record_of(result: Result | Path) -> _native.Record:
    return result._record if isinstance(result, Result) else _native.Record.load(result)


def load(path: Path) -> Any:
    """The `Result` in a `result.json` or its folder, from this module or from the command."""
    return result_of(_native.Record.load(path))


def verify(result: Result | Path, *, lower: bool = False, **means: Unpack[Means]) -> Report:
    """Checks what a result claims, and raises `RuntimeError` at the first claim that is false.

    `lower` also proves the lower ends again, which takes about as long as the run did.
    """
    keywords: dict[str, Any] = dict(means)
    with Display(keywords) as display:
        return Report(*_record_of(result).verify(lower, keywords, display))


def certify(
    result: Result | Path,
    out: Path,
    *,
    n: Numbers | None = None,
    sample: Numbers | None = None,
    effort: float | None = None,
    exact: bool = False,
    **means: Unpack[Means],
) -> Report:
    """Writes certificates of the lower ends into the folder `out`, for other programs to check."""
    keywords: dict[str, Any] = dict(means, n=n, sample=sample, effort=effort, exact=exact)
    with Display(keywords) as display:
        return Report(*_record_of(result).certify(out, keywords, display))


def merge(shards: Iterable[Result | Path]) -> Any:
    """Joins the shards of one run into the `Result` of an unsharded run."""
    named = [
        (f"result {place}" if isinstance(shard, Result) else os.fspath(shard), _record_of(shard))
        for place, shard in enumerate(shards)
    ]
    return result_of(_native.merge(named, {}, Display({})))
