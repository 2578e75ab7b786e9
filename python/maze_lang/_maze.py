"""Mazes, and the questions that can be asked of them."""

import builtins
import random
import unicodedata
import warnings
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from . import _edges, _remainders
from ._clauses import Clauses, Question, one_of
from ._errors import MazeError, MazeWarning
from ._native import Engine, build
from ._running import ask, encoded
from ._values import Value, Walk, wrapped

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _named(nodes: list[Hashable]) -> dict[str, Hashable]:
    """The most readable names that are plain text and all differ."""
    for spell in (str, ascii):
        names = list(map(spell, nodes))
        text = "".join(names)
        is_composed = text.isascii() or all(unicodedata.is_normalized("NFC", name) for name in names)
        named = dict(zip(names, nodes, strict=True))
        if len(named) == len(nodes) and "" not in named and text.isprintable() and is_composed:
            return named
    return {str(number): node for number, node in enumerate(nodes)}


class Maze(Value):
    """A maze. Make one with `from_networkx`, `from_edges`, `from_numpy`, `load` or `evaluate`.

    The questions share these keywords:

    kind: "routes" (no place twice; the default), "trails" (no passage twice), "walks" or "cycles".
    only: "shortest" or "longest".
    start, goal: a place, a list of places, or `ANY`. The default is the maze's own.
    via, over: a list of places to visit, or of pairs of places whose passage to take; or `ALL`.
    avoiding: a list of places, and of pairs of them.
    joining: a list of pairs of places, to be joined by routes that do not meet.
    steps, length, turns: a number; or `(least, most)`, of which either may be `None`.
    timeout, threads: limits on the work.
    """

    _arrow = "--"

    @classmethod
    def from_edges(
        cls, edges: Iterable[Any], *, directed: bool | None = None, nodes: Iterable[Hashable] = ()
    ) -> "Maze":
        """From `(a, b)` or `(a, b, length)`, a data frame with those columns, or `{(a, b): length}`.

        They are two-way, unless `directed` is true or they are a directed graph's `.edges`. `nodes` come first, and
        need have no edge.
        """
        directed = _edges.are_directed(edges) if directed is None else directed
        triples = _edges.listed(edges)
        return cls._built(
            list(dict.fromkeys([*nodes, *(end for triple in triples for end in triple[:2])])), triples, directed
        )

    @classmethod
    def from_networkx(cls, graph: Any, weight: _edges.Weight | None = None) -> "Maze":
        """From any networkx graph.

        `weight` names the attribute that is an edge's length; an edge that lacks it has 1, with a warning. Or it is a
        function of an edge's two ends and its own attributes, which gives `None` to leave the edge out.
        """
        return cls._built(list(graph), _edges.of_networkx(graph, weight), graph.is_directed())

    @classmethod
    def from_numpy(cls, walls: Any) -> "Maze":
        """From a table in which whatever is true is wall. A place is its `(row, column)`, counted from 0."""
        table = [list(row) for row in (walls.tolist() if hasattr(walls, "tolist") else walls)]
        rows = [["#" if wall else "." for wall in row] for row in table]
        if (
            getattr(walls, "ndim", 2) != 2
            or len({len(row) for row in rows}) != 1
            or not any("." in row for row in rows)
        ):
            raise ValueError("the walls must be a table of two dimensions, with some floor")
        if {1, 2} <= {value for row in table for value in row} <= {0, 1, 2, 3}:
            message = "2 and 3 are walls too; if they mark the ends, give `walls == 1`, and name the ends"
            warnings.warn(MazeWarning("maze::doubtful_reading", message), stacklevel=2)
        # This format says its size and its symbols, so that nothing is guessed.
        lines = [
            "type octile",
            f"height {len(rows)}",
            f"width {len(rows[0])}",
            "map",
            *("".join(row).replace("#", "@") for row in rows),
        ]
        handle = ask(
            Engine(file="\n".join(lines).encode()), 'load("walls.map", format: "movingai", diagonals: false)', {}
        )
        floor = ((row, column) for row, cells in enumerate(rows) for column, cell in enumerate(cells) if cell == ".")
        return cls(handle, {f"({row + 1}, {column + 1})": (row, column) for row, column in floor})

    @classmethod
    def _built(cls, nodes: builtins.list[Hashable], edges: Iterable[Any], directed: bool) -> "Maze":
        exact = _edges.Lengths()
        named = _named(nodes)
        maze = cls(build(list(named), dict(zip(nodes, range(len(nodes)), strict=True)), edges, directed, exact), named)
        maze._arrow = "->" if directed else "--"
        if rounded := exact.rounded:
            message = f"lengths have at most 9 decimal places, so {len(rounded)} were rounded, such as {rounded[0]}"
            warnings.warn(MazeWarning("maze::rounded", message), stacklevel=3)
        return maze

    def to_edges(self) -> builtins.list[tuple[Any, Any, int | Fraction]]:
        """Each passage as `(a, b, length)`. If any is one-way, each two-way passage is given in both directions."""
        return self._arcs()[0]

    def _arcs(self) -> tuple[builtins.list[tuple[Any, Any, int | Fraction]], bool]:
        script = "[len(m.passages), [(place, [(way.to, way.length) for way in exits(m, place)]) for place in m.places]]"
        passages, exits = ask(Engine(), script, {"m": self})
        order, nodes = {place: number for number, (place, _) in enumerate(exits)}, self.places
        arcs = [(order[place], order[to], length) for place, ways in exits for to, length in ways]
        is_directed = self._arrow == "->" or len(arcs) + sum(a == b for a, b, _ in arcs) != 2 * passages
        return [(nodes[a], nodes[b], length) for a, b, length in arcs if is_directed or a <= b], is_directed

    def to_networkx(self, weight: str = "weight") -> Any:
        """A graph that is directed if any passage is one-way, and a multigraph if two join the same places."""
        import networkx

        edges, is_directed = self._arcs()
        kinds = [networkx.DiGraph, networkx.MultiDiGraph] if is_directed else [networkx.Graph, networkx.MultiGraph]
        graph = kinds[len({edge[:2] for edge in edges}) < len(edges)]()
        graph.add_nodes_from(self.places)
        graph.add_weighted_edges_from(edges, weight=weight)
        return graph

    def to_numpy(self) -> Any:
        """For a maze of squares, an array that is true at each wall.

        Walls between cells get rows and columns of their own.
        """
        import numpy

        lines = encoded(self, "txt").decode().splitlines()
        step = 2 if lines[0].startswith("+") else 1
        return numpy.array([[symbol in "#+-|" for symbol in line.ljust(len(lines[0]))[::step]] for line in lines])

    @property
    def places(self) -> builtins.list[Any]:
        """A graph's own nodes, or else the names of the places."""
        return self._as_nodes(self._field("places"))

    @property
    def starts(self) -> builtins.list[Any]:
        return self._as_nodes(self._field("starts"))

    @property
    def goals(self) -> builtins.list[Any]:
        return self._as_nodes(self._field("goals"))

    def __reduce__(self) -> tuple[Callable[..., "Maze"], tuple[Any, ...]]:
        return _unpickled, (encoded(self, "maze"), self._nodes, self._arrow)

    @cached_property
    def _names(self) -> dict[Hashable, str]:
        return {node: name for name, node in (self._nodes or {}).items()}

    @cached_property
    def _has_cells(self) -> bool:
        return bool(ask(Engine(), 'len(m.places) > 0 and m.places[1][1] == "("', {"m": self}))

    def _name_of(self, node: Hashable) -> str | None:
        if self._nodes is None:
            is_pair = isinstance(node, tuple) and not (self._has_cells and all(isinstance(part, int) for part in node))
            return None if is_pair else str(node)
        # This spares making the table for the few nodes of a question.
        return name if self._nodes.get(name := str(node), self) == node else self._names.get(node)

    def _ask(
        self, verb: str, clauses: Mapping[str, Any], quantity: int | None = None, tail: str = "", **numbers: int | None
    ) -> Any:
        question = Question(clauses, self._name_of, self._arrow)
        words = [verb, "" if quantity is None else question.variable(quantity), question.text, tail]
        words += [f"{word} {question.variable(number)}" for word, number in numbers.items() if number is not None]
        engine = Engine(timeout=clauses.get("timeout"), threads=clauses.get("threads"))
        try:
            return ask(
                engine, " ".join(words), {**question.variables, "m": self}, lambda handle: wrapped(handle, self._nodes)
            )
        except MazeError as error:
            if error.code == "maze::no_end" and self.places:
                raise MazeError(error.code, error.message, "give `start=` and `goal=`; `ANY` is any place") from None
            raise type(error)(error.code, self._renamed(error.message), self._renamed(error.help)) from None

    def count(
        self, *, modulo: int | None = None, executor: Executor | None = None, **clauses: "Unpack[Clauses]"
    ) -> int:
        """How many ways fit. With an `executor`, remainders of the count are worked out on it, and then joined."""
        if executor is None:
            return int(self._ask("count", clauses, modulo=modulo))
        if modulo is not None:
            raise ValueError("one remainder is one task: give `modulo` or `executor`, not both")
        kept = {keyword: list(value) if isinstance(value, Iterator) else value for keyword, value in clauses.items()}
        # A mistake shows here, before any task is sent.
        self._ask("explain count", kept)
        return _remainders.count(self, executor, kept)

    def count_by(
        self, measure: Literal["steps", "length", "turns", "place"], **clauses: "Unpack[Clauses]"
    ) -> dict[Any, int]:
        """How many ways have each number of steps, each length or each number of turns; or visit each place."""
        rows = self._ask("count", clauses, tail=f"by {one_of('measure', measure, 'steps length turns place')}")
        keys = [row[measure] for row in rows]
        return dict(
            zip(self._as_nodes(keys) if measure == "place" else keys, (row["ways"] for row in rows), strict=True)
        )

    def solve(self, **clauses: "Unpack[Clauses]") -> Walk:
        """One way that fits: the shortest, unless `only="longest"`. With `joining`, its `routes` are the walks."""
        walk: Walk = self._ask("solve", clauses)
        return walk

    def sample(
        self, quantity: int = 1, *, seed: int | None = None, **clauses: "Unpack[Clauses]"
    ) -> builtins.list[Walk]:
        """Ways drawn at random, each as likely as any other. With a `seed`, they are the same each time."""
        seed = random.getrandbits(63) if seed is None else seed
        return list(self._ask("sample", clauses, quantity, seed=seed))

    def explain(self, **clauses: "Unpack[Clauses]") -> str:
        """What `count` would count, in words, and by which method."""
        return str(self._renamed(self._ask("explain count", clauses)))

    def list(self, quantity: int | None = 20, **clauses: "Unpack[Clauses]") -> builtins.list[Walk]:
        """So many ways, the shortest first; with `None`, all of them."""
        return list(self._ask("list all" if quantity is None else "list", clauses, quantity))


def _unpickled(script: bytes, nodes: Mapping[str, Hashable] | None, arrow: str) -> Maze:
    maze = Maze(ask(Engine(file=script), 'load("saved.maze")', {}), nodes)
    maze._arrow = arrow
    return maze
