# SPDX-License-Identifier: MIT
"""A file as lines of text, which can be gone through more than once without being held."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from io import BytesIO, TextIOWrapper
from itertools import chain, islice
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import BinaryIO
from unicodedata import normalize

from ..base import limits
from ..base.disk import FilePath, opened, read_bytes
from ..errors import DataError, OptionError, excerpt
from .faults import Refusal

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_BLOCK = 2**20


class Text:
    """Checks all of a file's encoding at the start, so that none of it is read in a wrong one."""

    def __init__(
        self, reopen: Callable[[], BinaryIO], encoding: str | None, owner: ExitStack
    ) -> None:
        self._reopen, self._owner = reopen, owner
        self.notes: list[str] = []
        start = owner.enter_context(reopen()).read(4)
        if start.startswith(_WORKBOOKS):
            raise DataError("this is a workbook or a zip archive; save the sheet as CSV")
        self._encoding = encoding or json.detect_encoding(start)
        if re.fullmatch("(?i)utf.?(16|32)", self._encoding) and b"\xfe" not in start:
            self._encoding = f"utf-{self._encoding[-2:]}-le"  # a stream would ask for its BOM
        try:
            self.length, has_nul = self._find("\0")
        except LookupError:
            message = f"unknown encoding {excerpt(encoding)}; try utf-8 or cp1252"
            raise OptionError(message) from None
        except UnicodeError:
            self.length, has_nul = self._as_windows(encoding is None)
        if has_nul:
            raise DataError(
                f"line {self.length} holds a NUL character; unpack the file, or give --encoding"
            )

    def lines(self, skip: int = 0) -> Iterator[str]:
        file = self._open("strict")
        lines = chain([file.readline().lstrip("\ufeff")], file)
        return map(partial(normalize, "NFC"), islice(lines, min(skip, self.length), None))

    def start(self, skip: int = 0) -> str:
        """Return enough of the text to tell its format by."""
        start, lines = "", self.lines(skip)
        while len(start) < 200_000 and (line := next(lines, None)) is not None:
            start += line[:200_000]
        return start

    def _open(self, errors: str) -> TextIOWrapper:
        binary = self._owner.enter_context(self._reopen())
        return self._owner.enter_context(TextIOWrapper(binary, self._encoding, errors))

    def _find(self, pattern: str, errors: str = "strict") -> tuple[int, bool]:
        """Return the line where a pattern first occurs, or else the last; and which it is."""
        file, line, unbroken = self._open(errors), 1, 0
        while block := file.read(_BLOCK):
            if found := re.search(pattern, block):
                return line + block.count("\n", 0, found.start()), True
            line += block.count("\n")
            unbroken = 0 if "\n" in block else unbroken + _BLOCK
            if unbroken > limits.MODEL_BYTES:
                raise DataError(f"line {line} is over the limit of 128 MiB; break it into rows")
        return line, False

    def _as_windows(self, allowed: bool) -> tuple[int, bool]:
        """Scan again as Windows-1252, or refuse: a file with some valid UTF-8 is not that."""
        name, line = self._encoding.replace("-sig", "").replace("utf-8", "UTF-8"), 1
        with suppress(UnicodeError):
            line, _ = self._find("\ufffd", "replace")
            if allowed and self._encoding == "utf-8" and not self._find("[^\0-\x7f]", "ignore")[1]:
                self._encoding = "cp1252"
                self.notes.append(
                    f"line {line} is not UTF-8, so the file was read as Windows-1252 (--encoding)"
                )
                return self._find("\0")
        remedy = {"encoding": "latin-1"} if name == "UTF-8" else {}  # it reads any bytes
        raise Refusal(f"line {line} is not valid {name}; give its --encoding", **remedy)


class Inputs(ExitStack):
    """The files of one reading: in memory within a limit, or without one, on disk."""

    def __init__(self, limit: int | None) -> None:
        super().__init__()
        self._limit, self._held = limit, dict[FilePath, Callable[[], BinaryIO]]()

    def text(self, path: FilePath, encoding: str | None = None) -> Text:
        if path not in self._held:
            self._held[path] = self._hold(path)
        return Text(self._held[path], encoding, self)

    def _hold(self, path: FilePath) -> Callable[[], BinaryIO]:
        if self._limit:
            return partial(BytesIO, read_bytes(path, self._limit))
        if path == "-" or not os.path.isfile(path):  # a pipe can be read only once
            stream = self.enter_context(opened(path))
            start = stream.read(_BLOCK)
            if len(start) < _BLOCK:
                return partial(BytesIO, start)
            path = os.path.join(self.enter_context(TemporaryDirectory()), "rows")
            with open(path, "wb") as spool:
                spool.write(start)
                copyfileobj(stream, spool)
        return lambda: open(path, "rb")
