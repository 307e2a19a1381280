"""The kernel is the code that runs, and every folder is a layer above it."""

import ast
import re
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import dtref
from dtref import C45, CART, CHAID, ID3, AdaBoost, Boosting, Forest, measures
from dtref.base.parts import PARTS
from dtref.oracle import check

from ..support import ROOT, data, line
from ..support.package import KERNEL, PACKAGE, SYNTAX, python

pytestmark = pytest.mark.untraced
LAYERS = [  # each imports only from itself and from the lines above it
    " ".join(KERNEL),
    "base",
    "data",
    "model",
    "learners",
    "quick",
    "accelerated",
    "ensembles",
    "api",
    "store",
    "files evaluate estimator",
    "export",
    "show/pictures",
    "show/page",
    "show/working",
    "show/prose",
    "show",
    "oracle/problem.py oracle/verdict.py oracle/dialects.py",
    "oracle/claims.py",
    "oracle/judge",
    "oracle/written oracle/scikit_learn",
    "oracle/tables",
    "oracle/advice oracle/report.py",
    "oracle/run",
    "oracle",
    "cli",
    "__init__.py __main__.py old_modules",
]
NOTEBOOK_DISPLAY = ("base/display.py", "show/notebook.py")  # it finds show/ when it is called
OPTIONAL_IMPORTS = {
    "oracle/run/estimators.py": {"numpy"},
    "estimator/arrays.py": {"numpy"},
    "estimator/base.py": {"sklearn"},
}
INTERFACES = {  # names that other programs set
    "_repr_svg_",
    "_repr_html_",
    "_repr_mimebundle_",
    "_estimator_type",
    "_exit",
}


def layer(path):
    """Return the line of `LAYERS` that names a file, or else its innermost folder."""
    levels = {name: level for level, names in enumerate(LAYERS) for name in names.split()}
    return next(levels[str(each)] for each in (path, *Path(path).parents) if str(each) in levels)


def find(words):
    options = ("/".join(words) + ".py", "/".join([*words, "__init__.py"]))
    return next((path for path in options if path in SYNTAX), None)


def imports(path, nodes=None):
    """Yield (file, name, whether it is that file itself) for each import, in functions too."""
    for node in ast.walk(SYNTAX[path]) if nodes is None else nodes:
        if isinstance(node, ast.ImportFrom) and node.level:
            folder = path.removeprefix("old_modules/").split("/")[: -node.level]
            base = [*folder, *filter(None, (node.module or "").split("."))]
            for alias in node.names:
                module = find([*base, alias.name])
                yield module or find(base), alias.name, bool(module)


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in INTERFACES


EDGES = {(path, file) for path in SYNTAX for file, _, _ in imports(path)}


def test_imports_go_down_only():
    assert {(path, file) for path, file in EDGES if layer(file) > layer(path)} == {NOTEBOOK_DISPLAY}


def test_there_is_no_import_circle():
    graph = {path: {b for a, b in EDGES - {NOTEBOOK_DISPLAY} if a == path} for path in SYNTAX}
    assert len(list(TopologicalSorter(graph).static_order())) == len(SYNTAX)


def test_a_part_is_loaded_only_by_those_that_name_it_as_a_need():
    for path, syntax in SYNTAX.items():
        folder = path.split("/")[0]
        at_the_top = [node for node in syntax.body if isinstance(node, ast.ImportFrom)]
        loaded = {file.split("/")[0] for file, _, _ in imports(path, at_the_top)} & PARTS.keys()
        if path != "files/model.py":  # only an old pickle imports it
            assert (path, loaded - {folder, *PARTS.get(folder, ())}) == (path, set())


@pytest.mark.slow
def test_there_is_no_import_hook():
    job = """import pickle, sys
sys.path.insert(0, "")
before = list(sys.meta_path), list(sys.path_hooks)
from dtref import *
pickle.load(open("golden/releases/1.0.0/protocol-4.pickle", "rb"))
made_up = [n for n, m in sys.modules.items() if n.startswith("dtref") and not m.__file__]
print(before == (sys.meta_path, sys.path_hooks), made_up)"""
    done = python(ROOT, "-c", job)
    assert (done.stdout, done.stderr) == ("True []\n", "")


