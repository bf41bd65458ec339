"""The results that have more to offer than their table."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._labels import bits_of
from ._networks import Network, ReluNetwork
from ._numbers import parsed
from ._result import Result

if TYPE_CHECKING:
    import pandas


def _pick(items: list[dict[str, Any]], key: str, value: int | None, keyword: str) -> dict[str, Any]:
    """The item with this value, which may be left out if there is only one."""
    for item in items:
        if item[key] == value or (value is None and len(items) == 1):
            return item
    held = ", ".join(str(item[key]) for item in items[:20]) + ", …" * (len(items) > 20)
    raise ValueError(f"give `{keyword}` one of those in the result: {held or 'it has none'}")


class Study(Result):
    """The brackets of many targets on one domain, from `explore` or `fit`."""

    @property
    def n(self) -> NDArray[np.int64]:
        """The numbers of units, one for each row of `lower` and `upper`."""
        return np.array(self.data["settings"]["n"], dtype=np.int64)

    @property
    def lower(self) -> NDArray[np.int64]:
        """The proven lower ends, n by sample."""
        return self._ends("lower")

    @property
    def upper(self) -> NDArray[np.int64]:
        """The upper ends, n by sample. A network achieves each."""
        return self._ends("upper")

    @property
    def least_n(self) -> NDArray[np.int64]:
        """With `until`: the lower ends and the upper ends of the least n, 2 by sample."""
        samples = self._until_samples()
        return np.array(
            [[one[end] for one in samples] for end in ("lower", "upper")], dtype=np.int64
        )

    @property
    def columns(self) -> list[str]:
        """The names of the coordinates, if they had any."""
        return list(self.data["domain"].get("columns", []))

    @property
    def points(self) -> NDArray[np.float64]:
        """The points as floats, which may be rounded."""
        rows = self._listed(self.data["domain"], "points")
        return np.array([[float(parsed(text)) for text in row] for row in rows])

    @property
    def targets(self) -> NDArray[np.int64]:
        """The targets as -1 and +1, sample by point."""
        bits = [bits_of(self._listed(sample, "target")) for sample in self._samples()]
        return np.where(np.reshape(bits, (len(bits), self.data["domain"]["m"])), 1, -1)

    def network(self, n: int | None = None, sample: int | None = None) -> Network:
        """The witness of an upper end: at `n` units, or without `n` the one that `until` found.

        `sample` is the target's index. Either may be left out where there is only one.
        """
        if n is None and "until" in self.data:
            samples = self._until_samples()
        else:
            samples = _pick(self.data["results"], "n", n, "n")["samples"]
        stored = _pick(samples, "index", sample, "sample")["network"]
        return Network._of(stored, self._classes, self.columns)

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each n and sample. Those of `until` have no n, and their ends count units."""
        import pandas

        lists = [(row["n"], row["samples"]) for row in self.data["results"]]
        if "until" in self.data:
            lists.append((None, self._until_samples()))
        rows = [
            (
                n,
                one["index"],
                one["lower"],
                one["upper"],
                one["lower"] == one["upper"],
                one.get("reason"),
            )
            for n, samples in lists
            for one in samples
        ]
        return pandas.DataFrame(rows, columns=["n", "sample", "lower", "upper", "proved", "reason"])

    def _ends(self, end: str) -> NDArray[np.int64]:
        ends = [[sample[end] for sample in row["samples"]] for row in self.data["results"]]
        return np.array(ends, dtype=np.int64).reshape(len(ends), len(self._samples()))

    def _samples(self) -> list[dict[str, Any]]:
        rows = self.data["results"]
        return list(rows[0]["samples"]) if rows else self._until_samples()

    def _until_samples(self) -> list[dict[str, Any]]:
        if "until" not in self.data:
            raise AttributeError("the least n was not sought; give `until`")
        return list(self.data["until"]["samples"])

    @staticmethod
    def _listed(holder: dict[str, Any], key: str) -> Any:
        if key not in holder:
            raise AttributeError("a result leaves out generated points and targets when m is large")
        return holder[key]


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


class Memorisers(Result):
    """ReLU networks that make no error, from `memorise`."""

    def network(self, sample: int | None = None, *, control: bool = False) -> ReluNetwork:
        """The network of Lemma 2.2 for a target, or with `control` that of Lemma 2.1."""
        row = _pick(self.data["results"], "index", sample, "sample")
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
    def lower(self) -> NDArray[np.int64]:
        """The lower ends of its studies, study by n by sample."""
        return np.stack([study.lower for study in self.studies])

    @property
    def upper(self) -> NDArray[np.int64]:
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
    kinds = {"explore": Study, "fit": Study, "count": Count, "relu memorise": Memorisers}
    kind = Series if record.parts() else kinds.get(record.command(), Result)
    return kind(record, classes)
