"""Labels in their own types, and targets as text."""

import ast
import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._tables import Column, array_of, frame_columns, objects_of, plain


def _value_of(name: str) -> Any:
    """A stored label as a reader of tables would take it."""
    is_literal = re.fullmatch(r"True|False|-?(0|[1-9][0-9]{0,99})(\.[0-9]+)?(e[-+][0-9]+)?", name)
    return ast.literal_eval(name) if is_literal else name


def _literal_of(label: Any, name: str) -> str:
    """The label as Python writes it. For one that has no literal, such as a date, its name."""
    literal = repr(plain(label))
    try:
        ast.literal_eval(literal)
    except (ValueError, SyntaxError):
        return repr(_value_of(name))
    return literal


def keep_classes(table: _native.Table, labels: Column) -> NDArray[Any]:
    """The labels for -1 and +1 as they were given. The table learns how to store them."""
    (negative, negative_row), (positive, positive_row) = table.classes()
    if negative_row is None:
        classes = objects_of([negative, labels.values[positive_row]])
    else:
        classes = labels.values[[negative_row, positive_row]]
    literals = (_literal_of(classes[0], negative), _literal_of(classes[1], positive))
    if literals != (repr(_value_of(negative)), repr(_value_of(positive))):
        table.set_literals(literals)
    return classes


def stored_classes(source: Mapping[str, Any]) -> NDArray[Any]:
    """The labels for -1 and +1, from the `targets` in the settings of a result."""
    if source["source"] != "label":
        return np.array([-1, 1])
    if "literals" in source:
        classes = [ast.literal_eval(literal) for literal in source["literals"]]
    else:
        negative = source["negative"] or f"not {source['positive']}"
        classes = [_value_of(negative), _value_of(source["positive"])]
    is_of_tuples = any(isinstance(label, tuple) for label in classes)
    return objects_of(classes) if is_of_tuples else array_of(classes)


def lines_of(targets: Any, m: int | None) -> list[str]:
    """Targets as a targets file has them, from such lines or from rows of 0 and 1, or of ±1."""
    if columns := frame_columns(targets):
        matrix = np.stack([column.values.astype(object) for column in columns], axis=1)
    else:
        matrix = array_of(targets)
    if 0 < matrix.size == len(np.atleast_1d(matrix)) and all(
        isinstance(t, str) for t in matrix.flat
    ):
        return list(matrix.flat)
    matrix = np.atleast_2d(matrix)
    values = set(matrix.flat)
    if matrix.ndim != 2 or not values or not (values <= {0, 1} or values <= {-1, 1}):
        raise ValueError("give `targets` a row for each target, all of 0 and 1, or of -1 and 1")
    if len(matrix) == m != matrix.shape[1]:
        raise ValueError(f"`targets` has a row for each of the {m} points; transpose it")
    return ["".join(row) for row in np.where(matrix == 1, "1", "0")]


def bits_of(line: str) -> NDArray[np.bool_]:
    """Where a target is +1."""
    return np.asarray(np.frombuffer(line.encode(), dtype=np.uint8) == ord("1"))
