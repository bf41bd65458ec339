"""Arrays, lists and frames as columns, for the native half to read as it reads a file."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
from numpy.typing import NDArray

from ._numbers import shown, text_of

#: The types that the native half reads in bulk, by the kind of a dtype.
PACKED = {"b": "bool", "i": "int64", "u": "int64", "f": "float64"}


@dataclass(frozen=True)
class Column:
    """Each column keeps its own type, so that a large integer beside a float is not rounded."""

    #: None in an array.
    name: str | None
    values: NDArray[Any]
    #: Its values in ascending order, if that is not the order of numbers or words.
    order: Sequence[Any] = ()

    def native(self) -> tuple[str | None, Any, list[Any]]:
        values, order = self.values, [cell_of(value) for value in self.order]
        kind = values.dtype.kind
        if kind in PACKED and values.itemsize <= 8 and (kind != "u" or _fit_64_bits(values)):
            return self.name, (PACKED[kind], values.astype(PACKED[kind]).tobytes()), order
        return self.name, [cell_of(value) for value in values], order

    def rows(self, first: int, count: int) -> "Column":
        return replace(self, values=self.values[first : first + count])


def _is_missing(value: Any) -> bool:
    try:
        return value is None or (not isinstance(value, np.ndarray) and bool(value != value))
    except TypeError:
        # The NA of pandas is neither equal nor unequal to itself.
        return True


def plain(value: Any) -> Any:
    """A value of NumPy's in Python's own type, where there is one that holds it exactly."""
    return value.item() if isinstance(value, np.generic) and value.dtype.kind in "biufSU" else value


def cell_of(value: Any) -> str | bool | int | float | tuple[str]:
    """A value as the native half takes it. A number that fits no machine word is in a tuple."""
    value = plain(value)
    if isinstance(value, str | float) or (isinstance(value, int) and abs(value) < 2**63):
        return value
    if _is_missing(value):
        return ""
    try:
        return (text_of(value),)
    except ValueError:
        return str(value)


def objects_of(values: Any) -> NDArray[Any]:
    """One item for each value, even if that is a tuple."""
    return np.fromiter(values, dtype=object, count=len(values))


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


def _wrapped(value: Any) -> Any:
    """A frame or a series of any library as one of narwhals. Anything else stays as it is."""
    if arrow := sys.modules.get("pyarrow"):
        if isinstance(value, arrow.RecordBatch):
            value = arrow.table(value)
        elif isinstance(value, arrow.Array):
            value = arrow.chunked_array([value])
    if (pandas := sys.modules.get("pandas")) and isinstance(value, pandas.Categorical):
        value = pandas.Series(value)
    return nw.from_native(value, pass_through=True, allow_series=True)


def _column_of(name: Any, series: nw.Series[Any]) -> Column:
    dtype = series.dtype
    # Integers with a gap would come out as floats.
    is_whole = dtype.is_integer() and dtype not in (nw.Int128, nw.UInt128) or dtype == nw.Boolean
    if dtype.is_float() or (is_whole and not series.null_count()):
        return Column(str(name), series.to_numpy())
    order = series.cat.get_categories().to_list() if nw.is_ordered_categorical(series) else []
    return Column(str(name), objects_of(series.to_list()), order)


def frame_columns(table: Any) -> list[Column] | None:
    """The columns of a frame, or None if this is no frame."""
    if isinstance(table, np.ndarray) and table.dtype.names and table.ndim == 1:
        return [Column(name, array_of(table[name])) for name in table.dtype.names]
    frame = _wrapped(table)
    if isinstance(frame, nw.LazyFrame):
        raise ValueError("the frame is lazy; give what its collect() returns")
    if not isinstance(frame, nw.DataFrame):
        return None
    return [_column_of(name, frame.get_column(name)) for name in frame.columns]


def array_columns(table: Any, advice: str) -> list[Column]:
    """The columns of an array or a list of rows. `advice` is for a flat list of numbers."""
    if hasattr(table, "toarray"):
        raise ValueError("the points are a sparse matrix; give what its toarray() returns")
    array = array_of(table)
    if array.ndim == 0:
        raise ValueError(f"a {type(table).__name__} is no table; give an array, rows or a frame")
    if array.ndim == 1 and array.dtype == object and all(np.ndim(row) == 1 for row in array):
        for place, row in enumerate(array):
            if len(row) != len(array[0]):
                raise ValueError(
                    f"row {place} (from 0) has {len(row)} coordinates and the first has "
                    f"{len(array[0])}; give them all the same number"
                )
    if array.ndim != 2 or array.shape[1] == 0:
        remedy = advice if array.ndim == 1 else "give a row of coordinates for each point"
        raise ValueError(f"the points have shape {array.shape}; {remedy}")
    if array.dtype.kind not in PACKED:
        for (row, column), value in np.ndenumerate(array):
            if isinstance(cell := cell_of(value), str) and cell:
                raise ValueError(
                    f"row {row} (from 0), column {column}: {shown(value)} is not a finite real "
                    "number; mend it, or drop the row"
                )
    return [Column(None, values) for values in array.T]


def label_column(y: Any) -> Column:
    series = _wrapped(y)
    if isinstance(series, nw.Series):
        columns = [_column_of("y" if series.name in (None, "") else series.name, series)]
    else:
        columns = frame_columns(y) or []
    if len(columns) == 1:
        return columns[0]
    is_of_tuples = isinstance(y, list | tuple) and any(isinstance(label, tuple) for label in y)
    vector = objects_of(y) if is_of_tuples else array_of(y)
    if vector.shape not in ((vector.size,), (vector.size, 1)):
        raise ValueError(f"the labels have shape {vector.shape}; give one label for each point")
    return Column("y", vector.reshape(-1), _order_of(vector.reshape(-1)))


def _order_of(labels: NDArray[Any]) -> list[Any]:
    """The text of tuples, or of spans of time, would sort otherwise than they do."""
    if labels.dtype.kind not in "Om" or any(isinstance(label, str) for label in labels):
        return []
    try:
        return sorted({label for label in labels if not _is_missing(label)})
    except TypeError:
        return []
