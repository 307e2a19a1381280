"""Every acceptable tree for a fixed case, as the files in golden/conformance/ hold them."""

import dtref
from dtref.api import catalogue
from dtref.oracle.claims import Claim
from dtref.oracle.dialects import Dialect
from dtref.oracle.judge.choices import Choices
from dtref.oracle.judge.missing import share_out
from dtref.oracle.judge.places import Place
from dtref.oracle.problem import Problem

LEARNERS = [dtref.ID3(), dtref.ID3("gain_ratio"), dtref.ID3("gini"), dtref.CART(), dtref.C45()]
CHAIN = "Each test cuts off the lowest or the highest row that is left, until one is left."


def case_file(case):
    request = Problem.of(case.table, LEARNERS[0]).request()
    del request["learner"]
    answers = []
    for learner in LEARNERS:
        if learner.algorithm not in case.algorithms:
            continue
        if learner.algorithm == "c45":
            answer = {"nodes": dtref.fit(case.table, learner).to_json()["nodes"]}
        elif case.id in ("deep", "very-deep"):
            answer = {"rule": CHAIN}
        else:
            answer = {"states": states(Problem.of(case.table, learner))}
        answers.append({"learner": catalogue.learner_to_json(learner), **answer})
    return {
        "id": case.id,
        "reason": case.reason,
        "extreme": case.extreme,
        "request": request,
        "answers": answers,
    }


def states(problem):
    """List each set of rows that an acceptable tree can reach, with what may be done there."""
    referee = Choices(problem, Dialect(problem.learner))
    found, numbers = [], {}

    def visit(rows):
        key = tuple(sorted((id(row), round(weight, 9)) for row, weight in rows))
        if key not in numbers:
            numbers[key] = len(found)
            found.append({})
            found[numbers[key]].update(describe(Place(Claim(), rows, referee.count(rows))))
        return numbers[key]

    def describe(place):
        state = {"weights": [round(weight, 9) for weight in place.counts], "leaf": [], "tests": []}
        offered = {} if referee.needs_no_test(place) else referee.options(place)
        options = {column: [each for _, each in choices] for column, choices in offered.items()}
        if all(None in choices for choices in options.values()):
            state["leaf"] = referee.target.majorities(place.counts)
        criterion = referee.dialect.criterion
        for column, winner in referee.winners(offered):
            state["tests"].append(test(place.rows, column, winner.description))
        if options and all(
            any(not o or o.gains_nothing(criterion) for o in each) for each in options.values()
        ):
            state["zero_gain"] = True
        return state

    def test(rows, column, description):
        attribute = problem.attributes[column]
        known = [pair for pair in rows if pair[0][column] is not None]
        values = {row[column] for row, _ in known}
        if attribute.type == "numeric":
            form = {"low": description[0], "high": description[1]}
            groups = [{v for v in values if (v > description[0]) == up} for up in (False, True)]
        else:
            subsets = referee.dialect.subsets
            groups = (
                [set(description), values - set(description)]
                if subsets
                else [{v} for v in description]
            )
            form = {"groups": [sorted(group) for group in groups]}
        parts = [[pair for pair in known if pair[0][column] in group] for group in groups]
        parts = share_out(parts, [pair for pair in rows if pair[0][column] is None])
        return {"attribute": attribute.name, **form, "children": [visit(part) for part in parts]}

    visit(referee.root)
    return found