def test_no_file_uses_anothers_private_name():
    for path, syntax in SYNTAX.items():
        nodes = list(ast.walk(syntax))
        own = {node.name for node in nodes if isinstance(node, (ast.FunctionDef, ast.ClassDef))}
        own |= {n.target.id for n in nodes if isinstance(getattr(n, "target", 0), ast.Name)}
        used = {name for _, name, _ in imports(path)}
        for node in nodes:
            if isinstance(node, ast.Attribute):
                is_set = isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self"
                (own if is_set else used).add(node.attr)
        assert (path, set(filter(is_private, used - own))) == (path, set())


@pytest.mark.skipif(sys.version_info < (3, 10), reason="needs sys.stdlib_module_names")
def test_only_the_standard_library_is_imported():
    for path, syntax in SYNTAX.items():
        modules = set()
        for node in ast.walk(syntax):
            if isinstance(node, ast.Import):
                modules.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module)
        others = {module.split(".")[0] for module in modules} - sys.stdlib_module_names
        assert others == OPTIONAL_IMPORTS.get(path, set())


def test_the_checker_shares_no_scoring_or_search_with_the_learners():
    """It takes only records and words from outside, and `solve` to recurse with."""
    checker = {path for path in SYNTAX if path.startswith("oracle/")}
    outside = {
        (file, name) for path in checker for file, name, _ in imports(path) if file not in checker
    }
    learning = ("measures", "rows", "discretize", "induce", "learners", "quick", "accelerated")
    learning += ("api", "model/ties", "model/exact", "model/voting")
    assert {name for file, name in outside if file.startswith(learning)} == {
        "or_default",
        "CART",
        "EnsembleLearner",
        "catalogue",
    }


@pytest.mark.parametrize("learner", [ID3(), CART(), C45()], ids=str)
def test_so_a_broken_measure_is_found_by_it(learner, monkeypatch):
    table = data("weather")
    assert check(table, dtref.fit(table, learner))
    for name in ("gain", "gini_gain"):
        monkeypatch.setattr(
            measures, name, lambda branches, unknown=0: 1 / len(branches) + branches[0][0] / 99
        )
    assert check(table, dtref.fit(table, learner)).failures


def files_run_by(work):
    paths = set()
    previous = sys.getprofile()
    sys.setprofile(lambda frame, event, argument: paths.add(frame.f_code.co_filename))
    try:
        work()
    finally:
        sys.setprofile(previous)
    return {Path(p).relative_to(PACKAGE).as_posix() for p in paths if p.startswith(str(PACKAGE))}


