"""Reading the package's own source, and running copies of it."""

import ast
import io
import shutil
import subprocess
import sys
import tokenize

from . import ROOT

PACKAGE = ROOT / "dtref"
KERNEL = sorted(path.name for path in PACKAGE.glob("[!_]*.py"))
SYNTAX = {
    path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_text("utf-8"))
    for path in sorted(PACKAGE.rglob("*.py"))
}


def copy_kernel(folder):
    """Do what `cp` does: put the kernel's files in an empty package."""
    folder.mkdir()
    (folder / "__init__.py").touch()
    for name in KERNEL:
        shutil.copy(PACKAGE / name, folder)


def python(folder, *words, interpreter=sys.executable):
    """Run Python with nothing on its path but the standard library."""
    command = [interpreter, "-I", "-S", "-B", "-X", "utf8", *map(str, words)]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def lines_of_code(text):
    """Count the lines that are not blank, comments or docstrings."""
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    code = [token for token in tokens if token.string.strip() and token.type != tokenize.COMMENT]
    lines = {line for token in code for line in range(token.start[0], token.end[0] + 1)}
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            lines -= set(range(node.lineno, node.end_lineno + 1))
    return len(lines)
