"""The keywords that several functions share. Each is the name of a flag."""

from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict

Path: TypeAlias = str | PathLike[str]
#: 3, [1, 2, 4], range(1, 9) or "1..8".
Numbers: TypeAlias = SupportsIndex | Iterable[SupportsIndex] | str
#: One name, or several.
Names: TypeAlias = str | Iterable[str]
#: Gets the name of the phase, the items that are done, and the number of all its items.
Progress: TypeAlias = Callable[[str, int, int], object]


class Means(TypedDict, total=False):
    """They decide whether and when work ends, never what it finds."""

    threads: int | None
    memory: int | str | None
    kernel: str | None
    time_limit: float | None
    quiet: bool
    progress: Progress | None


class Sources(Means, total=False):
    """Which points, and where the result goes."""

    d: Numbers | None
    m: Numbers | None
    domain: Names | None
    points: Any
    columns: Any
    drop_incomplete: bool
    delimiter: str | None
    decimal: Literal["point", "comma"] | None
    header: int | None
    seed: int
    out: Path | None


class Effort(Sources, total=False):
    """How much work may be done."""

    effort: float | None
    exact: bool
    shard: str | None


class Work(Effort, total=False):
    """The same, in an output class."""

    readout: Names


class Level(TypedDict, total=False):
    """The values at which the statements are read."""

    lambda_: float
    p: Literal[1, 2]
    confidence: float


class Labelling(TypedDict, total=False):
    """Which targets, other than `y`."""

    label: Any
    positive: Any
    targets: Any
    function: Names | None
    samples: int | None


class ExploreKeywords(Work, Level, total=False):
    samples: int


class FitKeywords(Work, Labelling, total=False):
    against_random: bool | int
    null: Literal["uniform", "shuffled"]


class TargetKeywords(Effort, Labelling, total=False):
    pass


class CountKeywords(Work, total=False):
    histogram: bool
    estimate: bool
    largest: bool
    list: Path | None


class BoundsKeywords(Means, Level, total=False):
    readout: Names
    r: float
    figures: bool
    out: Path | None


class MemoriseKeywords(Sources, Labelling, total=False):
    pass
