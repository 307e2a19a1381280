"""A copy of the package works with nothing else on the path."""

import json
import shutil
import subprocess
import sys

import pytest

import dtref
from dtref.base.parts import PARTS
from dtref.cli.vendor import folder

from ..support import GOLDEN, ROOT, TENNIS
from ..support.package import KERNEL, PACKAGE, copy_kernel, python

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
    assert python(tmp_path, "dtref.pyz", "vendor", "trees", "--with", "files").returncode == 0
    assert run(tmp_path, "print(trees.fit(trees.sample('tennis')).leaves)") == "5\n"


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ("show", ["explain", TENNIS]),
        ("store", ["sample"]),
        ("ensembles", ["fit", TENNIS, "--algorithm", "forest"]),
        ("ensembles", ["fit", TENNIS, "--trees", "5"]),
        ("oracle", ["check", TENNIS, "m"]),
        ("export", ["export", "m", "--format", "c"]),
    ],
)
def test_the_command_line_says_which_deleted_folder_it_needs(tmp_path, part, words):
    copy(tmp_path / "dtref", [part])
    dtref.save(dtref.fit(dtref.sample("tennis")), tmp_path / "m")
    assert python(tmp_path, "dtref", "fit", TENNIS).returncode == (2 if part == "store" else 0)
    done = python(tmp_path, "dtref", *words)
    assert done.returncode == 2
    assert f"no {part}/ folder" in done.stderr


def run(place, job):
    """Return what a job prints with a copy named `trees`, or else the last line of its error."""
    done = python(place, "-c", f"import sys; sys.path.insert(0, ''); import trees\n{job}")
    return done.stderr.splitlines()[-1] if done.stderr else done.stdout


def with_parts(*parts):
    return [word for part in parts for word in ("--with", part)]


