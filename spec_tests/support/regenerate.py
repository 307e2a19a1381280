"""Rewrite the files that are derived: `python -m spec_tests.support.regenerate [j48]`."""

import json
import sys

import dtref
from dtref.oracle.tables.cases import fixed_cases
from dtref.show import draw

from . import GOLDEN, ROOT, drops_a_share
from .answers import case_file


def compact(value):
    return json.dumps(value, separators=(",", ":"))


def conformance_cases():
    for case in fixed_cases():
        record = case_file(case)
        answers = ",\n".join(map(compact, record.pop("answers")))
        head = "".join(f'"{key}": {compact(value)},\n' for key, value in record.items())
        (GOLDEN / "conformance" / f"{case.id}.json").write_text(
            f'{{\n{head}"answers": [\n{answers}\n]\n}}\n'
        )
    (ROOT / "docs" / "tennis.svg").write_text(draw(dtref.fit(dtref.sample("tennis"))))


def j48_records():
    """Record live Weka's answers: the first seeds that give a tree of more than one leaf."""
    from ..peers.weka import live_weka, random_problem

    lines, seed = [], 10**6
    with live_weka() as ask:
        while len(lines) < 150:
            seed += 1
            request = random_problem(seed, sizes=(8, 14, 25, 40, 70)).request()
            reply = ask(request)
            tree = reply["tree"]
            if "children" in tree and len(compact(tree)) < 4000 and not drops_a_share(tree):
                shown = {key: reply[key][:6] for key in ("probabilities", "predictions")}
                lines.append(compact({"request": request, "reply": {"tree": tree, **shown}}))
    (GOLDEN / "j48" / "random.jsonl").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    j48_records() if sys.argv[1:] == ["j48"] else conformance_cases()
