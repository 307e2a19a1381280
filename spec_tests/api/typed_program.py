"""A user's program, for mypy alone. Each ignore is a mistake that the types must catch."""

import dtref
from dtref.estimator import TreeClassifier
from dtref.evaluate import cross_validate, holdout
from dtref.export import ExportFormat, export
from dtref.oracle import assert_conforms, check, conform
from dtref.show import draw, explain


def use(table: dtref.Table, learner: dtref.Learner, language: ExportFormat) -> list[object]:
    tree, forest = dtref.fit(table, learner), dtref.fit(table, dtref.Forest(), class_weight={1: 2})
    assert_conforms(["program"], dialect=["no-resue"])  # type: ignore[list-item]
    assert_conforms(["program"], without="weight")  # type: ignore[arg-type]
    assert_conforms(["program"], task="regresion")  # type: ignore[arg-type]
    return [
        (tree.nodes, forest.members, export(forest, language), dtref.CART(alpha="1se")),
        tree.members,  # type: ignore[attr-defined]
        forest.nodes,  # type: ignore[attr-defined]
        export(tree, "pyhton"),  # type: ignore[arg-type]
        export(tree, "sql", sql_dialect="mysql"),  # type: ignore[arg-type]
        draw(tree, "png"),  # type: ignore[arg-type]
        explain(table).render("pdf"),  # type: ignore[arg-type]
        dtref.ID3("entropy"),  # type: ignore[arg-type]
        dtref.CART("gain_ratio"),  # type: ignore[arg-type]
        dtref.C45(missing="category"),  # type: ignore[arg-type]
        dtref.read("rents.csv", task="regress"),  # type: ignore[arg-type]
        dtref.discretize.discretize(table, thresholds="middle"),  # type: ignore[arg-type]
        dtref.fit(table, class_weight="balance"),  # type: ignore[call-overload]
        dtref.sample("tenis"),  # type: ignore[arg-type]
        check(table, tree).status == "pased",  # type: ignore[comparison-overlap]
        table.attributes[0].type == "nominl",  # type: ignore[comparison-overlap]
        check(table, tree).failures[0].kind == "not_best",  # type: ignore[comparison-overlap]
        (cross_validate(table).accuracy + 1, holdout(tree, table).rmse + 1),
        cross_validate(table).acuracy,  # type: ignore[attr-defined]
        holdout(tree, table).auc + 1,  # type: ignore[operator]
        TreeClassifier("j48"),  # type: ignore[arg-type]
        check(table, tree, dialect=["no_reuse"]),  # type: ignore[list-item]
        conform(["program"], without="dates"),  # type: ignore[arg-type]
    ]
