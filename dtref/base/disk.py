# SPDX-License-Identifier: MIT
"""Reading a file within a limit, and writing one without ever leaving it half written."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from io import BytesIO
from typing import BinaryIO, Union

from ..errors import DataError, Error, OptionError, visible
from .options import expect

FilePath = Union[str, "os.PathLike[str]"]


@contextmanager
def naming(path: FilePath, kind: type[Error] = DataError) -> Iterator[None]:
    """Put the file's name in front of any complaint about it."""
    expect("path", path, (str, os.PathLike), "the name of a file")
    name = "standard input" if path == "-" else visible(os.fspath(path))
    try:
        if "\0" in os.fspath(path):
            raise DataError("a path cannot hold a NUL character")
        yield
    except Error as error:
        wrapper = OptionError if isinstance(error, OptionError) and kind is DataError else kind
        raise wrapper(f"{name}: {error}") from None
    except OSError as error:
        raise kind(f"{name}: {error.strerror or error}; check the path") from error
    except MemoryError:
        raise kind(f"{name}: too large for the memory available; use a smaller file") from None


def opened(path: FilePath) -> AbstractContextManager[BinaryIO]:
    """Open a file, or standard input for "-"."""
    if path == "-" and sys.stdin is None:
        raise DataError("it is closed; name a file")
    return nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb")


def read_bytes(path: FilePath, limit: int) -> bytes:
    data = BytesIO()
    with opened(path) as file:  # in blocks, since asking for `limit` bytes would reserve them all
        size = 0 if path == "-" else os.path.getsize(path)  # a pipe must be read to be measured
        while size <= limit and data.write(file.read(2**20)) == 2**20:
            size = max(size, data.tell())
    if max(size, data.tell()) > limit:
        raise DataError(f"larger than the limit of {limit // 2**20} MiB; use a smaller file")
    return data.getvalue()


def write_text(path: FilePath, text: str | Iterable[str]) -> None:
    """Write UTF-8 beside the file and then swap it in, so that a failure loses nothing."""
    pieces = [text] if isinstance(text, str) else text
    data = (piece.encode("utf-8", "backslashreplace") for piece in pieces)
    if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe is not replaced
        with open(path, "wb") as device:
            device.writelines(data)
        return
    target = os.path.realpath(path)
    temporary = os.path.join(os.path.dirname(target), f".dtref-{os.urandom(8).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            if os.path.exists(target):
                os.chmod(temporary, os.stat(target).st_mode & 0o777)
            file.writelines(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, target)
    finally:
        with suppress(FileNotFoundError):
            os.remove(temporary)
