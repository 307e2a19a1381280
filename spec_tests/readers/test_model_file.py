import json
import os

import pytest
from hypothesis import given

import dtref
from dtref import fit, load, save
from dtref.base import limits

from ..support import GOLDEN, close, data, line, refuses
from ..support.release import as_written_today
from ..support.strategies import awkward_tables, learners

TREE = fit(data("tennis"), dtref.ID3())


@given(awkward_tables(), learners)
def test_save_then_load_is_the_identity(tmp_path, table, learner):
    tree = fit(table, learner)
    save(tree, tmp_path / "model.json")
    loaded = load(tmp_path / "model.json")
    assert (loaded, str(loaded), loaded.to_json()) == (tree, str(tree), tree.to_json())


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
def test_a_version_1_model_opens_whole_and_predicts_as_it_did(algorithm):
    """These files are never regenerated: every release must read them."""
    path = GOLDEN / "models" / f"v1-{algorithm}.json"
    tree, document = load(path), json.loads(path.read_text())
    assert document["version"] == 1
    assert json.loads(dtref.dumps(tree)) == as_written_today(document)
    for row, label, shares in json.loads(path.with_name("v1-predictions.json").read_text())[
        algorithm
    ]:
        assert dtref.classify(tree, row) == label
        assert list(dtref.probabilities(tree, row).values()) == close(shares)


@pytest.mark.parametrize(
    ("place", "value", "words"),
    [
        (["format"], "other", "not a dtref model"),
        (["version"], 4, "newer than this dtref"),
        (["version"], 0, "does not exist"),
        (["version"], True, "'version' must be a whole number"),
        (["kind"], "forest", "'kind' must be one of"),
        (["classes"], [], "at least one class"),
        (["classes"], ["No", "No"], "duplicate class"),
        (["target"], "Wind", "duplicate column name"),
        (["attributes", 0, "type"], "text", "the type of 'Outlook'"),
        (["attributes", 0, "values"], [1], "each item of 'values' must be text"),
        (["learner", "algorithm"], "__import__('os')", "algorithm must be one of"),
        (["learner", "alpha"], 1, "'alpha' does not apply to id3"),
        (["reading", "decimal"], "x", "decimal must be one of"),
        (["reading", "delimiter"], "tab", "a delimiter is one character"),
        (["nodes"], [], "from 1 to"),
        (["nodes", 0, "children"], [1, 2, 0], "node 0: child 0 is a bad index, shared, or a cycle"),
        (["nodes", 0, "children"], [1, 2, 8], "child 8"),
        (["nodes", 0, "children"], [1, 2, -1], "child -1"),
        (["nodes", 0, "children"], [1, 2, 2], "child 2"),
        (["nodes", 0, "children"], [1, 2], "needs 3 children"),
        (["nodes", 0, "attribute"], "Rain", "no attribute 'Rain'"),
        (["nodes", 0, "values"], ["Rain", "Overcast", "Sunny"], "in order"),
        (["nodes", 2, "subset"], ["Gale"], "some of the values"),
        (["nodes", 2], {"class": "Yes", "weights": [2, 3]}, "node 3: no earlier node"),
        (["nodes", 1, "class"], "No", "node 1: a leaf with these weights is 'Yes'"),
        (["nodes", 1], {"class": "Yes"}, "'weights' is missing"),
        *(
            (["nodes", 1, "weights"], [0, bad], "finite numbers >= 0")
            for bad in (float("nan"), float("inf"), -1, "4", True, [])
        ),
        *(
            (["nodes", 5, "threshold"], bad, "must be a finite number")
            for bad in (float("nan"), 10**400, None)
        ),
    ],
)
def test_a_damaged_model_is_refused(write, place, value, words):
    document = target = TREE.to_json()
    for key in place[:-1]:
        target = target[key]
    target[place[-1]] = value
    with refuses(words, dtref.ModelError) as caught:
        load(write(json.dumps(document), "model.json"))
    assert "model.json: " in str(caught.value)


def test_a_test_must_send_its_weight_down(write):
    document = TREE.to_json()
    document["nodes"][3:5] = [{"class": "Yes", "weights": [0, 0]}] * 2
    with refuses("node 2: its children's weights do not add up"):
        load(write(json.dumps(document)))


def test_a_failed_save_leaves_the_old_file_and_no_litter(write, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = write("old", "model.json")
    monkeypatch.setattr(os, "fsync", full)
    with refuses("No space left"):
        save(TREE, path)
    monkeypatch.setattr(limits, "MODEL_BYTES", 100)
    with refuses("over the limit"):
        save(TREE, path)
    assert (path.read_text(), list(path.parent.iterdir())) == ("old", [path])


def test_saving_keeps_a_files_mode_its_links_and_devices(write):
    path = write("old", "model.json")
    path.chmod(0o600)
    path.with_name("link").symlink_to(path)
    save(TREE, path.with_name("link"))
    assert (load(path), path.stat().st_mode & 0o777) == (TREE, 0o600)
    pipe = path.with_name("pipe")
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    save(TREE, pipe)
    assert os.read(reader, 10**5) == path.read_bytes()
    os.close(reader)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1251", "cp1252"])
def test_a_model_that_was_saved_again_is_read_as_json_or_refused(write, encoding):
    tree = fit(line("uv", ["да", "нет"] if encoding == "cp1251" else ["é", "ü"]), dtref.ID3())
    path = write(json.dumps(tree.to_json(), ensure_ascii=False).encode(encoding))
    if encoding.startswith("utf"):
        assert load(path) == tree
    else:
        with refuses("not valid JSON", dtref.ModelError):
            load(path)


def test_no_depth_of_nesting_gives_a_traceback(write):
    """Some depths pass `json`, and are then too deep to quote in the message."""
    text = json.dumps({**TREE.to_json(), "target": "here"})
    for depth in range(700, 1100, 3):
        with pytest.raises(dtref.ModelError):
            load(write(text.replace('"here"', "[" * depth + "]" * depth)))


def test_a_model_is_written_in_the_newest_version_with_every_option(tmp_path):
    for learner in (dtref.ID3(), dtref.CART(min_gain=0.1)):
        tree = dtref.fit(dtref.sample("tennis"), learner)
        dtref.save(tree, tmp_path / "model.json")
        document = json.loads((tmp_path / "model.json").read_text())
        assert (document["version"], document["learner"]["min_split"]) == (3, 0)
        assert dtref.load(tmp_path / "model.json") == tree


@pytest.mark.parametrize("learner", [dtref.C45(), dtref.CHAID(1, 1), dtref.Forest(2)], ids=str)
def test_dumps_and_loads_are_save_and_load_without_a_file(tmp_path, learner):
    model = fit(dtref.sample("homework"), learner)
    save(model, tmp_path / "model.json")
    assert dtref.dumps(model) == (tmp_path / "model.json").read_text()
    assert dtref.loads(dtref.dumps(model)) == dtref.loads(dtref.dumps(model).encode()) == model


@pytest.mark.parametrize("text", ["model.json", "", "[]", None, {"format": "dtref"}])
def test_loads_refuses_what_is_not_a_model(text):
    with pytest.raises(dtref.ModelError):
        dtref.loads(text)


def test_a_model_that_ignores_case_still_does_in_its_rules(write):
    tree = fit(dtref.read(write("x,y\nUp,a\nup,a\nDown,b\n"), fold_case=True), dtref.ID3())
    for each in (tree, dtref.loads(dtref.dumps(tree))):
        assert [rule.label for rule in dtref.to_rules(each) if rule.matches({"x": "UP"})] == ["a"]
