"""Each folder in golden/releases/ was written by that release, and is never rewritten."""

import io
import json
import pickle
import re
import subprocess
import sys
from dataclasses import dataclass

import pytest

import dtref
from dtref.oracle import check

from ..support import GOLDEN, ROOT, release
from ..support.package import python

pytestmark = pytest.mark.filterwarnings("ignore:column .colour. has 2 values unseen")
RELEASES = sorted((GOLDEN / "releases").iterdir())
FIRST = GOLDEN / "releases" / "1.0.0"
PICKLES = sorted((GOLDEN / "releases").glob("*/*.pickle"))
MODELS = sorted((GOLDEN / "releases").glob("*/tree-*.json"))
BEFORE_2 = (FIRST, GOLDEN / "releases" / "1.1.0")
# What is learnt anew, and since 2.0 by other rules: bags by weight, missing cells to one side,
# absent values with the heavier child, and branches worded without what is ruled out.
FROM_STORED_INPUTS = {
    "table of numbers": {"tree", "folds"},
    "learner chaid": {"tree"},
    "learner forest": {"tree"},
}
FROM_SCRATCH = {
    **FROM_STORED_INPUTS,
    **{f"learner {name}": {"text"} for name in ("adaboost", "boosting")},
    "learner forest": {"text", "tree"},
    "tree chaid": {"text"},
    "tree cart-costs": {"text", "rules"},
    "tree forest": {"text", "learner", "members", "classes", "probabilities"},
    "tree adaboost": {"learner", "members", "probabilities"},
    "tree boosting": {"learner", "members", "classes", "probabilities"},
    "tree forest-numbers": {"text", "learner", "members", "numbers"},
    "tree boosting-numbers": {"learner", "members", "numbers"},
    "estimator with a forest": {"classes", "probabilities"},
}


def each(paths):
    ids = [str(path.relative_to(GOLDEN / "releases")) for path in paths]
    return pytest.mark.parametrize("path", paths, ids=ids)


def recorded(folder, name):
    return json.loads((folder / f"{name}.json").read_text())


def as_loaded(folder):
    """Return a release's answers. Until 2.0, C4.5 was J48 to the letter without saying so."""
    text = (folder / "answers.json").read_text()
    if folder in BEFORE_2:
        text = re.sub(r"(C45\([^)]*)\)", r"\1, j48=True)", text)
    return json.loads(text)


def now_and_then(values, folder, then, changed):
    """Return today's answers and a release's, less the `changed` ones, which must all differ."""
    now = {name: release.answers(values[name]) for name in then}
    for name in changed.keys() & then.keys() if folder in BEFORE_2 else ():
        for key in changed[name]:
            assert now[name].pop(key) != then[name].pop(key), (name, key)
    return without_the_working(without_gains(now), then) if folder == FIRST else (now, then)


def without_gains(answers):
    """Leave out the keys and the line that some answers have gained since the first release."""
    assert answers["table"]["folds"].pop("weighted")
    for table in ("table", "table from a file"):
        for key in ("leaves", "depth", "training_score", "fold_scores", "fold_deviation"):
            del answers[table]["folds"][key]
    answers["verdict"]["text"] = answers["verdict"]["text"].split("\n  see  : ")[0]
    return answers


def without_the_working(now, then):
    """Check that a working still says all that it said. It says more, and in another order."""
    new, old = (each.pop("explanation")["text"] for each in (now, then))
    said = [" ".join(part.split()) for part in re.split(r"\n\n|(?=Options:)", old)]
    assert [part for part in said if part not in " ".join(new.split())] == []
    return now, then


@each(PICKLES)
def test_every_pickle_opens_and_gives_the_answers_that_it_gave(path):
    values = pickle.loads(path.read_bytes())
    now, then = now_and_then(values, path.parent, as_loaded(path.parent), FROM_STORED_INPUTS)
    assert now == then
    assert values["table"] == release.mixed_table()
    assert hash(values["table"]) == hash(release.mixed_table())


@each(PICKLES)
def test_a_pickled_tree_is_whole_and_saves_the_model_that_it_saved(path, tmp_path):
    values = pickle.loads(path.read_bytes())
    for model in path.parent.glob("tree-*.json"):
        (tree,) = [tree for name, tree in values.items() if name.replace(" ", "-") == model.stem]
        dtref.save(tree, tmp_path / "model.json")
        then = release.as_written_today(json.loads(model.read_text()))
        assert json.loads((tmp_path / "model.json").read_text()) == then
        assert tree == dtref.load(model)