@pytest.mark.parametrize(
    "learner", [ID3(), C45(), CART(), CHAID(), Forest(2), AdaBoost(2), Boosting(2)], ids=str
)
@pytest.mark.parametrize("rows", [40, 400])
def test_every_learner_grows_by_the_kernels_grow(monkeypatch, learner, rows):
    table = line(range(rows), ["ab"[row >= rows // 2] for row in range(rows)])
    assert dtref.fit(table, learner).depth > 0
    grow = dtref.induce.grow

    def from_one_row(rows, choose):
        return grow(rows.part(dict([min(rows.weights.items())])), choose)

    monkeypatch.setattr(dtref.induce, "grow", from_one_row)
    assert dtref.fit(table, learner).depth == 0


@pytest.mark.parametrize("learner", [ID3(), C45(), CART(), CHAID(), Forest(2)], ids=str)
def test_the_kernels_fit_gives_what_the_packages_gives(learner):
    table = line([row * 37 % 53 or None for row in range(150)], "aab" * 30 + "abb" * 20)
    assert dtref.induce.fit(table, learner) == dtref.fit(table, learner)


@pytest.mark.slow
@pytest.mark.parametrize("learner", [ID3(), C45(), CART()])
@pytest.mark.parametrize("rows", [100, 101])
def test_the_accelerators_start_at_101_rows_and_the_kernel_still_runs(learner, rows):
    table = line(range(rows), ["ab"[row > 40] for row in range(rows)])
    tree = dtref.fit(table, learner)
    for work, modules in (
        (lambda: dtref.fit(table, learner), {"measures.py", "rows.py", "induce.py"}),
        (lambda: dtref.probabilities(tree, {"x": 3}), {"predict.py"}),
    ):
        files = files_run_by(work)
        assert any(file.startswith("quick/") for file in files) == (rows > 100)
        assert modules <= files


@pytest.mark.parametrize(
    ("measure", "learner"),
    [
        *((name, ID3()) for name in ("entropy", "info", "gain")),
        *((name, ID3("gain_ratio")) for name in ("gain", "split_info", "gain_ratio")),
        *((name, C45()) for name in ("entropy", "info", "gain", "split_info")),
        *(
            (name, each)
            for name in ("gini", "gini_split", "gini_gain")
            for each in (ID3("gini"), CART())
        ),
        *((name, CART("gain")) for name in ("entropy", "info", "gain")),
    ],
)
@pytest.mark.parametrize("broken", [lambda score: 0.0, lambda score: -score])
def test_breaking_a_measure_changes_the_sample_trees(monkeypatch, measure, learner, broken):
    """A flat measure leaves only ties, which the exact comparison must not quietly put right."""
    tables = [data(name) for name in ("weather", "tennis", "buys_computer", "homework")]
    before, right = [dtref.fit(table, learner) for table in tables], getattr(measures, measure)
    monkeypatch.setattr(measures, measure, lambda *counts: broken(right(*counts)))
    assert [dtref.fit(table, learner) for table in tables] != before


@pytest.mark.parametrize("learner", [ID3(), C45(), CART()])
def test_every_learner_finds_its_cuts_with_discretize(monkeypatch, learner):
    table = line(range(8), "aaaabbbb")
    assert dtref.fit(table, learner).leaves == 2
    monkeypatch.setattr(dtref.discretize, "sides", lambda tallies: [])
    assert dtref.fit(table, learner).leaves == 1


def test_a_fitted_tree_answers_without_its_learner():
    tree = dtref.fit(data("tennis"), C45(laplace=True))
    vars(tree).update(voting=tree.voting, learner=None)
    row = {"Outlook": "Overcast", "Humidity": None, "Wind": None}
    assert dtref.trace(tree, row).probabilities == {"No": 1 / 6, "Yes": 5 / 6}
    assert str(dtref.to_rules(tree, simplify=True)).count("IF") == 5


def test_messages_from_the_learners_and_below_name_no_flag():
    for path, syntax in SYNTAX.items():
        if layer(path) <= layer("ensembles") and path != "base/parts.py":
            texts = [node.value for node in ast.walk(syntax) if isinstance(node, ast.Constant)]
            assert not [text for text in texts if re.search(r"--[a-z]", str(text))], path


@pytest.mark.slow
@pytest.mark.parametrize(
    ("use", "unused"),
    [
        ("", "\\w"),
        ("dtref.measures.entropy([9, 5])", "learners|induce|tables|data"),
        (
            "dtref.fit(dtref.Table.from_rows([[1, 'a'], [2, 'b']], ['x', 'y']), dtref.ID3())",
            "quick|ensembles|store|files|show",
        ),
    ],
)
def test_importing_loads_only_what_is_used(use, unused):
    job = f"import sys; sys.path.insert(0, ''); import dtref\n{use}\nprint(*sys.modules)"
    loaded = python(ROOT, "-c", job).stdout.split()
    assert "dtref" in loaded
    assert [name for name in loaded if re.match(rf"dtref\.({unused})", name)] == []


def test_every_law_says_why_it_holds_and_bears_the_number_that_the_specification_gives_it():
    laws = [
        node
        for path in (ROOT / "spec_tests" / "laws").glob("*.py")
        for node in ast.parse(path.read_text("utf-8")).body
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test_")
    ]
    assert [law.name for law in laws if not ast.get_docstring(law)] == []
    rules = re.findall(
        r"(?m)^\| ([ABFGHRT]\d+) .*`(\w+)` \|$", (ROOT / "docs/specification.md").read_text("utf-8")
    )
    assert len(rules) > 20
    for number, name in rules:
        assert name.startswith(f"test_{number.lower()}_")
        assert name in [law.name for law in laws]
