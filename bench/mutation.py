"""Mutation testing: how many small changes to the code do the tests notice?

mutmut makes the mutants, of the files that pyproject.toml lists. Its own runner would take a day
over them, so each is put in place in a forked copy of one pytest process, and given only the tests
that reach its lines. `python -m bench.mutation [PART OF A PATH]...` tries some files only.
"""

import __future__

import ast
import difflib
import json
import os
import resource
import signal
import sys
import textwrap
import time
from collections import Counter
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import coverage
import libcst
import pytest
import tomllib
from _pytest.runner import runtestprotocol
from mutmut.mutation.file_mutation import create_mutations

SETTINGS = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["tool"]["mutmut"]
FLOOR = 0.95  # of all mutants, those that cannot change a result included
PATIENCE = float(os.environ.get("DTREF_PATIENCE", 2))  # CPU seconds, after which a mutant lives
JOBS = int(os.environ.get("DTREF_JOBS", os.cpu_count()))
KILLERS = Path("mutants/killers.json")  # only orders the tests of the next run
SURVIVORS = Path("mutants/survivors.txt")


@dataclass
class Mutant:
    path: Path
    owner: str  # the class, if the function is a method
    function: str
    lines: range
    surroundings: range  # the lines of the whole function
    source: str  # of the changed function
    change: str

    @property
    def name(self):
        return f"{self.path} {self.owner}.{self.function}\n{self.change}"

    def install(self):
        """Give the function its changed code, so that every importer of it gets that too."""
        module = import_module(".".join(self.path.with_suffix("").parts))
        home, made = getattr(module, self.owner) if self.owner else module, {}
        text = "class Owner:\n" + textwrap.indent(self.source, "    ")
        flags = __future__.annotations.compiler_flag
        exec(compile(text, str(self.path), "exec", flags), vars(module), made)
        old, new = (vars(each)[self.function] for each in (home, made["Owner"]))
        old, new = (getattr(each, "__func__", each) for each in (old, new))
        if old.__closure__ and not new.__closure__:  # it has lost its super()
            setattr(home, self.function, new)
        else:
            for part in ("__code__", "__defaults__", "__kwdefaults__"):
                setattr(old, part, getattr(new, part))


def mutants_of(path):
    module, mutations, _, _ = create_mutations(str(path), path.read_text("utf-8"))
    classes = [each for each in module.body if isinstance(each, libcst.ClassDef)]
    owners = {method: each.name.value for each in classes for method in each.body.body}
    nodes = ast.walk(ast.parse(path.read_text("utf-8")))
    spans = [range(n.lineno, n.end_lineno + 1) for n in nodes if isinstance(n, ast.FunctionDef)]
    for each in mutations:
        function, span = each.contained_by_top_level_function, each.source_span
        if isinstance(function, libcst.FunctionDef):
            changed = function.deep_replace(each.original_node, each.mutated_node)
            old, new = module.code_for_node(function), module.code_for_node(changed)
            lines = list(difflib.unified_diff(old.split("\n"), new.split("\n"), n=0))[2:]
            change = "\n".join(f"{x[0]} {x[1:].strip()}" for x in lines if x[0] != "@")
            place = range(span.start_line, span.end_line + 1)
            around = max((one for one in spans if span.start_line in one), key=len, default=place)
            owner, name = owners.get(function, ""), function.name.value
            yield Mutant(path, owner, name, place, around, new, change)


def passes(test):
    return not any(report.failed for report in runtestprotocol(test, log=False, nextitem=None))


