"""How far is a trained network from the best one of its size?

Trains scikit-learn's MLP on two measurements of two kinds of iris, turns it into a signum network,
and starts `fit` from that. Needs `pip install scikit-learn pandas`.
"""

from sklearn.datasets import load_iris
from sklearn.neural_network import MLPClassifier

import lbexplore as lb

UNITS = 3

iris = load_iris(as_frame=True).frame.query("target > 0")
X, y = iris[["sepal length (cm)", "sepal width (cm)"]], iris["target"]
X = ((X - X.median()) * 10).round().set_axis(["length", "width"], axis=1)  # In millimetres.

mlp = MLPClassifier([UNITS], activation="tanh", solver="lbfgs", max_iter=5000, random_state=0)
mlp.fit(X, y)

# Each tanh becomes a sign. The MLP has an output bias, so the class to compare with is `bias`.
(hidden, output), (offsets, bias) = mlp.coefs_, mlp.intercepts_
trained = lb.Network(hidden.T, offsets, output[:, 0], bias[0], classes=mlp.classes_)
errors = int((trained.predict(X) != y).sum())

fitted = lb.fit(X, y, n=UNITS, readout="bias", start=trained, exact=True)
best = int(fitted.upper.item())
assert fitted.lower.item() == best <= errors

print(f"Of {len(y)} flowers, the MLP with {UNITS} tanh units misses {(mlp.predict(X) != y).sum()}.")
print(f"With signs for its tanh it misses {errors}, which is {errors - best} above the optimum.")
print(f"No network of {UNITS} signum units misses fewer than {best}, and this one does that:")
print(fitted.network())
