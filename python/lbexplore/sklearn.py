"""A scikit-learn classifier. It needs scikit-learn 1.6, which the rest of the module does not."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ._commands import fit
from ._tables import frame_columns

__all__ = ["SignumClassifier"]


class SignumClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """The network of at most `n` signum units with the fewest training errors that is found.

    It separates two classes, and every column of `X` is a coordinate. The parameters are those of
    `lbexplore.fit`, but the output has a bias unless `readout` says otherwise.

    Attributes:
        lower_: No network of `n` units makes fewer errors on the training set. This is proved.
        upper_: The errors that `network_` makes on it. It is optimal if this equals `lower_`.
        network_: The `Network`, with exact weights.
        study_: The whole result, for `save`, `verify` and `certify`. Its labels are the places in
            `classes_`.
        classes_: The labels for -1 and +1.
    """

    def __init__(
        self,
        n: int = 3,
        *,
        readout: str = "bias",
        effort: float | None = None,
        exact: bool = False,
        seed: int = 0,
        threads: int | None = None,
    ) -> None:
        self.n = n
        self.readout = readout
        self.effort = effort
        self.exact = exact
        self.seed = seed
        self.threads = threads

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def fit(self, X: Any, y: Any) -> Self:
        """Searches for the network, and proves a lower bound on its errors."""
        # The checked copy of X is in floats, which may be rounded. The proof is about X itself.
        _, y = validate_data(self, X, y)
        check_classification_targets(y)
        classes, places = np.unique(y, return_inverse=True)
        if len(classes) > 2:
            raise ValueError("Only binary classification is supported; use OneVsRestClassifier")
        if len(classes) < 2:
            raise ValueError("the labels are all of one class; give two classes")
        if not isinstance(self.n, int | np.integer) or "," in str(self.readout):
            raise ValueError("give one number as `n` and one output class as `readout`")
        names = [column.name for column in frame_columns(X) or []]
        self.study_ = fit(X, places, columns=names or None, quiet=True, **self.get_params())
        self.lower_, self.upper_ = int(self.study_.lower.item()), int(self.study_.upper.item())
        self.network_ = self.study_.network()
        self.network_.classes = self.classes_ = classes
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        """The label of each row, in exact arithmetic, ties included."""
        check_is_fitted(self)
        validate_data(self, X, reset=False)
        return self.network_.predict(X)
