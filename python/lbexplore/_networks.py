"""Networks with exact weights, evaluated exactly."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._labels import bits_of
from ._numbers import numbers_of, text_of
from ._tables import Column, array_columns, array_of, frame_columns


class Weights(NamedTuple):
    """Unit i is sgn(v[i] · x + b[i]), and the output is the sign of w · units + bias."""

    v: NDArray[Any]
    b: NDArray[Any]
    #: None in the class `any`, which has `Network.positive` instead.
    w: NDArray[Any] | None
    #: None unless the class is `bias`.
    bias: Any


class _Classifier:
    """A network in the form that results use, with the names around it."""

    #: The label for -1 and the label for +1.
    classes: NDArray[Any]
    #: The names of the coordinates, if they had any.
    columns: list[str]
    _stored: dict[str, Any]
    #: Tells the native half how to read it.
    _KIND: ClassVar[str]

    @property
    def _d(self) -> int:
        if "layers" in self._stored:
            return len(self._stored["layers"][0]["weights"][0])
        return len(self._stored["units"][0]["v"]) if self._stored["units"] else 0

    @classmethod
    def _of(cls, stored: dict[str, Any], classes: NDArray[Any], columns: list[str]) -> Self:
        network = cls.__new__(cls)
        network._stored, network.classes, network.columns = stored, classes, columns
        return network

    def to_json(self) -> str:
        """The network as results hold it."""
        return json.dumps(self._stored)

    def _coordinates(self, X: Any) -> list[Column]:
        """A frame's columns are found by name, if the network's have names."""
        frame = frame_columns(X)
        if not frame:
            remedy = f"numpy.asarray(X).reshape({'-1, 1' if self._d == 1 else '1, -1'})"
            if self._d > 1 and hasattr(X, "to_frame") and hasattr(X, "index"):
                remedy = "X.to_frame().T"  # A row of pandas keeps its names this way.
            return array_columns(X, f"give a row for each: {remedy}")
        if not self.columns:
            return [replace(column, name=None) for column in frame]
        by_name = {str(column.name).strip(): column for column in frame}
        if missing := [name for name in self.columns if name not in by_name]:
            raise ValueError(f"the frame lacks the columns {missing}; add them, or give an array")
        return [by_name[name] for name in self.columns]

    def _evaluate(self, X: Any, evaluate: Callable[[str, str, _native.Table], Any]) -> list[Any]:
        """The outputs for each run of rows that is short enough for a table."""
        network, columns, outputs = self.to_json(), self._coordinates(X), []
        names = [column.name for column in columns if column.name]
        count = max(1, min(_native.MOST_POINTS, _native.MOST_COORDINATES // len(columns)))
        for first in range(0, len(columns[0].values), count):
            chunk = [column.rows(first, count).native() for column in columns]
            try:
                table = _native.Table.of_columns(chunk, None, {"columns": names})
            except ValueError as error:
                # The remedies are keywords of `fit`.
                cause = str(error).partition(", or give `")[0]
                raise ValueError(f"from row {first} on, {cause}" if first else cause) from None
            outputs.append(evaluate(self._KIND, network, table))
        return outputs

    def _values(self, X: Any) -> NDArray[Any]:
        chunks = self._evaluate(X, _native.values)
        return numbers_of([text for chunk in chunks for text in chunk], exact=True)

    def predict(self, X: Any) -> NDArray[Any]:
        """The label of each row, in exact arithmetic. An output of 0 counts as +1."""
        signs = "".join(self._evaluate(X, _native.signs))
        return self.classes[bits_of(signs).astype(np.intp)]


class Network(_Classifier):
    """A network of signum units, in which sgn(0) = +1 at the units and at the output."""

    _KIND = "signum"

    def __init__(
        self, v: Any, b: Any, w: Any, bias: Any = None, *, classes: Sequence[Any] = (-1, 1)
    ) -> None:
        """The network sgn(w · sgn(v x + b) + bias), with a row of `v` for each unit.

        `classes` are its labels for -1 and for +1.
        """
        v, b, w = array_of(v), array_of(b), array_of(w)
        if v.ndim != 2 or not b.shape == w.shape == v.shape[:1]:
            raise ValueError(
                f"v, b and w have shapes {v.shape}, {b.shape} and {w.shape}; "
                "give (units, d), (units,) and (units,)"
            )
        if len(classes) != 2:
            raise ValueError(f"give `classes` two labels, not {len(classes)}")
        units = [
            {"w": text_of(weight), "v": list(map(text_of, row)), "b": text_of(offset)}
            for row, offset, weight in zip(v, b, w, strict=True)
        ]
        self._stored = {"units": units} if bias is None else {"units": units, "bias": text_of(bias)}
        self.classes, self.columns = array_of(classes), []

    @property
    def readout(self) -> str:
        """Its output class: `plain`, `bias` or `any`."""
        return (
            "any" if "positive" in self._stored else "bias" if "bias" in self._stored else "plain"
        )

    @property
    def positive(self) -> list[str] | None:
        """In the class `any`: the patterns of the units, as in "011", on which it gives +1."""
        patterns: Iterable[str] | None = self._stored.get("positive")
        return None if patterns is None else list(patterns)

    def weights(self, exact: bool = False) -> Weights:
        """Arrays of floats, which may be rounded, or with `exact` of `Fraction`s."""
        units, bias = self._stored["units"], self._stored.get("bias")

        def field(name: str) -> NDArray[Any]:
            return numbers_of([unit[name] for unit in units], exact)

        w = None if self.readout == "any" else field("w")
        return Weights(
            field("v"), field("b"), w, None if bias is None else numbers_of(bias, exact).item()
        )

    def _over(self, columns: list[str]) -> Self:
        """The same function of coordinates with these names, which may be more than its own."""
        if columns in ([], self.columns):
            return self
        if missing := [name for name in self.columns if name not in columns]:
            raise ValueError(f"`start` needs the coordinates {missing}; add them to `columns`")

        def moved(unit: dict[str, Any]) -> dict[str, Any]:
            weights = dict(zip(self.columns, unit["v"], strict=True))
            return {**unit, "v": [weights.get(name, "0") for name in columns]}

        stored = {**self._stored, "units": [moved(unit) for unit in self._stored["units"]]}
        return self._of(stored, self.classes, columns)

    def values(self, X: Any) -> NDArray[Any]:
        """The output at each row before its sign is taken, as a `Fraction`."""
        return self._values(X)

    def __repr__(self) -> str:
        return "\n".join(_native.equations(self.to_json(), self.columns))


class _Layered(_Classifier):
    def layers(self, exact: bool = False) -> list[tuple[NDArray[Any], NDArray[Any]]]:
        """The weights, with a row for each unit, and the biases: floats, or `Fraction`s."""
        layers = self._stored["layers"]
        return [
            (numbers_of(one["weights"], exact), numbers_of(one["biases"], exact)) for one in layers
        ]

    def __repr__(self) -> str:
        widths = [len(layer["biases"]) for layer in self._stored["layers"][:-1]]
        return f"<{type(self).__name__} with hidden layers of widths {widths}>"


class LayeredNetwork(_Layered):
    """Layers of signum units, in which sgn(0) = +1. The last has one unit, the output."""

    _KIND = "layered"


class ReluNetwork(_Layered):
    """Layers with a ReLU after each but the last."""

    _KIND = "relu"

    def values(self, X: Any) -> NDArray[Any]:
        """The output at each row, as a `Fraction`."""
        return self._values(X)
