"""The teaching modules are the code that runs, and the rest stands in layers around them."""

import ast
import builtins
import re
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import dtref
from dtref import C45, CART, ID3, measures
from dtref.oracle import check

from ..support import ROOT, data, line
from ..support.package import PACKAGE, SYNTAX, TEACHING, lines_of_code, python

LAYERS = [
    "errors",
    "core",
    "measures",
    "discretize predict",
    "rules",
    "learners induce",
    "ensembles quick",
    "store",
    "evaluate estimator files",
    "show export oracle",
    "cli",
    "__init__ __main__",
]
UPWARD = {
    ("core/learner.py", "quick/fitting.py"),  # finding quick/
    ("core/tree.py", "quick/shortcut.py"),
    ("core/shown.py", "show/cells.py"),  # showing in a notebook
    ("core/tree.py", "ensembles/model.py"),  # naming the type of an ensemble
    *(("learners/catalogue.py", f"ensembles/{n}.py") for n in ("forest", "adaboost", "boosting")),
    ("core/stored.py", "__init__.py"),  # pickling
    ("cli/arguments.py", "__init__.py"),  # the version
    ("cli/vendor/one_file.py", "__init__.py"),
}
OPTIONAL_IMPORTS = {"estimator/arrays.py": {"numpy"}, "estimator/base.py": {"sklearn"}}
INTERFACES = {
    "_repr_svg_",
    "_repr_html_",
    "_repr_mimebundle_",
    "_estimator_type",
}  # names that other programs set


def layer(path):
    top = path.split("/")[0].removesuffix(".py")
    return next(level for level, names in enumerate(LAYERS) if top in names.split())


def find(words):
    options = ("/".join(words) + ".py", "/".join([*words, "__init__.py"]))
    return next((path for path in options if path in SYNTAX), None)


def imports(path):
    """Yield (file, name, whether it is that file itself) for each import, in functions too."""
    for node in ast.walk(SYNTAX[path]):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = [*path.split("/")[: -node.level], *filter(None, (node.module or "").split("."))]
            for alias in node.names:
                module = find([*base, alias.name])
                yield module or find(base), alias.name, bool(module)


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in INTERFACES


def test_imports_go_down_only_and_no_file_uses_anothers_private_name():
    edges = {(path, file) for path in SYNTAX for file, _, _ in imports(path)}
    assert {(path, file) for path, file in edges if layer(file) > layer(path)} == UPWARD
    graph = {path: {b for a, b in edges - UPWARD if a == path} for path in SYNTAX}
    assert len(list(TopologicalSorter(graph).static_order())) == len(SYNTAX)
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


def test_each_top_level_name_has_one_meaning():
    """A copy in one file puts them all in one namespace. Rename the newcomer."""
    meanings = defaultdict(set)
    for path, syntax in SYNTAX.items():
        if path in ("__init__.py", "__main__.py"):
            continue
        for file, name, is_module in imports(path):
            if is_module:
                meanings[name].add(file)
        for node in syntax.body:
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                assert not any(alias.asname for alias in node.names), path
                for alias in node.names if not getattr(node, "level", 0) else ():
                    meanings[alias.name].add(getattr(node, "module", "the standard library"))
            elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
                meanings[node.name].add(path)
            else:
                for name in ast.walk(node):
                    if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store):
                        is_local = isinstance(node, ast.Assign) and name in ast.walk(node.value)
                        meanings[name.id].update([] if is_local else [path])
    for name in [*TEACHING, "errors"]:
        meanings[name].add(f"{name}.py")
    for name in ("evaluate", "estimator", "show", "export", "oracle"):
        meanings[name].add(f"{name}/__init__.py")
    del meanings["__all__"]
    assert {name: files for name, files in meanings.items() if len(files) > 1} == {}
    assert meanings.keys() & vars(builtins).keys() == set()


def test_the_checker_shares_no_scoring_or_search_with_the_learners():
    """It takes only records and words from outside, and `solve` to recurse with."""
    checker = {path for path in SYNTAX if path.startswith("oracle/")}
    outside = {
        (file, name) for path in checker for file, name, _ in imports(path) if file not in checker
    }
    learning = (
        "measures",
        "discretize",
        "induce",
        "learners",
        "quick",
        "core/ties",
        "core/exact",
        "core/rows",
    )
    assert {name for file, name in outside if file.startswith(learning)} == {
        "or_default",
        "CART",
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


@pytest.mark.parametrize("name", TEACHING)
def test_a_teaching_module_is_about_a_hundred_lines(name):
    assert lines_of_code((PACKAGE / f"{name}.py").read_text("utf-8")) <= 125


def test_no_file_has_over_250_lines_of_code():
    sizes = {name: lines_of_code((PACKAGE / name).read_text("utf-8")) for name in SYNTAX}
    assert {name: size for name, size in sizes.items() if size > 250} == {}


def files_run_by(work):
    paths = set()
    previous = sys.getprofile()
    sys.setprofile(lambda frame, event, argument: paths.add(frame.f_code.co_filename))
    try:
        work()
    finally:
        sys.setprofile(previous)
    return {Path(p).relative_to(PACKAGE).as_posix() for p in paths if p.startswith(str(PACKAGE))}


@pytest.mark.slow
def test_id3_on_tennis_runs_in_a_dozen_files_and_none_is_an_accelerator():
    table, fit = data("tennis"), dtref.fit
    files = files_run_by(lambda: fit(table, ID3()))
    assert len(files) <= 12
    assert {file for file in files if not file.startswith("core/")} == {
        "measures.py",
        "discretize.py",
        "induce.py",
    }


@pytest.mark.slow
@pytest.mark.parametrize("learner", [ID3(), C45(), CART()])
@pytest.mark.parametrize("rows", [100, 101])
def test_the_accelerators_start_at_101_rows_and_the_teaching_modules_still_run(learner, rows):
    table = line(range(rows), ["ab"[row > 40] for row in range(rows)])
    tree = dtref.fit(table, learner)
    for work, modules in (
        (lambda: dtref.fit(table, learner), {"measures.py", "discretize.py", "induce.py"}),
        (lambda: dtref.classify(tree, {"x": 3}), {"predict.py"}),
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
    vars(tree)["learner"] = None
    row = {"Outlook": "Overcast", "Humidity": None, "Wind": None}
    assert dtref.trace(tree, row).probabilities == {"No": 1 / 6, "Yes": 5 / 6}
    assert str(dtref.to_rules(tree, simplify=True)).count("IF") == 5


def test_messages_from_the_core_name_no_flag():
    for path, syntax in SYNTAX.items():
        if layer(path) <= layer("quick/") and path != "core/parts.py":
            texts = [node.value for node in ast.walk(syntax) if isinstance(node, ast.Constant)]
            assert not [text for text in texts if re.search(r"--[a-z]", str(text))], path


@pytest.mark.slow
@pytest.mark.parametrize(
    ("use", "unused"),
    [
        ("", "\\w"),
        ("dtref.measures.entropy([9, 5])", "learners|induce|core.table"),
        (
            "dtref.fit(dtref.Table.from_rows([[1, 'a'], [2, 'b']], ['x', 'y']), dtref.ID3())",
            "learners|quick|store|files|show|rules|predict",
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
