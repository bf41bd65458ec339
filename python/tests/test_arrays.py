"""Points and labels of every kind go in exactly, and come out as they went in."""

import datetime
import pickle
import re
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import lbexplore as lb

SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]
XOR = [0, 1, 1, 0]


def stored_points(X: Any) -> Any:
    return lb.fit(X, XOR[: len(X)], n=1).data["domain"]["points"]


@pytest.mark.parametrize(
    "dtype", [bool, "i1", ">i4", "u8", "f2", "f4", ">f8", np.longdouble, object]
)
def test_every_real_type_gives_the_same_points(dtype: Any) -> None:
    strided = np.asfortranarray(np.repeat(np.array(SQUARE, dtype=dtype), 2, axis=0))[::2]
    assert stored_points(strided) == [["0", "0"], ["0", "1"], ["1", "0"], ["1", "1"]]


def test_no_number_is_rounded() -> None:
    odd = 2**53 + 1
    cases: list[tuple[Any, list[Any]]] = [
        ([[0.1, odd]], [Fraction(0.1), odd]),
        (
            [[Decimal("0.1"), Fraction(1, 3), 2**70 + 1]],
            [Fraction(1, 10), Fraction(1, 3), 2**70 + 1],
        ),
        (np.array([[2**64 - 1]], dtype=np.uint64), [2**64 - 1]),
        (np.array([[0.1]], dtype=np.float32), [Fraction(float(np.float32(0.1)))]),
        (pd.DataFrame({"a": [0.5], "b": [odd]}), [0.5, odd]),
        (pd.DataFrame({"a": pd.array([odd], dtype="Int64"), "b": [True]}), [odd, 1]),
    ]
    for X, point in cases:
        assert [Fraction(text) for text in stored_points(X)[0]] == point


@pytest.mark.parametrize(
    "classes",
    [
        (False, True),
        (-1.5, 2.5),
        ("apple", "Pear"),
        ("9", "10"),
        ("01", "1"),
        ("0", "1"),
        ("False", "True"),
        (b"a", b"b"),
        (1, "1.5"),
        ((0, 9), (0, 10)),
        (datetime.date(2020, 1, 1), datetime.date(2021, 1, 1)),
    ],
)
def test_labels_of_any_type_come_back_and_the_greater_is_positive(classes: tuple[Any, Any]) -> None:
    y = [classes[bit] for bit in XOR]
    fitted = pickle.loads(pickle.dumps(lb.fit(SQUARE, y, n=2)))
    predicted = fitted.network().predict(SQUARE).tolist()
    assert [(label, type(label)) for label in predicted] == [(label, type(label)) for label in y]
    assert fitted.targets.tolist() == [[-1, 1, 1, -1]]
    lb.fit(SQUARE, y, n=2).save("out")
    loaded = lb.load("out").network().predict(SQUARE).tolist()
    stored = [str(label) if isinstance(label, datetime.date) else label for label in y]
    assert list(map(repr, loaded)) == list(map(repr, stored))


def test_a_frame_keeps_its_names_through_a_folder() -> None:
    frame = pd.DataFrame(
        {"age": [1, 2, 3], "dose": [0.5, 0, 0.5], "ill": pd.Categorical([7, 7, 9])}
    )
    lb.fit(frame, label="ill", n=1, out="out")
    network = lb.load("out").network()
    assert network.columns == ["age", "dose"] and re.search("age|dose", repr(network))
    assert network.predict(frame[["ill", "dose", "age"]]).tolist() == [7, 7, 9]
    with pytest.raises(ValueError, match="lacks the columns"):
        network.predict(frame[["age", "ill"]])


def test_one_label_can_be_set_against_the_rest() -> None:
    fitted = lb.fit([[1], [2], [3]], ["a", "b", "c"], positive="b", n=2, readout="bias")
    assert fitted.network().predict([[1], [2]]).tolist() == ["not b", "b"]


