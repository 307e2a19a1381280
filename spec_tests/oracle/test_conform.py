import json
import os
import shlex
import signal
import subprocess
import sys
import time

import pytest

import dtref
from dtref.api import catalogue
from dtref.oracle import assert_conforms, check, conform
from dtref.oracle.tables.cases import fixed_cases

from ..support import GOLDEN, ROOT, refuses
from ..support.answers import case_file
from ..support.submitted import dtref_itself
from .correct_learners import CORRECT, Textbook
from .faulty.scores import UnweightedBranches
from .faulty.stopping import StopsAtZeroGain
from .faulty.thresholds import LastThresholdSkipped

pytestmark = pytest.mark.untraced

ID3 = ("--algorithm", "id3")


def by_name(kind):
    return kind.__name__


def program(body):
    return [sys.executable, "-c", f"import json, os, subprocess, sys, time\n{body}"]


def serving(name):
    """A program that answers with one of the small learners."""
    return program(
        f"sys.path.insert(0, {str(ROOT)!r})\n"
        "from spec_tests.oracle.correct_learners import CORRECT\n"
        "from spec_tests.oracle.faulty import FAULTY\n"
        f"(kind,) = [kind for kind in CORRECT + FAULTY if kind.__name__ == {name!r}]\n"
        "for line in sys.stdin: print(json.dumps(kind.answer(json.loads(line))), flush=True)"
    )


@pytest.mark.slow
@pytest.mark.parametrize("kind", CORRECT, ids=by_name)
@pytest.mark.long
def test_a_correct_learner_raises_no_alarm(kind):
    report = conform(kind.answer, kind.learner, tables=20)
    assert (report.failed, report.skipped, report.passed > 100) == (0, 0, True), str(report)


@pytest.mark.slow
@pytest.mark.parametrize("learner", [dtref.C45(), dtref.C45(binary=True, missing="drop")])
def test_dtref_conforms_to_itself(learner):
    assert_conforms(dtref_itself, learner, tables=10)


@pytest.mark.long
def test_features_can_be_left_out_and_extremes_asked_for():
    def sent(**options):
        requests = []
        conform(
            lambda request: requests.append(request) or {"unsupported": "no"},
            dtref.ID3(),
            tables=10,
            **options,
        )
        return requests

    def traits(requests):
        found = {attribute["type"] for r in requests for attribute in r["attributes"]}
        found |= {"missing" for r in requests for row in r["rows"] if None in row}
        found |= {"huge" for r in requests for row in r["rows"] if 2**53 + 1 in row}
        return found | {"weights" for r in requests if "weights" in r}

    everything = {"numeric", "nominal", "missing", "weights"}
    assert traits(sent(extreme=True)) == everything | {"huge"}
    for feature in everything:
        assert traits(sent(without=feature)) == everything - {feature}
    assert sent(seed=1) == sent(seed=1) != sent(seed=2)
    with refuses("nothing to send"):
        sent(without=["numeric", "nominal"])


def test_unsupported_cases_are_skipped_and_then_nothing_has_passed():
    report = conform(lambda request: {"unsupported": "later"}, tables=0)
    assert (report.passed, report.failed, bool(report)) == (0, 0, False)
    assert "no tree was checked" in str(report)


@pytest.mark.long
def test_a_function_that_fails_fails_its_authors_test():
    with pytest.raises(AssertionError, match="it raised ZeroDivisionError"):
        assert_conforms(lambda request: 1 / 0, dtref.ID3())
    with pytest.raises(AssertionError, match="its reply is not a tree"):
        assert_conforms(lambda request: None, dtref.ID3(), tables=0)


def test_state_kept_between_requests_is_pointed_out():
    calls = []

    def forgetful(request):
        calls.append(request)
        return {"class": "nothing"} if len(calls) == 1 else {"unsupported": "tired"}

    assert "is state kept between requests" in str(conform(forgetful, dtref.ID3(), tables=0))


