"""The values that Python has no type for."""

import html
import os
import warnings
from typing import TYPE_CHECKING, Any

from ._errors import MazeError
from ._graph import Graph
from ._native import Engine, Handle
from ._running import ask, encoded

_MOST_SVG_BYTES = 5_000_000
_MOST_ROWS = 200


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

    def __init__(self, handle: Handle) -> None:
        self._handle = handle

    # A type checker that saw this would take any slip for a field.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            value = None if name.startswith("_") else self._field(name)
            if value is None:
                raise AttributeError(f"this {type(self).__name__} has no `{name}`")
            return value

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._handle.field_names})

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
        answers, problems = engine.run("v", True)
        if problems:
            raise problems[0]
        return self._renamed(answers[0][1] or "")

    def __repr__(self) -> str:
        text = self._renamed(str(self._handle))
        return f"<{text if len(text) <= 200 else text[:200] + '…'}>"

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Writes a file, in the format that its extension names: `.svg`, `.png`, `.pdf`, `.maze` and others.

        Without `overwrite` it does not replace the file that the maze came from, nor a script that somebody wrote.
        """
        if warning := Engine(overwrite=overwrite).save(self, path):
            warnings.warn(warning, stacklevel=2)

    def _renamed(self, text: str) -> str:
        return text

    def _field(self, name: str) -> Any:
        return self._handle.field(name, wrapped)

    def _repr_svg_(self) -> str | None:
        try:
            svg = encoded(self, "svg", timeout=5)
        except MazeError:
            return None
        return svg.decode() if len(svg) <= _MOST_SVG_BYTES else None

    def _repr_html_(self) -> str | None:
        rules = self._handle.table_rules
        if rules is None:
            return None
        return _html_table([{"rule": rule, "guests": ", ".join(pair)} for rule, pair in rules] or [{"rule": "none"}])


class OfMaze(Value):
    """A maze, or something in one. It speaks of the graph's own nodes."""

    def __init__(self, handle: Handle, graph: Graph | None = None) -> None:
        if not isinstance(handle, Handle):
            raise TypeError("make a maze with `Maze.from_edges`, `from_networkx`, `from_pandas` or `from_numpy`")
        super().__init__(handle)
        parts = handle.maze
        assert parts is not None
        self._graph = graph or Graph(parts)

    def _renamed(self, text: str) -> str:
        return self._graph.renamed(text)

    def _field(self, name: str) -> Any:
        return self._handle.field(name, lambda handle: wrapped(handle, self._graph))


class Plan(Value):
    """A plan for a party. It is false if none was found."""

    def __bool__(self) -> bool:
        return self.found

    @property
    def found(self) -> bool:
        """Whether there is a plan."""
        return bool(self._field("found"))


class Seating(Plan):
    """A plan for a table of couples. It is false if none was found."""

    @property
    def people(self) -> list[str]:
        """In order round the table. Empty if there is no plan."""
        return list(self._field("people") or [])


def wrapped(handle: Handle, graph: Graph | None = None) -> Value:
    from ._maze import Maze
    from ._walks import Network, Routes, Walk

    kinds: dict[str, type[OfMaze]] = {"maze": Maze, "walk": Walk, "routes": Routes, "network": Network}
    # A puzzle in a list has not been unfolded into a maze.
    if handle.kind in kinds and handle.maze is not None:
        return kinds[handle.kind](handle, graph)
    return {"seating": Seating, "plan": Plan}.get(handle.kind, Value)(handle)
