"""Mazes, and the questions that can be asked of them."""

import builtins
import random
import warnings
from collections.abc import Hashable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

from . import _edges, _pickling, _remainders
from ._clauses import Clauses, Question, exact, lacking_positions, one_of, several, takes_clauses
from ._errors import MazeError, MazeWarning
from ._graph import Edge, EdgeCounts, Graph, named
from ._native import Engine, Handle, build, build_of_walls
from ._rewording import reworded
from ._running import run
from ._values import OfMaze, wrapped
from ._walks import Walk, frame_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

Positions = Mapping[Any, Any]
Length = int | Fraction


class Maze(OfMaze):
    """A maze. Make one with `from_networkx`, `from_edges`, `from_pandas`, `from_numpy`, `load` or `evaluate`.

    Its methods take and give the graph's own nodes. `help(Maze.count)` lists the keywords that its questions share.
    """

    @classmethod
    def from_edges(
        cls,
        edges: Iterable[Any],
        *,
        directed: bool | None = None,
        nodes: Iterable[Hashable] = (),
        pos: Positions | None = None,
    ) -> "Maze":
        """From `(a, b)` or `(a, b, length)`, a data frame with those columns, or `{(a, b): length}`.

        They are two-way, unless `directed` is true or they are a directed graph's `.edges`. `nodes` come first, and
        need have no edge. `pos` has the `(x, y)` of each node, for turns and for drawing.
        """
        directed = _edges.are_directed(edges) if directed is None else directed
        return cls._of_listed(_edges.listed(edges), nodes, directed, pos)

    @classmethod
    def from_pandas(
        cls,
        frame: Any,
        source: Hashable = "source",
        target: Hashable = "target",
        weight: Hashable | None = None,
        *,
        key: Hashable | None = None,
        directed: bool = False,
        pos: Positions | None = None,
    ) -> "Maze":
        """From the named columns of a data frame, with a row for each edge. With no `weight`, each has length 1.

        `key` names the column that tells parallel edges apart. `pos` may be a frame with a row for each node.
        """
        return cls._of_listed(_edges.of_frame(frame, source, target, weight, key), (), directed, pos)

    @classmethod
    def from_networkx(
        cls, graph: Any, weight: _edges.Weight | None = None, *, pos: Positions | str | tuple[str, str] | None = None
    ) -> "Maze":
        """From any networkx graph. A multigraph keeps its keys.

        `weight` names the attribute that is an edge's length; an edge that lacks it has 1, with a warning. Or it is a
        function of an edge's two ends and its own attributes, which gives `None` to leave the edge out.

        `pos` has the `(x, y)` of each node, as networkx's layouts give it, or names the attribute that does, or
        the two, as in `pos=("x", "y")`.
        """
        if not hasattr(graph, "is_multigraph"):
            raise TypeError(f"a {type(graph).__name__} is no networkx graph; for a list of edges, use `from_edges`")
        if isinstance(pos, str | tuple):
            pos = _edges.attribute_of_nodes(graph, pos)
        edges = _edges.of_networkx(graph, weight)
        if not graph.is_multigraph():
            return cls._built(list(graph), edges, graph.is_directed(), pos, None)
        keyed = list(edges)
        return cls._built(list(graph), keyed, graph.is_directed(), pos, [edge[3] for edge in keyed])

    @classmethod
    def from_numpy(cls, walls: Any) -> "Maze":
        """From a table in which whatever is true is wall. A place is its `(row, column)`, counted from 0."""
        rows = walls.tolist() if hasattr(walls, "tolist") else list(walls)
        is_table = getattr(walls, "ndim", 2) == 2 and all(isinstance(row, Iterable) for row in rows)
        table = [list(row) for row in rows] if is_table else []
        if len({len(row) for row in table}) != 1 or all(all(row) for row in table):
            raise ValueError("the walls must be a table of two dimensions, with some floor")
        if {1, 2} <= {value for row in table for value in row} <= {0, 1, 2, 3}:
            message = "2 and 3 are walls too; if they mark the ends, give `walls == 1`, and name the ends"
            warnings.warn(MazeWarning("maze::doubtful_reading", message), stacklevel=2)
        floor = ((row, column) for row, cells in enumerate(table) for column, wall in enumerate(cells) if not wall)
        nodes: dict[str, Hashable] = {f"({row + 1}, {column + 1})": (row, column) for row, column in floor}
        return cls._of(build_of_walls([[bool(wall) for wall in row] for row in table]), nodes)

    @classmethod
    def _of_listed(
        cls, edges: builtins.list[Edge], nodes: Iterable[Hashable], directed: bool, pos: Positions | None
    ) -> "Maze":
        ends = (end for edge in edges for end in edge[:2])
        keys = [edge[3] for edge in edges] if edges and len(edges[0]) == 4 else None
        if keys is not None:
            _edges.refuse_repeated_keys(edges, directed)
        return cls._built(list(dict.fromkeys([*nodes, *ends])), edges, directed, pos, keys, depth=4)

    @classmethod
    def _built(
        cls,
        nodes: builtins.list[Hashable],
        edges: Iterable[Edge],
        directed: bool,
        pos: Positions | None,
        keys: builtins.list[Hashable] | None,
        depth: int = 3,
    ) -> "Maze":
        """`depth` is how many calls up the user's own is."""
        if directed not in (True, False):
            raise TypeError(f"`directed` is true or false for all the edges, not {directed!r}")
        lengths = _edges.Lengths()
        by_name = named(nodes)
        numbers = dict(zip(nodes, range(len(nodes)), strict=True))
        positions = [] if pos is None else _edges.positions(nodes, pos)
        handle = build(list(by_name), numbers, positions, edges, bool(directed), lengths)
        if rounded := lengths.rounded:
            message = f"lengths have at most 9 decimal places, so {len(rounded)} were rounded, such as {rounded[0]}"
            warnings.warn(MazeWarning("maze::rounded", message), stacklevel=depth)
        return cls._of(handle, by_name, directed, keys)

    @classmethod
    def _of(cls, handle: Handle, *naming: Any) -> "Maze":
        parts = handle.maze
        assert parts is not None
        return cls(handle, Graph(parts, *naming))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, _pickling.state(self._graph)

    def _is_directed(self) -> bool:
        return self._graph.is_directed or any(passage.is_one_way for passage in self._graph.passages)

    def _measured_edges(self) -> builtins.list[tuple[Edge, Length]]:
        """In the order of their first nodes. If any is one-way, each two-way one is there in both directions."""
        graph = self._graph
        is_directed = self._is_directed()
        arcs = sorted(
            (a, number, b)
            for number, passage in enumerate(graph.passages)
            for a, b in passage.arcs
            if is_directed or a <= b
        )
        nodes = graph.places
        return [(graph.edge(number, nodes[a], nodes[b]), graph.passages[number].length) for a, number, b in arcs]

    def to_edges(self) -> builtins.list[tuple[Any, Any, Length]]:
        """Each passage as `(a, b, length)`. If any is one-way, each two-way passage is given in both directions."""
        return [(edge[0], edge[1], length) for edge, length in self._measured_edges()]

    def to_pandas(self) -> Any:
        """The same as a data frame: `source`, `target`, `key` if there are parallel edges, and `length`."""
        return frame_of(self._graph, self._measured_edges())

    def to_networkx(self, weight: str = "weight") -> Any:
        """A graph that is directed if any passage is one-way, and a multigraph if the edges have keys."""
        import networkx

        kinds = (
            [networkx.DiGraph, networkx.MultiDiGraph] if self._is_directed() else [networkx.Graph, networkx.MultiGraph]
        )
        graph = kinds[self._graph.keys is not None]()
        graph.add_nodes_from(self.places)
        graph.add_edges_from((*edge, {weight: length}) for edge, length in self._measured_edges())
        return graph

    def to_numpy(self) -> Any:
        """For a maze of squares, an array that is true at each wall.

        Walls between cells get rows and columns of their own.
        """
        import numpy

        return numpy.array(self._graph.parts.walls())

    @property
    def places(self) -> builtins.list[Any]:
        """A graph's own nodes, or else the names of the places."""
        return list(self._graph.places)

    @property
    def edges(self) -> builtins.list[Edge]:
        """Each passage once, as `(a, b)`; if there are parallel edges, as `(a, b, key)`."""
        return [self._graph.edge_as_given(number) for number in range(len(self._graph.passages))]

    @property
    def passages(self) -> builtins.list[str]:
        """The names that a script has for those."""
        return [self._renamed(name) for name in self._field("passages")]

    @property
    def starts(self) -> builtins.list[Any]:
        """Where a question starts, unless it says otherwise."""
        return self._graph.as_nodes(self._field("starts"))

    @property
    def goals(self) -> builtins.list[Any]:
        """Where a question ends, unless it says otherwise."""
        return self._graph.as_nodes(self._field("goals"))

    def _run(
        self, script: str, variables: Mapping[str, object], limits: Mapping[str, Any], given: Mapping[str, object]
    ) -> Handle:
        engine = Engine(timeout=limits.get("timeout"), threads=limits.get("threads"))
        try:
            return run(engine, script, variables)[-1]
        except MazeError as error:
            raise reworded(error, self._graph, given) from None

    def _answer(
        self, verb: str, clauses: Mapping[str, Any], quantity: int | None = None, tail: str = "", **numbers: int | None
    ) -> Handle:
        question = Question(clauses, self._graph)
        how_many = "" if quantity is None else question.variable(exact("quantity", quantity), quantity)
        words = [verb, how_many, question.text, tail]
        for word, number in numbers.items():
            if number is not None:
                words.append(f"{word} {question.variable(exact(word, number), number)}")
        return self._run(" ".join(words), {**question.variables, "m": question.maze}, clauses, question.given)

    def _unpacked(self, handle: Handle) -> Any:
        return handle.unpacked(lambda part: wrapped(part, self._graph))

    @takes_clauses
    def count(
        self, *, modulo: int | None = None, executor: Executor | None = None, **clauses: "Unpack[Clauses]"
    ) -> int:
        """How many ways fit. With an `executor`, remainders of the count are worked out on it, and then joined."""
        if executor is None:
            return int(self._unpacked(self._answer("count", clauses, modulo=modulo)))
        if modulo is not None:
            raise ValueError("one remainder is one task: give `modulo` or `executor`, not both")
        kept = {keyword: list(value) if isinstance(value, Iterator) else value for keyword, value in clauses.items()}
        # A mistake shows here, before any task is sent.
        self._answer("explain count", kept)
        return _remainders.count(self, executor, kept)

    @takes_clauses
    def count_by(
        self, measure: Literal["steps", "length", "turns", "place", "passage"], **clauses: "Unpack[Clauses]"
    ) -> dict[Any, int]:
        """How many ways have each number of steps, each length or each number of turns.

        Or how many visit each place, by its node; or take each passage, by its edge. What no way uses is left out.
        """
        tail = f"by {one_of('measure', measure, 'steps length turns place passage')}"
        if measure == "turns" and not self._graph.parts.has_positions:
            raise lacking_positions()
        answer = self._answer("count", clauses, tail=tail)
        rows = self._unpacked(answer)
        ways = [row["ways"] for row in rows]
        if measure == "passage":
            return EdgeCounts(self._graph, zip(answer.passages_counted or [], ways, strict=True))
        keys = [row[measure] for row in rows]
        if measure == "place":
            keys = self._graph.as_nodes(keys)
        return dict(zip(keys, ways, strict=True))

    @takes_clauses
    def solve(self, **clauses: "Unpack[Clauses]") -> Walk:
        """One way that fits: the shortest, unless `only="longest"`. With `joining`, its `routes` are the walks."""
        walk: Walk = self._unpacked(self._answer("solve", clauses))
        return walk

    @takes_clauses
    def sample(
        self, quantity: int = 1, *, seed: int | None = None, **clauses: "Unpack[Clauses]"
    ) -> builtins.list[Walk]:
        """Ways drawn at random, each as likely as any other. With a `seed`, they are the same each time."""
        seed = random.getrandbits(63) if seed is None else seed
        return list(self._unpacked(self._answer("sample", clauses, quantity, seed=seed)))

    @takes_clauses
    def explain(self, **clauses: "Unpack[Clauses]") -> str:
        """What `count` would count, in words, and by which method."""
        return self._renamed(self._unpacked(self._answer("explain count", clauses)))

    def _with_ends(self, start: Any, goal: Any) -> Handle:
        """A copy. An end that is `None` stays as it is."""
        starts = self.starts if start is None else several(start)
        goals = self.goals if goal is None else several(goal)
        number_of = self._graph.number_of
        return self._graph.parts.with_ends([*map(number_of, starts)], [*map(number_of, goals)]).handle

    def distances(self, start: Any = None, *, timeout: float | None = None) -> dict[Any, Length]:
        """The length of the shortest way to each node that can be reached from a node, or from any of a list."""
        if start is None and not self.starts:
            raise MazeError("maze::no_end", "this maze has no start", "give `start=`")
        rows = self._unpacked(self._run("distances(m)", {"m": self._with_ends(start, [])}, {"timeout": timeout}, {}))
        nodes = self._graph.as_nodes([row["place"] for row in rows])
        return dict(zip(nodes, (row["distance"] for row in rows), strict=True))

    def chance(
        self, probability: float | Fraction, *, start: Any = None, goal: Any = None, timeout: float | None = None
    ) -> Fraction:
        """The exact chance that a start leads to a goal, if each edge is open with that probability."""
        if (start is None and not self.starts) or (goal is None and not self.goals):
            raise MazeError("maze::no_end", "this needs a start and a goal", "give `start=` and `goal=`")
        variables = {"m": self._with_ends(start, goal), "p": exact("probability", probability)}
        return Fraction(self._unpacked(self._run("chance(m, p)", variables, {"timeout": timeout}, {})))

    def spanning_trees(self, *, timeout: float | None = None) -> int:
        """How many there are. No edge may be one-way."""
        return int(self._unpacked(self._run("spanning_trees(m)", {"m": self}, {"timeout": timeout}, {})))

    @takes_clauses
    def list(self, quantity: int | None = 20, **clauses: "Unpack[Clauses]") -> builtins.list[Walk]:
        """So many ways, the shortest first; with `None`, all of them."""
        return list(self._unpacked(self._answer("list all" if quantity is None else "list", clauses, quantity)))


def _unpickled(*state: Any) -> Maze:
    graph = _pickling.graph_of(*state)
    return Maze(graph.parts.handle, graph)