@pytest.mark.slow
@each(PICKLES)
def test_a_pickle_opens_before_anything_is_imported(path):
    job = "import pickle, sys; print(pickle.load(sys.stdin.buffer)['tree c45'])"
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", job],
        cwd=ROOT,
        input=path.read_bytes(),
        capture_output=True,
    )
    expected = recorded(path.parent, "answers")["tree c45"]["text"] + "\n"
    assert (done.stderr, done.stdout.decode()) == (b"", expected)


@each(MODELS)
def test_every_model_opens_and_gives_the_answers_that_it_gave(path):
    then = {name.replace(" ", "-"): said for name, said in as_loaded(path.parent).items()}
    assert release.answers(dtref.load(path)) == then[path.stem]


@each(RELEASES)
def test_the_same_tables_still_give_the_same_trees_and_working(path):
    now, then = now_and_then(release.stored_values(), path, recorded(path, "answers"), FROM_SCRATCH)
    del now["report"], then["report"]  # the oracle may gain cases
    if path == FIRST:
        put_right(now, then)
    assert now == then


def put_right(now, then):
    """Mend the first release's confidence that was no bound, and its weights called rows."""
    corrected = then["rules"]["text"].replace(
        "1.02, confidence 50%", "1.02, confidence at least 22.1%"
    )
    then["rules"]["text"] = corrected
    words = then["evaluation"]["text"].replace("48 rows", "48 rows, counted by weight")
    then["evaluation"]["text"] = words.replace("class  rows", "class weight").split()
    gained = r"\nsize +\d+ leaves, depth \d+, accuracy [\d.]+ on its training rows"
    now["evaluation"]["text"] = re.sub(gained, "", now["evaluation"]["text"]).split()
    in_all = "1 fault and 7 nodes missing below, 8 in all"
    then["verdict"]["text"] = then["verdict"]["text"].replace("1 fault", in_all)


@pytest.mark.slow
def test_a_pickle_from_a_copy_in_one_file_opens_in_a_folder_of_that_name(cli, tmp_path):
    folder = GOLDEN / "releases" / "1.1.0" / "one-file"
    cli("vendor", "trees", "--with", "estimator", "--with", "evaluate", "--with", "show")
    job = """import json, pickle, sys
sys.path.insert(0, "")
values = pickle.load(open(sys.argv[1], "rb"))
print(json.dumps({name: str(getattr(each, "tree_", each)) for name, each in values.items()}))"""
    done = python(tmp_path, "-c", job, folder / "trees.pickle")
    assert json.loads(done.stdout or done.stderr) == recorded(folder, "texts")


def test_this_version_is_on_record_unless_it_is_still_to_be_released():
    is_pending = f"## {dtref.__version__} (not yet released)" in (ROOT / "CHANGELOG.md").read_text()
    assert (GOLDEN / "releases" / dtref.__version__ in RELEASES) != is_pending


def test_a_new_pickle_names_no_module_that_could_move():
    values = release.stored_values()
    del values["explanation"]  # a page to read, and not a value to keep
    named = set()

    class Noting(pickle.Unpickler):
        def find_class(self, module, name):
            named.add(module)
            return super().find_class(module, name)

    loaded = Noting(io.BytesIO(pickle.dumps(values))).load()
    assert {module for module in named if module.startswith("dtref")} <= set(release.MODULES)
    assert list(map(release.answers, loaded.values())) == list(
        map(release.answers, values.values())
    )


@dataclass(frozen=True)
class Cautious(dtref.ID3):
    patience: int = 1


def test_a_users_subclass_is_pickled_as_itself():
    assert pickle.loads(pickle.dumps(Cautious("gini", patience=2))) == Cautious("gini", patience=2)


@pytest.mark.parametrize(
    ("module", "names"),
    [
        ("_importance", "feature_importance"),
        ("files.model", "load save"),
        ("files.tables", "read sample"),
        ("prune.cost_complexity", "pruning_path"),
        ("learners.id3", "ID3"),
        ("learners.c45", "C45"),
        ("learners.cart", "CART"),
        ("core.learner", "Learner"),
        ("core.table", "Table"),
        ("core.tree", "Tree"),
        ("ensembles.model", "Ensemble"),
        ("learners.chaid", "CHAID"),
        ("learners.cost_complexity", "pruning_path"),
        ("learners.importance", "feature_importance"),
        ("store.model", "load save"),
    ],
)
def test_an_old_pickle_may_hold_a_public_function_or_class(module, names):
    for name in names.split():
        assert pickle.loads(f"cdtref.{module}\n{name}\n.".encode()) is getattr(dtref, name)


@each([path for path in MODELS if "forest" in path.name or "boosting" in path.name])
def test_a_stored_ensemble_is_checked_by_the_rules_that_grew_it_even_if_saved_again(path):
    model = dtref.loads(dtref.dumps(dtref.load(path)))
    assert check(release.mixed_table() if model.classes else release.number_table(), model)
