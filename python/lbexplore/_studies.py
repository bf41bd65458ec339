"""The results that have an entry for each n and each target."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._labels import bits_of
from ._networks import LayeredNetwork, Network
from ._numbers import parsed
from ._result import Result

if TYPE_CHECKING:
    import pandas

#: What a result holds about one target at one n.
Sample = dict[str, Any]


def pick(items: list[dict[str, Any]], key: str, value: int | None, keyword: str) -> dict[str, Any]:
    """The item with this value, which may be left out if there is only one."""
    for item in items:
        if item[key] == value or (value is None and len(items) == 1):
            return item
    held = ", ".join(str(item[key]) for item in items[:20]) + ", …" * (len(items) > 20)
    raise ValueError(f"give `{keyword}` one of those in the result: {held or 'it has none'}")


def _listed(holder: dict[str, Any], key: str) -> Any:
    if key not in holder:
        raise AttributeError("a result leaves out generated points and targets when m is large")
    return holder[key]


class _Sampled(Result):
    """Many targets on one domain."""

    @property
    def n(self) -> NDArray[np.int64]:
        """The numbers of units, one for each row of `upper`."""
        return np.array(self.data["settings"]["n"], dtype=np.int64)

    @property
    def columns(self) -> list[str]:
        """The names of the coordinates, if they had any."""
        return list(self.data["domain"].get("columns", []))

    @property
    def points(self) -> NDArray[np.float64]:
        """The points as floats, which may be rounded."""
        rows = _listed(self.data["domain"], "points")
        return np.array([[float(parsed(text)) for text in row] for row in rows])

    @property
    def targets(self) -> NDArray[np.int64]:
        """The targets as -1 and +1, sample by point."""
        bits = [bits_of(_listed(sample, "target")) for sample in self._samples()]
        return np.where(np.reshape(bits, (len(bits), self.data["domain"]["m"])), 1, -1)

    def _matrix(self, field: Callable[[Sample], Any], dtype: DTypeLike = np.int64) -> NDArray[Any]:
        """One field, n by sample."""
        rows = [[field(sample) for sample in row["samples"]] for row in self.data["results"]]
        return np.array(rows, dtype=dtype).reshape(len(rows), len(self._samples()))

    def _frame(self, **fields: Callable[[Sample], Any]) -> "pandas.DataFrame":
        """A row for each n and sample."""
        import pandas

        lists = [(row["n"], row["samples"]) for row in self.data["results"]]
        if "until" in self.data:
            lists.append((None, self._until_samples()))
        rows = [
            (n, sample["index"], *(field(sample) for field in fields.values()))
            for n, samples in lists
            for sample in samples
        ]
        return pandas.DataFrame(rows, columns=["n", "sample", *fields])

    def _sample(self, n: int | None, index: int | None) -> Sample:
        if n is None and "until" in self.data:
            samples = self._until_samples()
        else:
            samples = pick(self.data["results"], "n", n, "n")["samples"]
        return pick(samples, "index", index, "sample")

    def _samples(self) -> list[Sample]:
        rows = self.data["results"]
        return list(rows[0]["samples"]) if rows else self._until_samples()

    def _until_samples(self) -> list[Sample]:
        if "until" not in self.data:
            raise AttributeError("the least n was not sought; give `until`")
        return list(self.data["until"]["samples"])


class Study(_Sampled):
    """The brackets of many targets on one domain, from `explore` or `fit`."""

    @property
    def lower(self) -> NDArray[np.int64]:
        """The proven lower ends, n by sample."""
        return self._matrix(lambda sample: sample["lower"])

    @property
    def upper(self) -> NDArray[np.int64]:
        """The upper ends, n by sample. A network achieves each."""
        return self._matrix(lambda sample: sample["upper"])

    @property
    def least_n(self) -> NDArray[np.int64]:
        """With `until`: the lower ends and the upper ends of the least n, 2 by sample."""
        samples = self._until_samples()
        ends = [[sample[end] for sample in samples] for end in ("lower", "upper")]
        return np.array(ends, dtype=np.int64)

    @property
    def enclosure(self) -> NDArray[np.int64]:
        """The least and the most that the true quantile can be at 95% confidence, 2 by n."""
        rows = [row.get("enclosure") for row in self.data["results"]]
        if None in rows:
            raise AttributeError("the result has no enclosure; `explore` gives one")
        return np.array([[row[end] for row in rows] for end in ("least", "most")], dtype=np.int64)

    def network(self, n: int | None = None, sample: int | None = None) -> Network:
        """The witness of an upper end: at `n` units, or without `n` the one that `until` found.

        `sample` is the target's index. Either may be left out where there is only one.
        """
        return Network._of(self._sample(n, sample)["network"], self._classes, self.columns)

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each n and sample. Those of `until` have no n, and their ends count units."""
        return self._frame(
            lower=lambda sample: sample["lower"],
            upper=lambda sample: sample["upper"],
            proved=lambda sample: sample["lower"] == sample["upper"],
            reason=lambda sample: sample.get("reason"),
        )


