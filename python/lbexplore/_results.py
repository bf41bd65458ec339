"""The results that have more to offer than their table."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._networks import ReluNetwork
from ._numbers import numbers_of, parsed
from ._result import Result
from ._studies import Depth, Linear, Study, pick

if TYPE_CHECKING:
    import pandas


class Count(Result):
    """The sizes of S_n on one domain, from `count`."""

    @property
    def n(self) -> NDArray[np.int64]:
        """The numbers of units."""
        return np.array([row["n"] for row in self.data["results"]], dtype=np.int64)

    @property
    def card(self) -> list[int | None]:
        """The exact size at each n, or None for an estimate or a share."""
        return [int(parsed(row["card"])) if "card" in row else None for row in self.data["results"]]

    def points(self, n: int | None = None) -> NDArray[Any]:
        """With `largest`: the points, as `Fraction`s, on which `n` units reach their `card`."""
        row = pick(self.data["results"], "n", n, "n")
        if "points" not in row:
            raise ValueError("no points were sought; give `largest=True`")
        return numbers_of(row["points"], exact=True)


class Memorisers(Result):
    """ReLU networks that make no error, from `memorise`."""

    def network(self, sample: int | None = None, *, control: bool = False) -> ReluNetwork:
        """The network of Lemma 2.2 for a target, or with `control` that of Lemma 2.1."""
        row = pick(self.data["results"], "index", sample, "sample")
        stored = (row["control"] if control else row)["network"]
        return ReluNetwork._of(stored, self._classes, self.data["domain"].get("columns", []))


class Series(Result):
    """A result for each combination, where `d`, `m`, `domain` or `readout` is a list."""

    @property
    def labels(self) -> list[str]:
        """What tells its results apart: the names of their subfolders."""
        return [label for label, _ in self._record.parts()]

    @property
    def studies(self) -> list[Any]:
        """Its results."""
        return [result_of(part, self._given_classes) for _, part in self._record.parts()]

    @property
    def lower(self) -> NDArray[Any]:
        """The lower ends of its studies, study by n by sample."""
        return np.stack([study.lower for study in self.studies])

    @property
    def upper(self) -> NDArray[Any]:
        """The upper ends of its studies, study by n by sample."""
        return np.stack([study.upper for study in self.studies])

    def __len__(self) -> int:
        return len(self.labels)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.studies)

    def __getitem__(self, place: int) -> Any:
        return self.studies[place]

    def to_pandas(self) -> "pandas.DataFrame":
        """The frames of its results, each with its domain and its output class."""
        import pandas

        frames: list[pandas.DataFrame] = []
        for study in self.studies:
            frame, settings = study.to_pandas(), study.data["settings"]
            domain = study.data.get("domain", settings)
            place = {
                "domain": domain.get("shape"),
                "d": domain["d"],
                "m": domain["m"],
                "readout": settings.get("readout", "plain"),
            }
            frames.append(
                frame.assign(**place)[[*place, *frame.columns.difference(place, sort=False)]]
            )
        return pandas.concat(frames, ignore_index=True)


def result_of(record: _native.Record, classes: NDArray[Any] | None = None) -> Any:
    """The record in the class that suits it."""
    kinds = {
        "explore": Study,
        "fit": Study,
        "depth": Depth,
        "linear": Linear,
        "count": Count,
        "relu memorise": Memorisers,
    }
    kind = Series if record.parts() else kinds.get(record.command(), Result)
    return kind(record, classes)
