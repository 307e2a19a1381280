# SPDX-License-Identifier: MIT
"""The reference implementation of decision-tree classification: ID3, C4.5 and CART.

>>> tree = fit(sample("tennis"))
>>> classify(tree, {"Outlook": "Sunny", "Humidity": 70, "Wind": "Weak"})
'Yes'
"""

from . import discretize, evaluate, induce, measures, predict, rules
from ._importance import feature_importance
from .errors import DataError, Error, ModelError, OptionError
from .files.model import load, save
from .files.tables import read, sample
from .induce import fit
from .learners.c45 import C45
from .learners.cart import CART
from .learners.id3 import ID3
from .predict import classify, probabilities, trace
from .prune.cost_complexity import pruning_path
from .rules import to_rules
from .table import Table
from .tree import Tree

__version__ = "1.0.0"

__all__ = [
    "C45",
    "CART",
    "ID3",
    "DataError",
    "Error",
    "ModelError",
    "OptionError",
    "Table",
    "Tree",
    "classify",
    "discretize",
    "evaluate",
    "feature_importance",
    "fit",
    "induce",
    "load",
    "measures",
    "predict",
    "probabilities",
    "pruning_path",
    "read",
    "rules",
    "sample",
    "save",
    "to_rules",
    "trace",
]
