"""An export's size stays in step with its model, and the guards count what is written."""

import pytest

import dtref
from dtref import fit
from dtref.base import limits
from dtref.export import export, weka
from dtref.export.sql.cases import Cases

from ..support import chain, data, line, refuses
from ..support.export_cases import SIDED, THREE, many_classes, streets

both_rules = pytest.mark.parametrize("missing", ["side", "fractional"])


@both_rules
@pytest.mark.parametrize("learner", [dtref.AdaBoost, dtref.Boosting])
def test_sql_for_all_databases_holds_a_model_once_for_each_column(learner, missing):
    model = fit(many_classes(12), learner(5, missing=missing))
    plain, full = export(model, "sql"), export(model, "sql", probabilities=True)
    assert full.count('cell."x"') == 13 * plain.count('cell."x"') > 0


@both_rules
def test_adaboosts_sql_grows_no_faster_than_its_classes(missing):
    """The trees are as many and as large in both, with four times the classes in the second."""
    few, many = (fit(many_classes(n), dtref.AdaBoost(10, missing=missing)) for n in (6, 24))
    assert len(few.members) == len(many.members) == 10
    assert len(export(many, "sql")) < 4 * len(export(few, "sql"))


@both_rules
@pytest.mark.parametrize("learner", [dtref.Forest, dtref.AdaBoost, dtref.Boosting])
@pytest.mark.parametrize("dialect", ["sqlite", "postgresql", "duckdb"])
def test_with_a_dialect_the_probabilities_repeat_no_tree(learner, missing, dialect):
    model = fit(many_classes(8), learner(3, missing=missing))
    plain, full = (
        export(model, "sql", sql_dialect=dialect, probabilities=p) for p in (False, True)
    )
    assert full.count('cell."x"') == plain.count('cell."x"') > 0


@pytest.mark.parametrize("language", ["python", "javascript", "c", "sql"])
@pytest.mark.parametrize(
    "learner", [dtref.CART(), SIDED, dtref.C45(binary=True, prune=False, min_leaf=1)], ids=str
)
def test_a_columns_values_are_not_listed_again_at_each_node(learner, language):
    """Values that no row has add to a model once, so they may add to its export a few times.

    C takes the most, about 4 characters for a letter.
    """
    few, many = (fit(streets(values), learner) for values in (200, 1200))
    assert len(few.nodes) == len(many.nodes)
    assert sum(node.attribute == "street" for node in many.nodes) >= 10
    once = len(dtref.dumps(many)) - len(dtref.dumps(few))
    assert len(export(many, language)) - len(export(few, language)) < 5 * once


@pytest.mark.parametrize("dialect", ["sqlite", "duckdb", "portable"])
@pytest.mark.parametrize("learner", [dtref.C45(), dtref.AdaBoost(3)], ids=str)
def test_the_guard_on_sql_counts_every_character(monkeypatch, learner, dialect):
    model, options = fit(data("tennis"), learner), {"sql_dialect": dialect, "probabilities": True}
    text = export(model, "sql", **options)
    monkeypatch.setattr(limits, "QUERY_LENGTH", len(text))
    assert export(model, "sql", **options) == text
    monkeypatch.setattr(limits, "QUERY_LENGTH", len(text) - 1)
    with refuses(f"over {len(text) - 1:,} characters", dtref.ModelError) as refusal:
        export(model, "sql", **options)
    would_help = dialect == "portable" and learner.algorithm == "adaboost"
    assert ("name a SQL dialect" in str(refusal.value)) == would_help


def test_the_guard_on_sql_does_not_wait_for_the_last_tree(monkeypatch):
    model, written, write = fit(data("tennis"), dtref.Forest(50)), [], Cases.text
    monkeypatch.setattr(Cases, "text", lambda *given: written.append(write(*given)) or written[-1])
    monkeypatch.setattr(limits, "QUERY_LENGTH", 1000)
    with refuses("over 1,000 characters", dtref.ModelError):
        export(model, "sql")
    assert sum(map(len, written[:-1])) <= 1000 < sum(map(len, written))


def test_sql_refuses_more_scores_than_a_database_has_columns():
    model = fit(line(range(1001), map(str, range(1001))), dtref.Forest(1, max_depth=0))
    with refuses("at most 1,000 classes", dtref.ModelError):
        export(model, "sql")


def test_the_guard_on_j48s_text_counts_the_names_too(monkeypatch):
    monkeypatch.setattr(weka, "_LONGEST_TEXT", 1000)
    assert export(fit(line([1, 2], ["a" * 400, "b" * 400]), dtref.ID3()), "weka")
    for table in (line([1, 2], ["a" * 500, "b" * 500]), chain(20)):
        with refuses("too large for J48's indented text", dtref.ModelError):
            export(fit(table, dtref.ID3()), "weka")


def test_c_that_is_too_large_for_avr_gives_the_limit():
    assert "#error" not in export(fit(THREE, dtref.Forest(10)), "c")
    assert "no array over 32,767 bytes" in export(fit(THREE, dtref.Forest(1100)), "c")