@pytest.mark.parametrize(
    ("X", "y", "words"),
    [
        (np.array([[0, 1], [2, np.nan]]), [0, 1], 'row 1 (from 0), column "x2": "NaN"'),
        ([[0, float("inf")], [2, 3]], [0, 1], 'row 0 (from 0), column "x2": "inf"'),
        (
            pd.DataFrame({"a": pd.array([1, None], dtype="Int64")}),
            [0, 1],
            'row 1 (from 0), column "a"',
        ),
        (np.ma.masked_equal([[1], [2]], 2), [0, 1], "row 1"),
        ([[0, "1"], [2, 3]], [0, 1], "'1' is not a finite real number"),
        (np.array([[1j], [2]]), [0, 1], "1j is not"),
        (np.array([["2020-01-01"], ["2021-01-01"]], dtype="M8[ns]"), [0, 1], "row 0"),
        ([[0, 1], [2]], [0, 1], "row 1 (from 0) has 1 coordinates"),
        ([0, 1], [0, 1], "shape (2,)"),
        (np.zeros((2, 1, 1)), [0, 1], "shape (2, 1, 1)"),
        (np.zeros((2, 0)), [0, 1], "shape (2, 0)"),
        (np.zeros((0, 2)), [], "0 points"),
        (SQUARE, [0, 1, 1], "4 points and 3 labels"),
        (SQUARE, np.zeros((4, 2)), "shape (4, 2)"),
        (SQUARE, ["a", "b", "c", "a"], '("a", "b", "c")'),
        (SQUARE, [0, 1, np.nan, 0], 'row 2 (from 0), column "y": "NaN" marks a missing'),
        (SQUARE, pd.Series(["a", "b", "a", pd.NA], dtype="string"), "row 3 (from 0)"),
        (SQUARE, ["a", "NA", "a", "a"], "give it as `positive` if it is a class"),
        (scipy.sparse.eye(2), [0, 1], "sparse matrix; give what its toarray()"),
        ({"a": [0, 1]}, [0, 1], "a dict is no table"),
        (SQUARE, None, "say what to fit"),
    ],
)
def test_bad_arrays_are_refused_by_row_or_value(X: Any, y: Any, words: str) -> None:
    with pytest.raises(ValueError, match=re.escape(words)):
        lb.fit(X, y, n=1)


@pytest.mark.parametrize(("v", "signs"), [([1, 1], [1]), ([1], [-1, 1])])
def test_the_advised_shape_is_the_one_that_predict_takes(v: list[int], signs: list[int]) -> None:
    network, X = lb.Network([v], [0], [1]), [-1, 2]
    with pytest.raises(ValueError, match="reshape") as refusal:
        network.predict(X)
    advised = eval(str(refusal.value).rpartition(": ")[2], {"numpy": np, "X": X})
    assert network.predict(advised).tolist() == signs


def test_columns_names_those_of_an_array() -> None:
    assert lb.fit(SQUARE, XOR, n=1).columns == []
    assert lb.fit(SQUARE, XOR, n=1, columns=["id", "y"]).columns == ["id", "y"]
    with pytest.raises(ValueError, match="slice it"):
        lb.fit(SQUARE, XOR, n=1, columns=[2, 1])


def test_ties_go_to_plus_one_and_nothing_is_rounded_into_a_tie() -> None:
    opposed = lb.Network([[1], [-1]], [0, 0], [1, 1], classes=["no", "yes"])
    assert opposed.predict([[-1], [0], [1]]).tolist() == ["yes"] * 3
    # In floats, 1 - 2^-60 - 1 is 0.
    assert lb.Network([[1, 1]], [-1], [1]).predict([[1, 0], [1, -(2.0**-60)]]).tolist() == [1, -1]
    assert opposed.predict(np.zeros((0, 1))).tolist() == []
    with pytest.raises(ValueError, match="coordinates"):
        opposed.predict([[1, 2]])


@pytest.mark.parametrize("readout", ["plain", "bias", "any"])
def test_the_fractions_compute_what_predict_does(readout: str) -> None:
    random = np.random.default_rng(0)
    X, y = random.integers(0, 4, (30, 2)), random.choice([-1, 1], 30)
    fitted = lb.fit(X, y, n=3, readout=readout)
    network = fitted.network()
    v, b, w, bias = network.weights(exact=True)
    sides = X.astype(object) @ v.T + b >= 0
    if w is None:
        says = np.isin(["".join(row) for row in np.where(sides, "1", "0")], network.positive or [])
    else:
        says = np.where(sides, 1, -1) @ w + (bias or 0) >= 0
    assert network.readout == readout and isinstance(b[0], Fraction)
    assert (network.predict(X) == np.where(says, 1, -1)).all()
    assert (network.predict(X) != y).sum() == fitted.upper.item()


def test_a_fit_is_never_worse_than_its_start() -> None:
    random = np.random.default_rng(1)
    X = random.normal(size=(200, 6))
    planted = lb.Network(random.normal(size=(5, 6)), random.normal(size=5), np.ones(5))
    assert lb.fit(X, planted.predict(X), n=5, start=planted, effort=0.001).upper.item() == 0


def test_a_memoriser_gives_the_labels() -> None:
    y = ["a", "b", "b", "a"]
    memorisers = lb.memorise(SQUARE, y)
    assert memorisers.network().predict(SQUARE).tolist() == y
    assert memorisers.network(control=True).values(SQUARE).tolist() == [-1, 1, 1, -1]
    assert [len(biases) for _, biases in memorisers.network(control=True).layers()] == [3, 1]
