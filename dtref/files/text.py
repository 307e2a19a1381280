# SPDX-License-Identifier: MIT
"""A file as lines of text, which can be gone through more than once without being held."""

from __future__ import annotations

import json
import os
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import ExitStack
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
from .faults import Archive, Refusal

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_BLOCK = 2**20
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")  # the second stand for bytes that were not decoded
_USUAL_ENCODINGS = "cp1252 (Western), cp1250 (Central European), cp1251 (Cyrillic) or gbk (Chinese)"


class Text:
    """Checks all of a file's encoding at the start, so that none of it is read in a wrong one."""

    def __init__(
        self, reopen: Callable[[], BinaryIO], encoding: str | None, owner: ExitStack
    ) -> None:
        self._reopen, self._owner = reopen, owner
        start = owner.enter_context(reopen()).read(4)
        if start.startswith(_WORKBOOKS):
            raise Archive("this is a workbook or a zip archive; save the sheet as CSV")
        encoding = None if start.startswith(BOM_UTF8) else encoding  # that mark leaves no doubt
        self._encoding = encoding or json.detect_encoding(start)
        if re.fullmatch("(?i)utf.?(16|32)", self._encoding) and b"\xfe" not in start:
            self._encoding = f"utf-{self._encoding[-2:]}-le"  # a stream would ask for its BOM
        try:
            self.length = self._count_lines()
        except LookupError:
            message = f"unknown encoding {excerpt(encoding)}; try utf-8, {_USUAL_ENCODINGS}"
            raise OptionError(message) from None
        except UnicodeError:
            raise self._undecodable("the file") from None

    def lines(self, skip: int = 0) -> Iterator[str]:
        file = self._open()
        lines = chain([file.readline().lstrip("\ufeff")], file)
        return map(partial(normalize, "NFC"), islice(lines, min(skip, self.length), None))

    def start(self, skip: int = 0) -> str:
        """Return enough of the text to tell its format by."""
        start, lines = "", self.lines(skip)
        while len(start) < 200_000 and (line := next(lines, None)) is not None:
            start += line[:200_000]
        return start

    def _open(self) -> TextIOWrapper:
        binary = self._owner.enter_context(self._reopen())
        return self._owner.enter_context(TextIOWrapper(binary, self._encoding, "surrogateescape"))

    def _count_lines(self) -> int:
        """Count the lines, and refuse the first that is not text."""
        file, line, unbroken = self._open(), 1, 0
        while block := file.read(_BLOCK):
            if found := _NOT_TEXT.search(block):
                line += block.count("\n", 0, found.start())
                if found[0] != "\0":
                    raise self._undecodable(f"line {line}")
                raise DataError(
                    f"line {line} holds a NUL character; unpack the file, or give --encoding"
                )
            line += block.count("\n")
            unbroken = 0 if "\n" in block else unbroken + _BLOCK
            if unbroken > limits.MODEL_BYTES:
                most = limits.MODEL_BYTES // 2**20
                raise DataError(f"line {line} is over the limit of {most} MiB; break it into rows")
        return line

    def _undecodable(self, place: str) -> Refusal:
        name = self._encoding.replace("-sig", "").replace("utf-8", "UTF-8")
        remedy = {"encoding": "latin-1"} if name == "UTF-8" else {}  # to find the other faults by
        advice = f"give its --encoding, such as {_USUAL_ENCODINGS}, or save it as UTF-8"
        return Refusal(f"{place} is not valid {name}; {advice}", **remedy)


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
