"""The sets in `faulty/` are lists of names, so a learner could be left out of all of them."""

from importlib import import_module
from pkgutil import iter_modules

from . import faulty
from .faulty import FAULTY, FIRST_SHORTCUTS, SECOND_SHORTCUTS, estimators, regression


def test_each_faulty_learner_is_in_exactly_one_set():
    modules = [
        import_module(f"{faulty.__name__}.{each.name}") for each in iter_modules(faulty.__path__)
    ]
    defined = [
        kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type) and kind.__module__ == module.__name__
    ]
    listed = [*FAULTY, *FIRST_SHORTCUTS, *SECOND_SHORTCUTS, *regression.MISTAKES]
    listed += [kind for kind, _ in estimators.FAULTY]
    listed += [estimators.Tree, estimators.Classifier, estimators.Regressor]
    listed += [estimators.Leaf, estimators.Branch, estimators.Split]
    assert sorted(listed, key=repr) == sorted(defined, key=repr)
