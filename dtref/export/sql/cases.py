# SPDX-License-Identifier: MIT
"""A tree as CASE expressions, nested no deeper than a database allows."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from ..flat import Flat, FlatNode

Answer = Callable[[FlatNode], str]


class Cases:
    """`tests` has, for each node, the condition of each of its branches."""

    def __init__(self, flat: Flat, tests: Sequence[Sequence[str]]) -> None:
        self._flat, self._tests = flat, tests
        self._needs = [0] * len(flat.nodes)  # the fewest levels of CASE that can hold each subtree
        for position, node in reversed(list(enumerate(flat.nodes))):
            *others, most = sorted(self._needs[child] for child in node.children) or [0]
            self._needs[position] = max(most, max(others) + 1) if others else most

    def text(self, root: int, answer: Answer, room: int) -> str:
        """Write one tree in at most `room` levels of CASE."""
        write = self._sided_case if self._flat.is_sided else self._case
        return write(root, answer, room, "  ")

    def _sided_case(self, position: int, answer: Answer, room: int, indent: str) -> str:
        """Return a CASE that every row gets through, or just the answer if there is only one."""
        *whens, (_, otherwise) = self._sided_whens(position, answer, room, indent)
        while whens and whens[-1][1] == otherwise:
            whens.pop()
        if not whens:
            return otherwise
        lines = [f"WHEN {' AND '.join(tests)} THEN {below}" for tests, below in whens]
        return _case_text([*lines, f"ELSE {otherwise}"], indent)

    def _sided_whens(
        self, position: int, answer: Answer, room: int, indent: str
    ) -> Iterator[tuple[list[str], str]]:
        """Go on down each neediest branch, and yield the conditions and the answer of the other.

        That is a CASE of its own or, if there is no room for one, more lines of this one. So a
        tree of any depth fits, and this calls itself at most log2(leaves) deep.
        """
        nodes, needs = self._flat.nodes, self._needs
        while children := nodes[position].children:
            test, child = min(zip(self._tests[position], children), key=self._neediness)
            if needs[child] < room:
                yield [test], self._sided_case(child, answer, room - 1, indent + "  ")
            else:
                for tests, below in self._sided_whens(child, answer, room, indent):
                    yield [test, *tests], below
            position = children[1] if child == children[0] else children[0]
        yield [], answer(nodes[position])

    def _neediness(self, branch: tuple[str, int]) -> int:
        return self._needs[branch[1]]

    def _case(self, position: int, answer: Answer, room: int, indent: str) -> str:
        """Nest a CASE for each test. If room is short, the neediest branch goes on in this one."""
        nodes, needs, lines = self._flat.nodes, self._needs, []
        if not nodes[position].children or not room:
            return "NULL" if nodes[position].children else answer(nodes[position])
        while True:
            children, tests = nodes[position].children, self._tests[position]
            neediest = max(children, key=needs.__getitem__)
            goes_on = needs[neediest] >= room and bool(nodes[neediest].children)
            for child, test in zip(children, tests):
                if not (goes_on and child == neediest):
                    below = self._case(child, answer, room - 1, indent + "  ")
                    lines.append(f"WHEN {test} THEN {below}")
            if not goes_on:
                break
            lines.append(f"WHEN ({tests[neediest - children.start]}) IS NOT TRUE THEN NULL")
            position = neediest
        return _case_text(lines, indent)


def _case_text(lines: Iterable[str], indent: str) -> str:
    return "CASE\n" + "".join(f"{indent}  {line}\n" for line in lines) + f"{indent}END"
