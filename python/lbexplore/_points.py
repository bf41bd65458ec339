"""Arrays, lists and frames as exact points."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._numbers import text_of

#: A double holds every integer below this.
EXACT_INTEGERS = 2**53


def is_frame(table: Any) -> bool:
    return hasattr(table, "columns") and hasattr(table, "iloc")


def array_of(values: Any) -> NDArray[Any]:
    """An array in which nothing is rounded, turned into text, or hidden by a mask."""
    if np.ma.isMaskedArray(values):
        unmasked = np.array(values.data, dtype=object)
        unmasked[np.ma.getmaskarray(values)] = None
        return unmasked
    if hasattr(values, "__array__"):
        return np.asarray(values)
    objects = np.array(values, dtype=object)
    kinds = set(map(type, objects.flat))
    if kinds in ({bool}, {float}, {str}) or (kinds == {int} and _fit_64_bits(objects)):
        return np.array(values)
    return objects


def _fit_64_bits(integers: NDArray[Any]) -> bool:
    return integers.size == 0 or (-(2**63) <= int(integers.min()) and int(integers.max()) < 2**63)


def _is_integral(column: NDArray[Any]) -> bool:
    return column.dtype.kind in "bi" or (column.dtype.kind == "u" and _fit_64_bits(column))


def _fits_doubles(column: NDArray[Any]) -> bool:
    if column.dtype.kind == "f":
        return column.dtype.itemsize <= 8
    return _is_integral(column) and bool(np.all(np.abs(column.astype(float)) < EXACT_INTEGERS))


@dataclass(frozen=True)
class Points:
    """Each column keeps its own type, so that a large integer beside a float is not rounded."""

    columns: list[NDArray[Any]]
    #: Empty unless they came from a frame.
    names: list[str]
    #: The place of the first row in what the caller gave.
    first: int = 0

    @classmethod
    def of(cls, table: Any) -> "Points":
        if is_frame(table):
            shape = table.shape
            columns = [_column_of(table.iloc[:, place]) for place in range(shape[1])]
            names = [str(name) for name in table.columns]
        else:
            array = _matrix_of(table)
            shape, columns, names = array.shape, list(array.T), []
        if not columns:
            raise ValueError(f"the points have shape {shape}; give at least one column")
        return cls(columns, names)

    def __len__(self) -> int:
        return len(self.columns[0])

    def chunks(self) -> Iterator["Points"]:
        """Runs of rows that are each few enough for a domain."""
        rows = max(1, min(_native.MOST_POINTS, _native.MOST_COORDINATES // len(self.columns)))
        for first in range(0, len(self), rows):
            yield Points(
                [column[first : first + rows] for column in self.columns], self.names, first
            )

    def domain(self) -> _native.Domain:
        d = len(self.columns)
        if all(map(_is_integral, self.columns)):
            return _native.Domain.of_integers(self._stacked(np.int64).tobytes(), d)
        if all(map(_fits_doubles, self.columns)):
            floats = self._stacked(np.float64)
            for row, place in np.argwhere(~np.isfinite(floats))[:1]:
                self._text(row, place)  # It refuses them.
            return _native.Domain.of_floats(floats.tobytes(), d)
        texts = [self._text(row, place) for row in range(len(self)) for place in range(d)]
        return _native.Domain.of_fractions(texts, d)

    def _stacked(self, dtype: type[np.number[Any]]) -> NDArray[Any]:
        return np.stack([column.astype(dtype) for column in self.columns], axis=1)

    def _text(self, row: int, place: int) -> str:
        """One coordinate, or a refusal that says where it is."""
        try:
            return text_of(self.columns[place][row])
        except ValueError as error:
            column = repr(self.names[place]) if self.names else place
            cell = f"row {self.first + row} (from 0), column {column}"
            raise ValueError(f"{cell}: {error}; mend it, or drop the row") from None


def _column_of(series: Any) -> NDArray[Any]:
    # The nullable types of pandas would come out as floats.
    is_of_numpy = isinstance(series.dtype, np.dtype)
    return np.asarray(series.to_numpy(dtype=None if is_of_numpy else object))


def _matrix_of(table: Any) -> NDArray[Any]:
    array = array_of(table)
    if array.ndim == 1 and array.dtype == object and all(np.ndim(row) == 1 for row in array):
        for place, row in enumerate(array):
            if len(row) != len(array[0]):
                raise ValueError(
                    f"row {place} (from 0) has {len(row)} coordinates and the first has "
                    f"{len(array[0])}; give them all the same number"
                )
    if array.ndim != 2:
        advice = "; for points on a line, use reshape(-1, 1)" if array.ndim == 1 else ""
        raise ValueError(
            f"the points have shape {array.shape}; give one row for each point{advice}"
        )
    return array
