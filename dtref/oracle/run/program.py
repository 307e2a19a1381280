# SPDX-License-Identifier: MIT
"""Talking to another program, which may crash, hang, flood its output or answer nonsense."""

from __future__ import annotations

import json
import os
import signal
import subprocess
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread
from typing import IO, Any

from ...errors import Error, OptionError, excerpt
from ...store import strict_json

_LONGEST_REPLY = 32 * 2**20
_ERROR_TAIL = 2000  # bytes of standard error that are kept
_GRACE = 1.0  # seconds to exit in


class Misbehaviour(Exception):
    """No usable reply came."""

    def __init__(self, kind: str, reason: str) -> None:
        super().__init__(reason)
        self.kind = kind


class Program:
    """A command that is started when first needed, and again after each misbehaviour."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self._command, self._timeout = command, timeout
        self._process: subprocess.Popen[bytes] | None = None
        self._threads: list[Thread] = []
        self._errors = b""

    def __call__(self, request: dict[str, Any]) -> Any:
        """Send one line, and return the JSON of the line that comes back."""
        try:
            return self._ask(json.dumps(request).encode() + b"\n")
        except Misbehaviour:
            self.close(patiently=False)
            raise

    def close(self, patiently: bool = True) -> None:
        """End the program, and all that it started in its process group."""
        process, self._process = self._process, None
        if process is None:
            return
        try:
            if patiently:
                with suppress(OSError, subprocess.TimeoutExpired):
                    assert process.stdin
                    process.stdin.close()
                    process.wait(_GRACE)
        finally:
            with suppress(OSError):
                if os.name == "posix":
                    os.killpg(process.pid, signal.SIGKILL)
                else:
                    process.kill()
            process.wait()
        for thread in self._threads:
            thread.join(_GRACE)
        if not any(thread.is_alive() for thread in self._threads):  # else closing would block
            for pipe in filter(None, (process.stdin, process.stdout, process.stderr)):
                with suppress(OSError):
                    pipe.close()

    def _start(self) -> subprocess.Popen[bytes]:
        pipe = subprocess.PIPE
        try:
            process = subprocess.Popen(
                self._command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise OptionError(f"cannot start {excerpt(self._command[0])}: {cause}") from None
        self._process, self._errors, self._threads = process, b"", []
        self._in_background(lambda: self._drain(process.stderr))
        return process

    def _in_background(self, work: Callable[[], object]) -> None:
        def quietly() -> None:
            with suppress(OSError, ValueError):
                work()

        self._threads = [thread for thread in self._threads if thread.is_alive()]
        self._threads.append(Thread(target=quietly, daemon=True))
        self._threads[-1].start()

    def _drain(self, errors: IO[bytes] | None) -> None:
        while errors and (chunk := os.read(errors.fileno(), 65536)):
            self._errors = (self._errors + chunk)[-_ERROR_TAIL:]

    def _ask(self, request: bytes) -> Any:
        process = self._process or self._start()
        sink, source = process.stdin, process.stdout
        assert sink
        assert source
        replies: Queue[bytes] = Queue()

        def send() -> None:
            sink.write(request)
            sink.flush()

        self._in_background(send)
        self._in_background(lambda: replies.put(source.readline(_LONGEST_REPLY)))
        try:
            line = replies.get(timeout=self._timeout)
        except Empty:
            reason = f"no reply within {self._timeout:g} s; does it flush each line, or need "
            reason += "a longer --timeout?"
            raise Misbehaviour("hang", reason) from None
        if len(line) == _LONGEST_REPLY:
            reason = f"it flooded its output: over {_LONGEST_REPLY // 2**20} MiB on one line"
            raise Misbehaviour("flood", reason)
        if not line:
            raise Misbehaviour("crash", self._obituary(process))
        try:
            return strict_json.parse_json(line.decode())
        except (Error, UnicodeError) as error:
            found = excerpt(line[:80].decode(errors="replace").rstrip())
            reason = f"its reply {found} cannot be read ({error}); log to standard error only"
            raise Misbehaviour("nonsense", reason) from None

    def _obituary(self, process: subprocess.Popen[bytes]) -> str:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_GRACE)
        status = process.returncode
        self.close(patiently=False)
        last_words = self._errors.decode(errors="replace").strip().splitlines()[-3:]
        ending = "closed its output" if status is None else f"exited with status {status}"
        said = " | ".join(words.strip()[:200] for words in last_words)
        return f"it {ending} without a reply" + (f"; its last words: {said}" if said else "")