class Trial:
    """A pytest plugin that takes over the running of the tests."""

    def __init__(self, paths):
        self.paths, self.seconds, self.kills = paths, {}, Counter()
        self.killers = json.loads(KILLERS.read_text()) if KILLERS.exists() else {}
        self.total, self.alive = Counter(), []

    def pytest_runtestloop(self, session):
        self.tests = {test.nodeid: test for test in session.items}
        self.trace()
        for name, test in self.killers.items():
            self.count_kill(name, test)
        running = {}
        for path in self.paths:
            for mutant in mutants_of(path):
                if len(running) == JOBS:
                    self.finish(running)
                process, progress = self.start(mutant)
                running[process] = mutant, progress
            self.save()
        while running:
            self.finish(running)
        self.save()
        return True

    def trace(self):
        """Run the tests on the true code twice: to see what each reaches, and to time it."""
        tracer = coverage.Coverage(None, config_file=False, include=list(map(str, self.paths)))
        with tracer.collect():
            for name, test in self.tests.items():
                tracer.switch_context(name)
                passes(test)
        data = tracer.get_data()
        self.reach = {path: data.contexts_by_lineno(str(path.resolve())) for path in self.paths}
        for name, test in self.tests.items():
            start = time.process_time()
            if not passes(test):
                pytest.exit(f"{name} fails on the true code", 1)
            self.seconds[name] = time.process_time() - start

    def tests_for(self, mutant):
        """Return the tests that reach a mutant, the likeliest to kill it soon first."""
        reach, (file, function) = self.reach[mutant.path], mutant.name.split()[:2]
        near, far = (
            {name for line in lines for name in reach.get(line, ())} & self.tests.keys()
            for lines in (mutant.lines, mutant.surroundings)
        )
        names = sorted(near or far)  # no test runs the line of a default value
        siblings = Counter(name.partition("[")[0] for name in names)

        def cost(name):
            odds = 1 + 3 * self.kills[file, name] + 30 * self.kills[file, function, name]
            price = (self.seconds[name] + 0.01) * siblings[name.partition("[")[0]] ** 0.5
            return name != self.killers.get(mutant.name), price / odds

        return sorted(names, key=cost)

    def start(self, mutant):
        """Fork. The child names each test before it runs it, and exits with 0 if none fails."""
        names, (reading, writing) = self.tests_for(mutant), os.pipe()
        if process := os.fork():
            os.close(writing)
            return process, (reading, names)
        status = 1
        try:
            resource.setrlimit(resource.RLIMIT_AS, (2**32, 2**32))
            mutant.install()
            for number, name in enumerate(names):
                os.write(writing, number.to_bytes(2, "big"))
                signal.setitimer(signal.ITIMER_PROF, 1 + 5 * self.seconds[name])  # an endless loop
                if not passes(self.tests[name]):
                    break
                if time.process_time() > PATIENCE or name == names[-1]:
                    status = 0
                    break
        finally:
            os._exit(status if names else 0)

    def finish(self, running):
        process, status = os.wait()
        mutant, (pipe, names) = running.pop(process)
        with open(pipe, "rb") as file:
            last = file.read()[-2:]
        self.total[mutant.path] += 1
        if not last and names:
            pytest.exit(f"could not put this in place: {mutant.name}", 1)
        if status:
            self.killers[mutant.name] = names[int.from_bytes(last, "big")]
            self.count_kill(mutant.name, self.killers[mutant.name])
        else:
            self.alive.append(mutant)

    def count_kill(self, name, test):
        file, function = name.split()[:2]
        self.kills.update([(file, test), (file, function, test)])

    def save(self):
        KILLERS.parent.mkdir(exist_ok=True)
        KILLERS.write_text(json.dumps(self.killers))
        SURVIVORS.write_text("".join(f"{each.name}\n" for each in self.alive), "utf-8")


def listed_files():
    """Refuse a pattern that matches nothing, so that a file that has moved is not left out."""
    paths = set()
    for pattern in SETTINGS["only_mutate"]:
        matches = set(Path().glob(pattern))
        if not matches:
            sys.exit(f"pyproject.toml lists {pattern}, which matches no file")
        paths |= matches
    return sorted(paths)


def main(wanted):
    paths = listed_files()
    trial = Trial([path for path in paths if any(part in str(path) for part in wanted or [""])])
    os.environ["DTREF_MUTANTS"] = "1"
    options = ["-q", "--tb=no", "--assert=plain", "-m", "not slow", "-W", "ignore"]
    if pytest.main([*options, *SETTINGS["pytest_add_cli_args_test_selection"]], plugins=[trial]):
        sys.exit("the tests did not run")
    alive = Counter(mutant.path for mutant in trial.alive)
    for path, total in trial.total.items():
        print(f"{path!s:40}{total - alive[path]:5} of {total:4} killed")
    killed, total = trial.total.total() - alive.total(), trial.total.total()
    print(f"{killed:,} of {total:,} killed, or {killed / total:.1%}; {SURVIVORS} has the rest")
    sys.exit(killed < FLOOR * total)


if __name__ == "__main__":
    main(sys.argv[1:])
