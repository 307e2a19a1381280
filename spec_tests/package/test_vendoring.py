"""A copy of the package works with nothing else on the path."""

import json
import shutil

import pytest

import dtref
from dtref.base.parts import PARTS

from ..support import GOLDEN, ROOT, TENNIS
from ..support.package import PACKAGE, lines_of_code, python

pytestmark = pytest.mark.slow
OPTIONAL = ("show", "export", "oracle", "cli")
both_forms = pytest.mark.parametrize("form", ["trees.py", "trees"])
JOB = """
import sys
sys.path.insert(0, sys.argv[1])
import trees
from trees.estimator import TreeClassifier
assert not {"trees.show", "trees.export", "trees.oracle", "trees.cli"} & set(sys.modules)
for learner in (trees.ID3(), trees.C45(), trees.CART()):
    trees.save(trees.fit(trees.sample("tennis"), learner), "model.json")
    tree = trees.load("model.json")
    print(trees.classify(tree, trees.sample("tennis").rows()[2]))
print(TreeClassifier("id3").fit([[1], [2]], "a b".split()).predict([[2]]), bool(tree._repr_svg_()))
"""


def copy(destination, without=()):
    shutil.copytree(PACKAGE, destination, ignore=shutil.ignore_patterns("__pycache__", *without))


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize("without", [(), OPTIONAL])
def test_under_another_name(tmp_path, zipped, without):
    copy(tmp_path / "vendor" / "trees", without)
    place = shutil.make_archive(tmp_path / "v", "zip", tmp_path / "vendor") if zipped else "vendor"
    done = python(tmp_path, "-c", JOB, place)
    assert (done.stdout, done.stderr) == (f"Yes\nYes\nYes\n['b'] {not without}\n", "")


@pytest.mark.parametrize("source", [["app/dtref"], ["app", "-m", "dtref.cli.main:run"]])
@pytest.mark.long
def test_zipapp_gives_a_one_file_command(tmp_path, source):
    copy(tmp_path / "app" / "dtref")
    python(tmp_path, "-m", "zipapp", *source, "-o", "dtref.pyz")
    shutil.rmtree(tmp_path / "app")
    assert python(tmp_path, "dtref.pyz", "sample").stdout == TENNIS.read_text()
    assert "Humidity <= 75" in python(tmp_path, "dtref.pyz", "explain", TENNIS).stdout
    forest = python(tmp_path, "dtref.pyz", "fit", TENNIS, "--algorithm", "forest", "--jobs", 2)
    assert "100 trees, 874 nodes" in forest.stdout, forest.stderr
    assert python(tmp_path, "dtref.pyz", "fit", "absent.csv").returncode == 2
    assert python(tmp_path, "dtref.pyz", "vendor", "trees.py", "--with", "files").returncode == 0
    assert run(tmp_path, "print(trees.fit(trees.sample('tennis')).leaves)") == "5\n"


@pytest.mark.parametrize(
    ("folder", "words"),
    [
        ("show", ["explain", TENNIS]),
        ("store", ["sample"]),
        ("ensembles", ["fit", TENNIS, "--algorithm", "forest"]),
        ("ensembles", ["fit", TENNIS, "--trees", "5"]),
        ("oracle", ["check", TENNIS, "m"]),
        ("export", ["export", "m", "--format", "c"]),
    ],
)
def test_the_command_line_says_which_deleted_folder_it_needs(tmp_path, folder, words):
    copy(tmp_path / "dtref", [folder])
    dtref.save(dtref.fit(dtref.sample("tennis")), tmp_path / "m")
    assert python(tmp_path, "dtref", "fit", TENNIS).returncode == (2 if folder == "store" else 0)
    done = python(tmp_path, "dtref", *words)
    assert done.returncode == 2
    assert f"no {folder}/ folder" in done.stderr


def run(folder, job):
    """Return what a job prints with a copy named `trees`, or else the last line of its error."""
    done = python(folder, "-c", f"import sys; sys.path.insert(0, ''); import trees\n{job}")
    return done.stderr.splitlines()[-1] if done.stderr else done.stdout


