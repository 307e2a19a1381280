"""Writing trees for the checker to judge, and programs for it to run."""

import dtref
from dtref.oracle import check
from dtref.oracle.conformance import run_trials
from dtref.oracle.dialects import Dialect
from dtref.oracle.problem import Problem
from dtref.oracle.run.examiner import examine, guarded
from dtref.oracle.tables.plan import Manner, Schedule


def leaf(label):
    return {"class": label}


def node(attribute, *children, **test):
    children = [leaf(child) if isinstance(child, str) else child for child in children]
    return {"attribute": attribute, **test, "children": children}


def kinds(*arguments, **options):
    return [finding.kind for finding in check(*arguments, **options).failures]


def every_node(tree):
    yield tree
    for child in tree.get("children", ()):
        yield from every_node(child)


def dtref_itself(request):
    problem = Problem.from_request(request, None)
    tree, names = dtref.fit(problem.table(), problem.learner), [a.name for a in problem.attributes]
    rows = [dict(zip(names, query)) for query in request.get("queries", ())]
    if not tree.classes:
        return {**tree.to_json(), "predictions": [dtref.estimate(tree, row) for row in rows]}
    return {
        **tree.to_json(),
        "predictions": [dtref.classify(tree, row) for row in rows],
        "probabilities": [dtref.probabilities(tree, row) for row in rows],
    }


def small_tables(answer, learner, dialect=(), tables=150, shrinking=False, task="classification"):
    """Run `conform` on its random tables, and on its fixed ones of under 50 rows."""
    schedule = Schedule(Dialect.of(learner, dialect, task=task))
    names = [name for name in schedule.names(False, tables, 0) if not name.startswith("hard")]
    trials = [
        each
        for each in schedule.trials(names)
        if each.id[:6] == "random" or len(each.problem.rows) < 50
    ]
    return run_trials(answer, schedule, trials, 10, (), False, shrinking)


def first_failure(answer, learner, tables=300, without=(), task="classification", **manner):
    """Send a run's tables until one fails, and return its outcome; None if none does."""
    schedule = Schedule(
        Dialect.of(learner, task=task), Manner(without=frozenset(without), **manner)
    )
    for trial in map(schedule.trial, schedule.names(False, tables, 0)):
        if trial.problem.is_learnable():
            outcome = examine(guarded(answer), trial.problem, schedule.dialect, schedule.manner)
            if outcome.status == "failed":
                return outcome
    return None
