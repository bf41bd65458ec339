"""`SignumClassifier` among scikit-learn's tools."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import lbexplore as lb
from lbexplore.sklearn import SignumClassifier


def test_it_passes_the_checks_of_an_estimator() -> None:
    check_estimator(SignumClassifier(n=1, effort=0.001, threads=1), on_skip=None)


def test_a_search_over_a_pipeline_finds_the_units_that_a_stripe_needs() -> None:
    x = np.tile([0.0, 5.0, 9.0], 4).reshape(-1, 1)
    y = np.where(x[:, 0] == 5, "inside", "outside")
    pipeline = make_pipeline(StandardScaler(), SignumClassifier())
    search = GridSearchCV(pipeline, {"signumclassifier__n": [1, 2]}, cv=2).fit(x, y)
    assert (search.best_params_, search.best_score_) == ({"signumclassifier__n": 2}, 1.0)


def test_the_ends_are_about_every_column_as_it_was_given() -> None:
    X = pd.DataFrame({"id": [2**62, 2**62 + 1, 2**62 + 2], "x": [0.5] * 3})
    y = ["a", "b", "a"]
    for n, errors in [(1, 1), (2, 0)]:
        model = SignumClassifier(n).fit(X, y)
        assert model.lower_ == model.upper_ == (model.predict(X) != y).sum() == errors
    assert lb.verify(model.study_, lower=True).networks == 1
    with pytest.raises(ValueError, match="one number"):
        SignumClassifier().set_params(n=[1, 2]).fit(X, y)


def test_the_module_does_not_need_scikit_learn() -> None:
    program = "import sys; sys.modules['sklearn'] = None; import lbexplore"
    subprocess.run([sys.executable, "-c", program], check=True)