@pytest.mark.slow
@pytest.mark.long
def test_a_failure_comes_with_a_command_that_replays_it(cli):
    flags = (*ID3, "--criterion", "gain_ratio", "--no-numeric", "--tables", 20)
    status, output, _ = cli("conform", *flags, "--json", "--", *serving("GainForRatio"))
    report = json.loads(output)
    failure = report["failures"][0]
    assert (status, report["failed"] > 0, len(failure["request"]["rows"]) <= 8) == (1, True, True)
    words = shlex.split(failure["replay"])[1:]
    status, output, _ = cli(*words)
    assert (status, output.splitlines()[-1]) == (1, "0 passed, 1 failed, 0 skipped")
    assert failure["reason"].splitlines()[0] in output
    assert cli(*words[: words.index("--") + 1], *serving("Textbook"))[0] == 0
    assert cli("conform", *flags, "--case", failure["case"], "--", *serving("GainForRatio"))[0] == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("sys.exit(3)", "exited with status 3"),
        ("input(); raise KeyError('oops')", "KeyError: 'oops'"),
        ("time.sleep(99)", "no reply within 1 s"),
        ("sys.stdin.read()", "does it flush"),
        ("while True: sys.stdout.write('x' * 2**20)", "flooded"),
        ("while True: print('y')", "cannot be read"),
        ("while True: sys.stderr.write('x' * 2**20)", "no reply within"),
        ("input(); os.write(1, b'\\xff\\n')", "cannot be read"),
        ("input(); print('[' * 100000)", "nests deeper"),
        ("os.close(1); time.sleep(99)", "closed its output"),
    ],
)
def test_a_program_that_misbehaves_gets_a_verdict(cli, body, words):
    timeout = 1 if words.startswith(("no reply", "does it")) else 30
    status, output, _ = cli(
        "conform", *ID3, "--case", "one-row-numeric", "--timeout", timeout, "--", *program(body)
    )
    assert status == 1
    assert words in output


def is_running(pid):
    for _ in range(100):
        state = subprocess.run(
            ["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True
        )
        if state.stdout.strip()[:1] in ("", "Z"):
            return False
        time.sleep(0.05)
    return True


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["timeout", signal.SIGINT, signal.SIGTERM])
@pytest.mark.long
def test_no_process_is_left_behind(tmp_path, ending):
    pids = tmp_path / "pids"
    body = (
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)'])\n"
        f"open({str(pids)!r} + '~', 'w').write(f'{{os.getpid()}} {{child.pid}}')\n"
        f"os.rename({str(pids)!r} + '~', {str(pids)!r}); time.sleep(99)"
    )
    flags = ["--tables", "0", "--timeout", "4" if ending == "timeout" else "60"]
    command = [sys.executable, "-m", "dtref", "conform", *flags, "--", *program(body)]
    interruptible = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **interruptible
    ) as run:
        while not pids.exists() and run.poll() is None:
            time.sleep(0.05)
        if ending != "timeout":
            os.kill(run.pid, ending)
        output, errors = run.communicate()
    assert output.endswith(b" skipped\n")
    assert (run.returncode, errors) == (
        (1, b"") if ending == "timeout" else (130, b"dtref: interrupted\n")
    )
    assert not any(map(is_running, pids.read_text().split()))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--"], "after --"),
        (["--", "no-such-program-anywhere"], "cannot start"),
        (["--case", "nope", "--", "x"], "there is no case"),
        (["--replay", "[]", "--", "x"], "a request is a JSON object"),
        (["--timeout", "0", "--", "x"], "timeout must be"),
    ],
)
def test_a_bad_call_is_bad_input(cli, words, message):
    status, _, errors = cli("conform", "--tables", 0, *words)
    assert status == 2
    assert message in errors


CASES = list(fixed_cases())


def test_there_is_a_golden_file_for_each_fixed_case_and_no_other():
    assert sorted(path.stem for path in (GOLDEN / "conformance").iterdir()) == sorted(
        c.id for c in CASES
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)
def test_the_golden_cases_are_current(case):
    """If not, run `python -m spec_tests.support.regenerate`."""
    assert json.loads((GOLDEN / "conformance" / f"{case.id}.json").read_text()) == case_file(case)


@pytest.mark.parametrize("case", [c for c in CASES if len(c.table) < 50], ids=lambda case: case.id)
def test_the_golden_answers_are_enough_to_judge_a_tree_without_dtref(case):
    record = json.loads((GOLDEN / "conformance" / f"{case.id}.json").read_text())

    def accepts(states, state, tree):
        if "class" in tree:
            return tree["class"] in state["leaf"]
        for test in state["tests"]:
            if test["attribute"] != tree["attribute"]:
                continue
            if "low" in test:
                branches = [0, 1] if test["low"] <= tree["threshold"] < test["high"] else None
            else:
                sides = [
                    {Textbook.route(None, tree, value) for value in group}
                    for group in test["groups"]
                ]
                branches = (
                    [min(side) for side in sides]
                    if sum(map(len, sides)) == len(set().union(*sides)) == len(sides)
                    else None
                )
            if branches:
                return all(
                    accepts(states, states[s], tree["children"][b])
                    for s, b in zip(test["children"], branches)
                )
        return False

    kinds = (*CORRECT[:2], UnweightedBranches, LastThresholdSkipped, StopsAtZeroGain)
    for answer in record["answers"]:
        request, learner = {**record["request"], "learner": answer["learner"]}, answer["learner"]
        for kind in kinds if "states" in answer else ():
            tree = kind.answer(request)["tree"]
            verdict = check(case.table, tree, catalogue.learner_from_json(learner))
            assert accepts(answer["states"], answer["states"][0], tree) == bool(verdict)
