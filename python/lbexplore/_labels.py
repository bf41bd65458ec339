"""Labels of any type as a target, and back."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._numbers import shown
from ._points import array_of

LISTED_VALUES = 20


def _objects(values: Any) -> NDArray[Any]:
    """One item for each value, even if that is a tuple."""
    return np.fromiter(values, dtype=object, count=len(values))


def _vector_of(y: Any) -> NDArray[Any]:
    is_of_tuples = isinstance(y, list | tuple) and any(isinstance(label, tuple) for label in y)
    vector = _objects(y) if is_of_tuples else array_of(y)
    if vector.ndim == 2 and vector.shape[1] == 1:
        vector = vector[:, 0]
    if vector.ndim != 1:
        raise ValueError(f"the labels have shape {vector.shape}; give one label for each point")
    return vector


def _is_missing(label: Any) -> bool:
    try:
        return label is None or bool(label != label)
    except TypeError:
        # The NA of pandas is neither equal nor unequal to itself.
        return True


def _ascending(labels: list[Any]) -> list[Any]:
    """As the command sorts them: numbers by value, then words in any letter case."""

    def key(label: Any) -> tuple[Any, ...]:
        value = _value_of(label) if isinstance(label, str) else label
        if isinstance(value, str):
            return (0, 0) if value == "-" else (2, value.lower(), value)
        return (1, value)

    try:
        return sorted(labels, key=key)
    except TypeError:
        return sorted(labels, key=str)


def _name_of(label: Any) -> str:
    is_whole = isinstance(label, float | np.floating) and float(label).is_integer()
    return str(int(label) if is_whole else label)


def _value_of(name: str) -> Any:
    """A stored label as a reader of tables would take it."""
    if name in ("True", "False"):
        return name == "True"
    for kind in (int, float):
        try:
            number = kind(name)
        except ValueError:
            continue
        if abs(number) < float("inf"):
            return number
    return name


def _first_rows(labels: NDArray[Any]) -> dict[Any, int]:
    """Each value, with the first row that has it."""
    first_rows: dict[Any, int] = {}
    for row, label in enumerate(labels):
        try:
            is_new = label not in first_rows
        except TypeError:
            raise ValueError(f"row {row} (from 0): {shown(label)} cannot be a label") from None
        if is_new and _is_missing(label):
            raise ValueError(f"row {row} (from 0) has no label, but {shown(label)}; drop the row")
        first_rows.setdefault(label, row)
    return first_rows


@dataclass(frozen=True)
class Labelled:
    """A column of labels as a target."""

    #: What the native half takes: the JSON of the labels' names, and a 0 or 1 for each row.
    target: tuple[str, str]
    #: The label for -1 and the label for +1.
    classes: NDArray[Any]

    @classmethod
    def of(cls, y: Any, rows: int, positive: Any) -> "Labelled":
        """Without `positive`, the greater of two values is +1."""
        labels = _vector_of(y)
        if len(labels) != rows:
            raise ValueError(f"there are {rows} points and {len(labels)} labels; give one for each")
        first_rows = _first_rows(labels)
        values = _ascending(list(first_rows))
        listed = ", ".join(map(shown, values[:LISTED_VALUES])) + ", …" * (
            len(values) > LISTED_VALUES
        )
        if positive is None and len(values) > 2:
            raise ValueError(
                f"the labels have more than two values ({listed}); give `positive` one of them, "
                "to set it against the rest"
            )
        if positive is not None and positive not in values:
            raise ValueError(f"no label is {shown(positive)}; give `positive` one of {listed}")
        chosen = values.pop(-1 if positive is None else values.index(positive))
        if len(values) == 1:
            classes = labels[[first_rows[values[0]], first_rows[chosen]]]
        else:
            classes = _objects([f"not {_name_of(chosen)}", chosen])
        column = getattr(y, "name", None)
        names = {
            "column": "y" if column is None else str(column),
            "positive": _name_of(chosen),
            "negative": _name_of(classes[0]) if values else None,
        }
        line = "".join("1" if label == chosen else "0" for label in labels)
        return cls((json.dumps(names), line), classes)


def stored_classes(source: Mapping[str, Any]) -> NDArray[Any]:
    """The labels for -1 and +1, from the `targets` in the settings of a result."""
    if source["source"] != "label":
        return np.array([-1, 1])
    negative = source["negative"] or f"not {source['positive']}"
    return array_of([_value_of(negative), _value_of(source["positive"])])


def lines_of(targets: Any) -> list[str]:
    """Targets as a targets file has them, from such lines or from rows of 0 and 1, or of ±1."""
    if all(isinstance(target, str) for target in targets):
        return list(targets)
    matrix = np.atleast_2d(array_of(targets))
    if matrix.ndim != 2 or not any(np.isin(matrix, [low, 1]).all() for low in (0, -1)):
        raise ValueError("give `targets` a row for each target, all of 0 and 1, or of -1 and 1")
    return ["".join(row) for row in np.where(matrix == 1, "1", "0")]


def bits_of(line: str) -> NDArray[np.bool_]:
    """Where a target is +1."""
    return np.asarray(np.frombuffer(line.encode(), dtype=np.uint8) == ord("1"))