def with_parts(*parts):
    return [word for part in parts for word in ("--with", part)]


@both_forms
def test_the_smallest_copy_works_out_the_documents(cli, tmp_path, form):
    learners = "ID3, C4.5" + ", cart, chaid, costs" * (form == "trees")
    assert cli("vendor", form) == (0, "", f"dtref: wrote {form}: {learners}\n")
    done = python(tmp_path, ROOT / "spec_tests" / "support" / "copied.py", tmp_path, GOLDEN)
    result = json.loads(done.stdout or done.stderr)
    assert (result["wrong"], result["right"] > 100) == ([], True)


@both_forms
def test_a_copy_has_its_licence_its_version_and_the_names_that_it_lists(cli, tmp_path, form):
    cli("vendor", form)
    text = (tmp_path / (form if form.endswith(".py") else "trees/LICENSE")).read_text("utf-8")
    assert all(line in text for line in (ROOT / "LICENSE").read_text().splitlines())
    job = """
from trees import *
from trees.discretize import discretize as function
import inspect, trees.rules
inspect.getmembers(trees)
print(trees.__version__, to_rules is trees.rules.to_rules, function is discretize.discretize)
"""
    assert run(tmp_path, job) == f"{dtref.__version__} True True\n"


def test_the_licence_in_the_package_is_the_projects():
    assert (PACKAGE / "LICENSE").read_text() == (ROOT / "LICENSE").read_text()


def test_one_file_is_short_and_is_the_source_as_it_is_written(cli, tmp_path):
    cli("vendor", "trees.py")
    text = (tmp_path / "trees.py").read_text("utf-8")
    assert lines_of_code(text) <= 2200
    assert max(map(len, text.splitlines())) <= 100
    source = (PACKAGE / "measures.py").read_text("utf-8")
    assert source[source.index("def entropy") :] in text


EVERY_LEARNER = """
sizes = [i * 37 % 53 for i in range(300)]
rows = [[x or None, "uvwx"[i * i % 7 % 4], "abc"[x // 9 % 3 - i % 2]] for i, x in enumerate(sizes)]
table = trees.Table.from_rows(rows, ["x", "a", "class"])
for learner in (trees.ID3(), trees.C45(), trees.CART(alpha=0.01)):
    tree = trees.fit(table, learner)
    print(tree, trees.to_rules(tree, simplify=True))
    print([trees.classify(tree, r) for r in table.rows()])
"""


@pytest.mark.long
@both_forms
@pytest.mark.parametrize("parts", [["cart"], ["quick"]])
def test_with_or_without_quick_the_results_are_the_packages(cli, tmp_path, capsys, form, parts):
    cli("vendor", form, *with_parts(*parts))
    exec(EVERY_LEARNER, {"trees": dtref})
    assert run(tmp_path, EVERY_LEARNER) == capsys.readouterr().out
    kind = run(tmp_path, EVERY_LEARNER + "print(type(learner.start(table)).__name__)").split()[-1]
    assert (kind != "Rows") == ("quick" in parts)


TREE = "table = trees.Table.from_rows([[1, 'a'], [2, 'b']], ['x', 'y']); tree = trees.fit(table)\n"
USES = {
    "store": "trees.save(tree, 'm'); print(trees.load('m') == tree)",
    "ensembles": "print(trees.classify(trees.fit(table, trees.Boosting()), {'x': 1}) == 'a')",
    "files": f"print(trees.sample('tennis') == trees.read({str(TENNIS)!r}))",
    "evaluate": "print(trees.evaluate.holdout(tree, table).accuracy == 0.5)",
    "estimator": "from trees.estimator import TreeClassifier as T\n"
    "print(T().fit([[1]], [2]).score([[1]], [2]) == 1)",
    "show": "from trees.show import explain; print('<svg' in explain(table).render('html'))",
    "export": "from trees.export import export; print('def classify' in export(tree, 'python'))",
    "oracle": "import trees.oracle; print(bool(trees.oracle.check(table, tree)))",
}