class Depth(_Sampled):
    """The same number of hidden units in one layer and in two, from `depth`."""

    @property
    def upper(self) -> NDArray[np.int64]:
        """The errors of the best two-layer networks that were found, n by sample."""
        return self._matrix(lambda sample: sample["upper"])

    @property
    def shallow(self) -> NDArray[np.int64]:
        """The lower ends and the upper ends for one layer with a bias, 2 by n by sample."""
        lower = self._matrix(lambda sample: sample["shallow"]["lower"])
        return np.stack([lower, self._matrix(lambda sample: sample["shallow"]["upper"])])

    @property
    def verdicts(self) -> NDArray[np.str_]:
        """Whether depth "helps", "cannot" or is "open", n by sample."""
        return self._matrix(lambda sample: sample["depth"], np.str_)

    @property
    def least_n(self) -> NDArray[np.int64]:
        """With `until`: one layer's lower and upper ends, and two layers' units, 3 by sample."""
        rows = [
            (one["shallow"]["lower"], one["shallow"]["upper"], one["upper"])
            for one in self._until_samples()
        ]
        return np.array(rows, dtype=np.int64).reshape(-1, 3).T

    def network(self, n: int | None = None, sample: int | None = None) -> LayeredNetwork:
        """The two-layer network, chosen as in `Study.network`."""
        return LayeredNetwork._of(self._sample(n, sample)["network"], self._classes, self.columns)

    def shallow_network(self, n: int | None = None, sample: int | None = None) -> Network:
        """The one-layer network that stands beside it."""
        stored = self._sample(n, sample)["shallow"]["network"]
        return Network._of(stored, self._classes, self.columns)

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each n and sample. Those of `until` have no n, and their ends count units."""
        return self._frame(
            upper=lambda sample: sample["upper"],
            shallow_lower=lambda sample: sample["shallow"]["lower"],
            shallow_upper=lambda sample: sample["shallow"]["upper"],
            depth=lambda sample: sample["depth"],
        )


class Linear(_Sampled):
    """The squared distances of targets to networks with a linear output, from `linear`."""

    @property
    def lower(self) -> NDArray[Any]:
        """The proven lower ends as `Fraction`s, n by sample."""
        return self._matrix(lambda sample: parsed(sample["lower"]), object)

    @property
    def upper(self) -> NDArray[Any]:
        """The upper ends as `Fraction`s, n by sample. A network achieves each."""
        return self._matrix(lambda sample: parsed(sample["upper"]), object)

    def network(self, n: int | None = None, sample: int | None = None) -> Network:
        """The witness of an upper end, whose `values` are at that squared distance."""
        return Network._of(self._sample(n, sample)["network"], self._classes, self.columns)

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each n and sample, with the ends as floats, which may be rounded."""
        return self._frame(
            lower=lambda sample: float(parsed(sample["lower"])),
            upper=lambda sample: float(parsed(sample["upper"])),
            proved=lambda sample: sample["lower"] == sample["upper"],
            reason=lambda sample: sample["reason"],
        )
