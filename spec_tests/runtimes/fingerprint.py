"""Print trees, predictions and rules for many tables. Every interpreter must print the same."""

import json
import os
import sys
import tempfile


def main():
    sys.path.insert(0, sys.argv[1])
    import dtref
    from dtref.evaluate import cross_validate
    from dtref.export import export
    from dtref.oracle import check
    from dtref.oracle.tables.bounds import Bounds
    from dtref.oracle.tables.cases import fixed_cases
    from dtref.oracle.tables.random_tables import random_table

    learners = [
        *(dtref.ID3(criterion) for criterion in ("gain", "gain_ratio", "gini")),
        dtref.CART(alpha=0.01),
        dtref.C45(),
        dtref.C45(binary=True, min_leaf=1, laplace=True),
    ]
    tables = [case.table for case in fixed_cases() if len(case.table) < 250]
    tables += [random_table(0, number, Bounds()) for number in range(120)]
    tables.append(dtref.sample("homework"))
    tables.append(dtref.read(os.path.join(sys.argv[1], "dtref", "oracle", "j48", "value-gap.arff")))
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "model.json")
        for table in tables:
            for learner in learners:
                dtref.save(dtref.fit(table, learner), path)
                tree = dtref.load(path)
                rows = [*table.rows()[:5], dict.fromkeys(table.rows()[0])]
                answers = [
                    (dtref.classify(tree, row), dtref.probabilities(tree, row)) for row in rows
                ]
                rules = [str(dtref.to_rules(tree, simplify=simplify)) for simplify in (False, True)]
                with open(path) as model:
                    print(
                        json.dumps(
                            [model.read(), str(tree), answers, rules, check(table, tree).status]
                        )
                    )
    print(json.dumps(cross_validate(dtref.sample("tennis"), folds=3).to_json()))
    rents, chooser = dtref.sample("rents"), dtref.CART(alpha="1se", folds=3)
    print(json.dumps(cross_validate(rents, chooser, folds=3).to_json()), dtref.fit(rents).nodes)
    for table in (*tables[-20:], rents):
        forest = dtref.fit(table, dtref.Forest(trees=4))
        print(json.dumps(forest.to_json()))
    print(json.dumps([export(tree, language) for language in ("python", "c", "sql", "weka")]))


if __name__ == "__main__":
    main()
