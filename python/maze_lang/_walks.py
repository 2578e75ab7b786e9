"""The answers to `solve`, `list` and `sample`."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from . import _pickling
from ._clauses import lacking_positions
from ._errors import MazeError
from ._graph import Edge, Graph
from ._native import Engine
from ._rewording import reworded
from ._running import ask
from ._values import OfMaze, Value


class _Sought(OfMaze):
    _reason: str | None = None
    """What one that was not found printed, before it was pickled."""

    def __bool__(self) -> bool:
        return self.found

    def __str__(self) -> str:
        return self._reason or super().__str__()

    @property
    def found(self) -> bool:
        """Whether there is such a way."""
        return self._reason is None and bool(self._field("found"))

    @property
    def steps(self) -> int | None:
        """How many passages it takes. `None` if there is no way, as for `length` and `turns`."""
        steps: int | None = self._field("steps")
        return steps

    @property
    def length(self) -> int | Fraction | None:
        """The lengths of its passages, added up."""
        length: int | Fraction | None = self._field("length")
        return length

    @property
    def turns(self) -> int | None:
        """How often it changes its heading, or its line. A graph needs `pos=` for it."""
        if not self._graph.parts.has_positions:
            raise lacking_positions()
        try:
            return None if self.steps is None else int(ask(Engine(), "v.turns", {"v": self}))
        except MazeError as error:
            raise reworded(error, self._graph, {}) from None

    def _pickled(self, courses: object) -> tuple[Any, ...]:
        if "moves" in self._handle.field_names:
            raise TypeError("a walk in a puzzle cannot be pickled; keep its `moves`")
        return _unpickled, (type(self), self._graph, courses, None if self.found else str(self))


class Walk(_Sought):
    """A way through a maze. It is false if none was found, and then `str` says why."""

    def _is_like(self, other: Value) -> bool:
        """Walks in two mazes are equal if they take the same edges between the same places."""
        return isinstance(other, Walk) and (self.places, self.edges) == (other.places, other.edges)

    def __hash__(self) -> int:
        return hash(frozenset(self.places))

    def __reduce__(self) -> tuple[Any, ...]:
        return self._pickled(self._hops())

    def _hops(self) -> _pickling.Hops | None:
        return _pickling.hops(self._graph, self.places, self._handle)

    @property
    def places(self) -> list[Any]:
        """In order: a graph's own nodes, or else their names. Empty if there is no walk."""
        return self._graph.as_nodes(self._field("places") or [])

    @property
    def edges(self) -> list[Edge]:
        """Each step as `(a, b)`, in the direction taken; in a graph with parallel edges, as `(a, b, key)`."""
        places = self.places
        steps = zip(self._passage_numbers(), places[:-1], places[1:], strict=True)
        return [self._graph.edge(*step) for step in steps]

    def _passage_numbers(self) -> list[int]:
        course = self._handle.course
        return course[1] if course else []

    @property
    def passages(self) -> list[str]:
        """The names that a script has for its passages."""
        return [self._renamed(name) for name in self._field("passages") or []]

    @property
    def moves(self) -> list[str]:
        """In a puzzle, the names of its moves."""
        return list(self._field_in_puzzle("moves"))

    @property
    def positions(self) -> list[dict[str, Any]]:
        """In a puzzle, the variables at each position."""
        return list(self._field_in_puzzle("positions"))

    @property
    def routes(self) -> list["Walk"]:
        """Itself alone, so that it can be read as an answer to `joining` is. Empty if there is no walk."""
        return [self] if self else []

    def _field_in_puzzle(self, name: str) -> Any:
        if name not in self._handle.field_names:
            raise AttributeError(name)
        return self._field(name) or []

    def to_pandas(self) -> Any:
        """A row for each step: its `source`, `target`, `key` if there are parallel edges, and `length`."""
        passages = self._graph.passages
        lengths = (passages[number].length for number in self._passage_numbers())
        return frame_of(self._graph, zip(self.edges, lengths, strict=True))


def frame_of(graph: Graph, edges: Iterable[tuple[Edge, int | Fraction]]) -> Any:
    """A length that is not whole is a float, since pandas cannot work with fractions."""
    import pandas

    rows = [(*edge, length if isinstance(length, int) else float(length)) for edge, length in edges]
    return pandas.DataFrame(rows, columns=["source", "target", *([] if graph.keys is None else ["key"]), "length"])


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

    def __reduce__(self) -> tuple[Any, ...]:
        return self._pickled([route._hops() for route in self.routes])


class Network(Walk):
    """A network, a tree or a set. It is read as a walk is, but its `places` and `edges` are in the maze's order."""

    @property
    def edges(self) -> list[Edge]:
        """Each as `(a, b)`; in a graph with parallel edges, as `(a, b, key)`."""
        return [self._graph.edge_as_given(number) for number in self._passage_numbers()]

    @property
    def turns(self) -> int | None:
        """Edges in no order have none."""
        raise AttributeError("turns")

    def __reduce__(self) -> tuple[Any, ...]:
        return self._pickled(_pickling.choices(self._graph, self._handle))


def _unpickled(kind: type[_Sought], graph: Graph, saved: Any, reason: str | None) -> _Sought:
    if kind is Routes:
        handle = graph.parts.routes([_pickling.course_of(graph, hops) for hops in saved])
    elif kind is Network:
        handle = graph.parts.walk(saved and _pickling.course_of_choices(graph, saved))
    else:
        handle = graph.parts.walk(saved and _pickling.course_of(graph, saved))
    answer = kind(handle, graph)
    answer._reason = reason
    return answer
