"""However and whenever a command with `--jobs` ends, its workers end too, and say nothing."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

import dtref
from dtref.base.workers import processes

from ..support import ROOT, TENNIS, refuses

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="workers are found through /proc"),
]
COMMAND = [sys.executable, "-m", "dtref"]
ENDS = {  # how it is sent, and then the status and the message
    signal.SIGINT: (os.killpg, 130, b"dtref: interrupted\n"),
    signal.SIGTERM: (os.kill, 143, b""),
    signal.SIGKILL: (os.kill, -9, b""),
}
PAUSES = [0, 0.03, 0.1, 0.4]  # seconds from the start of the first worker


def living(group):
    """Return the processes of a group that have not ended."""
    found = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, own_group, *_ = path.read_text().rpartition(")")[2].split()
            if int(own_group) == group and state != "Z":
                found.append(int(path.parent.name))
    return found


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


@contextmanager
def long_fit(write, command="fit"):
    """Yield a command that has minutes of work to do, once it has begun to start a worker."""
    rows = "".join(f"{n * 37 % 1009}.5,{'ab'[n * n % 7 % 2]}\n" for n in range(5000))
    flags = ["--algorithm", "forest", "--trees", "300", "--max-depth", "40", "--jobs", "2"]
    with subprocess.Popen(
        [*COMMAND, command, write("x,y\n" + rows), *flags],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            wait_until(lambda: len(living(process.pid)) > 1)
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.parametrize("pause", PAUSES)
@pytest.mark.parametrize("number", ENDS, ids=lambda number: number.name)
def test_a_signal_at_any_moment_ends_them_all(write, number, pause):
    send, status, message = ENDS[number]
    with long_fit(write) as process:
        time.sleep(pause)
        send(process.pid, number)
        assert (*process.communicate(timeout=60), process.returncode) == (b"", message, status)
        wait_until(lambda: not living(process.pid))


def test_a_worker_that_is_killed_is_one_line_that_names_the_flag(write):
    with long_fit(write, "evaluate") as process:
        os.kill(min(set(living(process.pid)) - {process.pid}), signal.SIGKILL)
        _, errors = process.communicate(timeout=60)
    expected = b"dtref: error: a worker was ended, perhaps for memory; lower --jobs\n"
    assert (process.returncode, errors) == (2, expected)


def test_too_few_open_files_are_not_blamed_on_the_data():
    words = [*COMMAND, "fit", TENNIS, "--algorithm", "forest", "--jobs", "8"]
    done = subprocess.run(
        ["sh", "-c", 'ulimit -n 16; exec "$@"', "sh", *words], cwd=ROOT, capture_output=True
    )
    expected = b"dtref: error: a worker could not start (Too many open files); lower --jobs\n"
    assert (done.returncode, done.stderr) == (2, expected)


def test_more_jobs_than_may_be_started_are_not_refused(monkeypatch):
    """A script may ask for one for each of 128 processors."""
    monkeypatch.setattr("dtref.base.processes.pool_of", lambda count, option: count)
    assert [processes(count, "--jobs") for count in (61, 128)] == [61, 61]


def test_results_come_in_order_and_errors_as_they_were_raised():
    with processes(2, "n") as pool:
        unfinished = pool.map(abs, range(-9, 0))
        assert next(unfinished) == 9
        assert list(pool.map(abs, range(-5, 0))) == [5, 4, 3, 2, 1]
        with refuses("the sample must be one of", dtref.OptionError):
            list(pool.map(dtref.sample, ["tennis", "chess"]))


IN_A_FINALIZER = """
import signal, sys
from dtref.cli import commands, main
class Doomed:
    def __del__(self):
        signal.raise_signal(int(sys.argv.pop(0)))
commands.fit_command = lambda options: (Doomed() and None, print("it went on"))[0]
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.argv = [sys.argv[1], "fit", "-"]
main.run()
"""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_is_not_lost_where_python_ignores_exceptions(number):
    words = [sys.executable, "-c", IN_A_FINALIZER, str(number.value)]
    done = subprocess.run(words, cwd=ROOT, capture_output=True)
    assert (done.returncode, done.stderr, done.stdout) == (*ENDS[number][1:], b"")
