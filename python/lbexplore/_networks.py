"""Networks with exact weights, evaluated exactly."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._labels import bits_of
from ._numbers import parsed, text_of
from ._points import Points, array_of, is_frame


class Weights(NamedTuple):
    """Unit i is sgn(v[i] · x + b[i]), and the output is the sign of w · units + bias."""

    v: NDArray[Any]
    b: NDArray[Any]
    #: None in the class `any`, which has `Network.positive` instead.
    w: NDArray[Any] | None
    #: None unless the class is `bias`.
    bias: Any


def _numbers(texts: Any, exact: bool) -> NDArray[Any]:
    fractions = np.vectorize(parsed, otypes=[object])(np.array(texts, dtype=object))
    return np.asarray(fractions if exact else fractions.astype(float))


class _Classifier:
    """A network in the form that results use, with the names around it."""

    #: The label for -1 and the label for +1.
    classes: NDArray[Any]
    #: The names of the coordinates, if they had any.
    columns: list[str]
    _stored: dict[str, Any]

    @classmethod
    def _of(cls, stored: dict[str, Any], classes: NDArray[Any], columns: list[str]) -> Self:
        network = cls.__new__(cls)
        network._stored, network.classes, network.columns = stored, classes, columns
        return network

    def to_json(self) -> str:
        """The network as results hold it."""
        return json.dumps(self._stored)

    def _evaluate(self, X: Any, evaluate: Callable[[str, _native.Domain], Any]) -> list[Any]:
        """A frame's columns are found by name, if the network's have names."""
        network = self.to_json()
        if is_frame(X) and self.columns and self.columns != [str(name) for name in X.columns]:
            names = {str(name): name for name in X.columns}
            if missing := [name for name in self.columns if name not in names]:
                raise ValueError(
                    f"the frame lacks the columns {missing}; add them, or give an array"
                )
            X = X[[names[name] for name in self.columns]]
        return [evaluate(network, chunk.domain()) for chunk in Points.of(X).chunks()]


class Network(_Classifier):
    """A network of signum units, in which sgn(0) = +1 at the units and at the output."""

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
            return _numbers([unit[name] for unit in units], exact)

        w = None if self.readout == "any" else field("w")
        return Weights(
            field("v"), field("b"), w, None if bias is None else _numbers(bias, exact).item()
        )

    def predict(self, X: Any) -> NDArray[Any]:
        """The label of each row, in exact arithmetic, ties included."""
        signs = "".join(self._evaluate(X, _native.signs))
        return self.classes[bits_of(signs).astype(np.intp)]

    def __repr__(self) -> str:
        return "\n".join(_native.equations(self.to_json(), self.columns))


class ReluNetwork(_Classifier):
    """Layers with a ReLU after each but the last."""

    def layers(self, exact: bool = False) -> list[tuple[NDArray[Any], NDArray[Any]]]:
        """The weights, with a row for each unit, and the biases: floats, or `Fraction`s."""
        layers = self._stored["layers"]
        return [(_numbers(one["weights"], exact), _numbers(one["biases"], exact)) for one in layers]

    def values(self, X: Any) -> NDArray[Any]:
        """The output at each row, as a `Fraction`."""
        chunks = self._evaluate(X, _native.relu_values)
        return _numbers([text for chunk in chunks for text in chunk], exact=True)

    def predict(self, X: Any) -> NDArray[Any]:
        """The label of each row, from the sign of its exact output. 0 counts as +1."""
        return self.classes[(self.values(X) >= 0).astype(np.intp)]

    def __repr__(self) -> str:
        widths = [len(layer["biases"]) for layer in self._stored["layers"][:-1]]
        return f"<ReluNetwork with hidden layers of widths {widths}>"
