"""The values that Python has no type for."""

import html
import json
import os
import re
import warnings
from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import Any

from ._errors import MazeError
from ._native import Engine, Handle
from ._running import ask, encoded

_MOST_SVG_BYTES = 5_000_000
_MOST_ROWS = 200
_CELL = re.compile(r"\(\d+, \d+\)")


def _html_table(rows: list[dict[str, Any]]) -> str:
    def line(tag: str, cells: list[Any]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(_short(cell))}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(line("td", [row.get(name, "") for name in rows[0]]) for row in rows[:_MOST_ROWS])
    more = f"<p>and {len(rows) - _MOST_ROWS} more</p>" if len(rows) > _MOST_ROWS else ""
    return f"<table>{line('th', list(rows[0]))}{body}</table>{more}"


def _short(cell: object) -> str:
    return (
        f"a number of {cell.bit_length()} bits" if isinstance(cell, int) and cell.bit_length() > 10_000 else str(cell)
    )


class _Records(list[dict[str, Any]]):
    """A list that a notebook shows as a table."""

    def _repr_html_(self) -> str | None:
        return _html_table(self) if self else None


def tabled(answer: Any) -> Any:
    return (
        _Records(answer) if isinstance(answer, list) and answer and all(type(row) is dict for row in answer) else answer
    )


class Value:
    """A value of the language, such as a board, a dinner table or a booklet. Its fields are attributes."""

    _handle: Handle

    def __init__(self, handle: Handle, nodes: Mapping[str, Hashable] | None = None) -> None:
        self._handle, self._nodes = handle, nodes

    def __getattr__(self, name: str) -> Any:
        value = None if name.startswith("_") else self._field(name)
        if value is None:
            raise AttributeError(f"this {type(self).__name__} has no `{name}`")
        return self._renamed(value)

    def __eq__(self, other: object) -> bool:
        """As `==` in the language. What that cannot compare, such as two mazes, is equal only to itself."""
        if not isinstance(other, Value):
            return NotImplemented
        try:
            return self is other or bool(ask(Engine(), "a == b", {"a": self, "b": other}))
        except MazeError:
            return self._is_like(other)

    def _is_like(self, other: "Value") -> bool:
        return False

    def __hash__(self) -> int:
        return hash(str(self._handle)) if self._handle.kind in ("board", "seating") else id(self)

    def __str__(self) -> str:
        """As the `maze` program prints it."""
        engine = Engine(file=b"")
        engine.set("v", self)
        answers, problems = engine.run("v", lambda handle: None, True)
        if problems:
            raise problems[0]
        return str(self._renamed(answers[0][1] or ""))

    def __repr__(self) -> str:
        text = self._renamed(str(self._handle))
        return f"<{text if len(text) <= 200 else text[:200] + '…'}>"

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Writes a file, in the format that its extension names: `.svg`, `.png`, `.pdf`, `.maze` and others.

        Without `overwrite` it does not replace the file that the maze came from, nor a script that somebody wrote.
        """
        if warning := Engine(overwrite=overwrite).save(self, path):
            warnings.warn(warning, stacklevel=2)

    def _renamed(self, told: Any) -> Any:
        """The language counts cells from 1, and an array from 0. This gives each cell in a text its node's name."""
        if not (nodes := self._nodes):
            return told
        if isinstance(told, str):
            return _CELL.sub(lambda cell: str(nodes.get(cell[0], cell[0])), told)
        return [self._renamed(item) for item in told] if isinstance(told, list) else told

    def _field(self, name: str) -> Any:
        return self._handle.field(name, lambda handle: wrapped(handle, self._nodes))

    def _as_nodes(self, names: list[str]) -> list[Any]:
        return names if self._nodes is None else [self._nodes[name] for name in names]

    def _repr_svg_(self) -> str | None:
        try:
            engine = Engine(timeout=5, file=b"")
            ask(engine, 'save v as "value.svg"', {"v": self})
        except MazeError:
            return None
        return engine.file.decode() if len(engine.file) <= _MOST_SVG_BYTES else None

    def _repr_html_(self) -> str | None:
        if self._handle.kind != "table":
            return None
        rules = json.loads(encoded(self, "json"))
        return _html_table(
            [{"rule": rule, "guests": ", ".join(pair)} for rule, pairs in rules.items() for pair in pairs]
            or [{"rule": "none"}]
        )


class _Sought(Value):
    def __bool__(self) -> bool:
        return self.found

    @property
    def found(self) -> bool:
        return bool(self._field("found"))


class Walk(_Sought):
    """A way through a maze. It is false if none was found, and then `str` says why."""

    def _is_like(self, other: Value) -> bool:
        """Walks in two mazes are equal if they take the same passages between the same places."""
        return isinstance(other, Walk) and self._course() == other._course()

    def _course(self) -> tuple[list[Any], list[str] | None]:
        return self.places, self._renamed(self._field("passages"))

    def __hash__(self) -> int:
        return hash(frozenset(self.places))

    @property
    def places(self) -> list[Any]:
        """In order: a graph's own nodes, or else their names. Empty if there is no walk."""
        return self._as_nodes(self._field("places") or [])

    @property
    def steps(self) -> int | None:
        steps: int | None = self._field("steps")
        return steps

    @property
    def length(self) -> int | Fraction | None:
        length: int | Fraction | None = self._field("length")
        return length


class Routes(_Sought):
    """The answer to `joining`. It is false if the pairs cannot all be joined, and then `str` says why."""

    @property
    def routes(self) -> list[Walk]:
        """One for each pair. Empty if there are none."""
        return list(self._field("routes") or [])

    def _is_like(self, other: Value) -> bool:
        return isinstance(other, Routes) and self.routes == other.routes

    def __hash__(self) -> int:
        return hash(tuple(self.routes))


class Seating(_Sought):
    """A plan for a table. It is false if none was found."""

    @property
    def people(self) -> list[str]:
        """In order round the table. Empty if there is no plan."""
        return list(self._field("people") or [])


def wrapped(handle: Handle, nodes: Mapping[str, Hashable] | None = None) -> Value:
    from ._maze import Maze

    kinds = {"maze": Maze, "walk": Walk, "routes": Routes, "seating": Seating}
    return kinds.get(handle.kind, Value)(handle, nodes)