@both_forms
def test_the_smallest_copy_works_out_the_documents(cli, tmp_path, form):
    status, printed, said = cli("vendor", form)
    assert (status, printed, said.startswith(f"dtref: wrote {form}: ")) == (0, "", True)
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
import inspect
inspect.getmembers(trees)
print(trees.__version__, Table is not None, trees.discretize.discretize.__name__ == "discretize")
"""
    assert run(tmp_path, job) == f"{dtref.__version__} True True\n"


def test_the_licence_in_the_package_is_the_projects():
    assert (PACKAGE / "LICENSE").read_text() == (ROOT / "LICENSE").read_text()


def test_one_file_is_the_kernels_files_as_they_are_written(cli, tmp_path):
    cli("vendor", "trees.py")
    lines = set((tmp_path / "trees.py").read_text("utf-8").splitlines())
    for name in KERNEL:
        source = (PACKAGE / name).read_text("utf-8").splitlines()
        left_out = [line.strip() for line in source if line not in lines]
        assert [
            line for line in left_out if not line.startswith(("from ", ">>> from ", "__all__"))
        ] == []


def tool(place, *words):
    """Run a checker as a user would, outside this project."""
    done = subprocess.run([sys.executable, "-m", *words], cwd=place, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_one_file_passes_its_own_examples(cli, tmp_path):
    cli("vendor", "trees.py")
    assert "Test passed" in tool(tmp_path, "doctest", "-v", "trees.py")


@pytest.mark.long
@pytest.mark.parametrize(
    "words", ["cp", "trees.py", "trees", *(f"trees --with {part}" for part in PARTS)]
)
def test_a_copy_passes_strict_mypy_and_ruff(cli, tmp_path, words):
    path, *_ = words.split()
    if words == "cp":
        copy_kernel(tmp_path / path)
    else:
        cli("vendor", *words.split())
    assert "Success" in tool(tmp_path, "mypy", "--strict", path)
    assert "passed" in tool(tmp_path, "ruff", "check", "--config", ROOT / "pyproject.toml", path)
    if words in ("cp", "trees.py"):  # the kernel, which must pass without our settings too
        assert "passed" in tool(tmp_path, "ruff", "check", "--isolated", path)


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
@pytest.mark.parametrize("parts", [[], ["quick"]])
def test_with_or_without_quick_the_results_are_the_packages(cli, tmp_path, capsys, parts):
    cli("vendor", "trees", *with_parts(*parts))
    exec(EVERY_LEARNER, {"trees": dtref})
    assert run(tmp_path, EVERY_LEARNER) == capsys.readouterr().out
    is_loaded = run(tmp_path, EVERY_LEARNER + "print('trees.quick' in sys.modules)").split()[-1]
    assert is_loaded == str("quick" in parts)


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


@pytest.mark.parametrize("part", USES)
@pytest.mark.long
def test_a_part_works_if_it_was_asked_for_and_is_named_if_not(cli, tmp_path, part):
    cli("vendor", "trees")
    error = run(tmp_path, TREE + USES[part])
    assert error.endswith((f"adding --with {part}", f"No module named 'trees.{part}'"))
    cli("vendor", "trees", "--with", part)
    assert run(tmp_path, TREE + USES[part]) == "True\n"


def test_hasattr_tells_whether_a_part_is_there(cli, tmp_path):
    cli("vendor", "trees", "--with", "store", "--with", "show")
    names = ["CART", "CHAID", "load", "show", "Forest", "read", "evaluate", "oracle", "quick"]
    job = f"print([name for name in {names} if hasattr(trees, name)])"
    assert run(tmp_path, job) == f"{names[:4]}\n"


@pytest.mark.long
def test_a_copy_with_every_part_runs_the_commands(cli, tmp_path):
    assert cli("vendor", "trees", *with_parts(*PARTS))[2].endswith(f"{', '.join(PARTS)}\n")
    for words in (
        ["fit", TENNIS, "-o", "model.json"],
        ["sample", "homework"],
        ["predict", "model.json", TENNIS, "--why"],
        ["explain", TENNIS, "--format", "json"],
        ["evaluate", TENNIS],
        ["check", TENNIS, "model.json"],
        *(["export", "model.json", "--format", each] for each in ("c", "sql", "python", "svg")),
    ):
        done = python(tmp_path, "trees", *words)
        assert (done.returncode, done.stdout, done.stderr) == cli(*words)
    assert python(tmp_path, "trees", "vendor", "again.py").returncode == 0


def test_one_file_takes_no_parts(cli, tmp_path):
    status, _, said = cli("vendor", "trees.py", "--with", "show")
    assert (status, "name a folder" in said, list(tmp_path.iterdir())) == (2, True, [])


def test_a_part_brings_those_that_it_needs(cli):
    assert cli("vendor", "a", "--with", "cli")[2].endswith("store, files, evaluate, cli\n")
    assert cli("vendor", "b", "--with", "oracle")[2].endswith("CHAID, store, files, oracle\n")
    assert cli("vendor", "c")[2].endswith("CART, CHAID\n")


@pytest.mark.long
def test_a_copy_cannot_give_a_part_that_it_lacks(cli, tmp_path):
    cli("vendor", "trees", "--with", "cli")
    for part in ("show", "estimator"):
        done = python(tmp_path, "trees", "vendor", "again", "--with", part)
        assert (done.returncode, done.stderr.endswith(f"--with {part}\n")) == (2, True)
    assert "--with show" in python(tmp_path, "trees", "explain", TENNIS).stderr


def test_an_update_keeps_the_parts_and_replaces_the_files(cli, tmp_path, monkeypatch):
    older = {**folder.own_texts(), "rules.py": "# older\n", "base/gone.py": ""}
    with monkeypatch.context() as patch:
        patch.setattr(folder, "own_texts", lambda: older)
        cli("vendor", "trees", "--with", "export")
    (tmp_path / "trees" / "__pycache__").mkdir()
    (tmp_path / "trees" / "__pycache__" / "rules.pyc").write_bytes(b"\xff")
    assert cli("vendor", "trees", "--with", "store")[2].endswith("CHAID, store, export\n")
    assert (tmp_path / "trees" / "rules.py").read_bytes() == (PACKAGE / "rules.py").read_bytes()
    assert [path.name for path in tmp_path.iterdir()] == ["trees"]
    assert not (tmp_path / "trees" / "base" / "gone.py").exists()


@pytest.mark.parametrize("name", ["measures.py", "mine.py", "base/notes.txt"])
def test_a_folder_with_a_users_work_in_it_is_not_updated(cli, tmp_path, write, name):
    cli("vendor", "trees")
    mine = write("mine", f"trees/{name}")
    status, _, said = cli("vendor", "trees")
    assert (status, f"'{name}' was edited or added" in said, mine.read_text()) == (2, True, "mine")


def test_nor_is_one_with_a_link_to_a_folder_in_it(cli, tmp_path):
    cli("vendor", "trees")
    (tmp_path / "mine").mkdir()
    link = tmp_path / "trees" / "link"
    link.symlink_to(tmp_path / "mine", target_is_directory=True)
    status, _, said = cli("vendor", "trees")
    assert (status, "'link' was edited or added" in said, link.is_dir()) == (2, True, True)


def test_nothing_is_overwritten_but_an_earlier_copy(cli, tmp_path, write):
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
