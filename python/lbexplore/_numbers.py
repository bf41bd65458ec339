"""Exact numbers, which cross the border as text.

Python refuses to turn very long integers into text and back, and `Decimal` does not.
"""

from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray


def fraction_of(value: Any) -> Fraction:
    """The exact number that `value` holds. A float is a binary number, so 0.1 is not 1/10."""
    if isinstance(value, np.generic) and value.dtype.kind in "biu":
        return Fraction(int(value.item()))
    try:
        numerator, denominator = value.as_integer_ratio()
    except (AttributeError, ValueError, OverflowError):
        raise ValueError(f"{shown(value)} is not a finite real number") from None
    return Fraction(numerator, denominator)


def text_of(value: Any) -> str:
    number = fraction_of(value)
    above, below = Decimal(number.numerator), Decimal(number.denominator)
    return f"{above}" if below == 1 else f"{above}/{below}"


def parsed(text: str) -> Fraction:
    above, _, below = text.partition("/")
    return Fraction(Decimal(above)) / Fraction(Decimal(below or 1))


def numbers_of(texts: Any, exact: bool) -> NDArray[Any]:
    """An array of floats, which may be rounded, or of `Fraction`s."""
    fractions = np.vectorize(parsed, otypes=[object])(np.array(texts, dtype=object))
    return np.asarray(fractions if exact else fractions.astype(float))


def shown(value: Any) -> str:
    """A value as a message quotes it."""
    is_plain = isinstance(value, np.number | np.bool_ | np.str_)
    return repr(value.item() if is_plain else value)[:60]