@both_forms
@pytest.mark.parametrize("part", USES)
@pytest.mark.long
def test_a_part_works_if_it_was_asked_for_and_is_named_if_not(cli, tmp_path, form, part):
    cli("vendor", f"without/{form}")
    assert run(tmp_path / "without", TREE + USES[part]).endswith(f"adding --with {part}")
    cli("vendor", form, "--with", part)
    assert run(tmp_path, TREE + USES[part]) == "True\n"


@both_forms
@pytest.mark.long
def test_a_copy_with_every_part_runs_the_commands(cli, tmp_path, form):
    assert cli("vendor", form, *with_parts(*PARTS))[2].endswith(f"{', '.join(PARTS)}\n")
    for words in (
        ["fit", TENNIS, "-o", "model.json"],
        ["sample", "homework"],
        ["predict", "model.json", TENNIS, "--why"],
        ["explain", TENNIS, "--format", "json"],
        ["evaluate", TENNIS],
        ["check", TENNIS, "model.json"],
        *(["export", "model.json", "--format", each] for each in ("c", "sql", "python", "svg")),
    ):
        done = python(tmp_path, form, *words)
        assert (done.returncode, done.stdout, done.stderr) == cli(*words)
    again = python(tmp_path, form, "vendor", "again.py")
    assert again.returncode == (2 if form.endswith(".py") else 0), again.stderr


def test_one_file_has_cart_if_it_was_asked_for(cli, tmp_path):
    cli("vendor", "trees.py")
    for name in ("CART", "pruning_path", "feature_importance"):
        assert run(tmp_path, f"trees.{name}").endswith("adding --with cart")


@pytest.mark.long
@pytest.mark.parametrize(
    ("part", "call"), [("chaid", "trees.CHAID()"), ("costs", "class_weight={'b': 2}")]
)
def test_and_chaid_and_costs(cli, tmp_path, part, call):
    job = f"{TREE}print(trees.fit(table, {call}).leaves)"
    cli("vendor", "trees.py")
    assert run(tmp_path, job).endswith(f"adding --with {part}")
    cli("vendor", "trees.py", "--with", part)
    assert run(tmp_path, job) == "1\n"


def test_a_part_brings_those_that_it_needs(cli):
    assert cli("vendor", "a", "--with", "cli")[2].endswith("store, files, evaluate, cli\n")
    assert cli("vendor", "trees", "--with", "oracle")[2].endswith("costs, store, files, oracle\n")


@pytest.mark.long
def test_a_copy_cannot_give_a_part_that_it_lacks(cli, tmp_path):
    cli("vendor", "trees", "--with", "cli")
    for part in ("show", "estimator"):
        done = python(tmp_path, "trees", "vendor", "again", "--with", part)
        assert (done.returncode, done.stderr.endswith(f"--with {part}\n")) == (2, True)
    assert python(tmp_path, "trees", "vendor", "again.py", "--with", "cli").returncode == 0
    assert "--with show" in python(tmp_path, "again.py", "explain", TENNIS).stderr


@pytest.mark.long
def test_nothing_is_overwritten_but_an_earlier_copy_in_one_file(cli, tmp_path, write):
    (tmp_path / "full").mkdir()
    (tmp_path / "empty").mkdir()
    mine = [write("mine", "mine.py"), write("mine", "full/mine.py"), write("mine", "plain")]
    for path in ("mine.py", "full", "plain", "my-trees.py", "class", ".", "plain/trees.py"):
        status, _, message = cli("vendor", path)
        assert (status, message.count("\n")) == (2, 1)
    assert [path.read_text() for path in mine] == ["mine"] * 3
    assert [cli("vendor", path)[0] for path in ("empty", "trees.py", "trees.py")] == [0, 0, 0]
    assert not list(tmp_path.glob(".dtref*"))


def test_an_edited_copy_is_not_overwritten(cli, tmp_path):
    cli("vendor", "trees.py")
    edited = (tmp_path / "trees.py").read_text("utf-8").replace("TOLERANCE = 1e-9", "TOLERANCE = 0")
    (tmp_path / "trees.py").write_text(edited, "utf-8")
    assert "was edited" in cli("vendor", "trees.py")[2]
    assert (tmp_path / "trees.py").read_text("utf-8") == edited
