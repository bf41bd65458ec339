"""Proven distances of Boolean functions to shallow networks of signum perceptrons.

Every distance is a bracket: a proven lower end, and an upper end with a network that achieves it.
Keywords are the names of the command's flags, and give the same numbers.

>>> import lbexplore as lb
>>> xor = lb.fit([[0, 0], [0, 1], [1, 0], [1, 1]], ["no", "yes", "yes", "no"], n=[1, 2])
>>> xor.lower.tolist()
[[1], [0]]
>>> xor.network(n=2).predict([[0, 1]]).tolist()
['yes']
"""

from ._commands import bounds, count, depth, explore, fit, linear, memorise
from ._native import __version__
from ._networks import LayeredNetwork, Network, ReluNetwork, Weights
from ._result import Result
from ._results import Count, Memorisers, Series
from ._saved import Report, certify, load, merge, verify
from ._studies import Depth, Linear, Study

__all__ = [
    "Count",
    "Depth",
    "LayeredNetwork",
    "Linear",
    "Memorisers",
    "Network",
    "ReluNetwork",
    "Report",
    "Result",
    "Series",
    "Study",
    "Weights",
    "__version__",
    "bounds",
    "certify",
    "count",
    "depth",
    "explore",
    "fit",
    "linear",
    "load",
    "memorise",
    "merge",
    "verify",
]
