"""A maze in Python's terms: nodes for its places, and edges for its passages."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from ._errors import MazeError
from ._native import Parts

_CELL = re.compile(r"\(\d+, \d+\)")

Edge = tuple[Any, ...]
"""`(a, b)`; or in a graph with parallel edges, `(a, b, key)`."""


class Passage(NamedTuple):
    first: int
    second: int
    is_one_way: bool
    length: int | Fraction
    name: str | None

    @property
    def arcs(self) -> list[tuple[int, int]]:
        """The ways in which it can be walked."""
        forth, back = (self.first, self.second), (self.second, self.first)
        return [forth] if self.is_one_way or forth == back else [forth, back]


def named(nodes: list[Hashable]) -> dict[str, Hashable]:
    """The most readable names that are plain text and all differ."""
    for spell in (str, ascii):
        names = list(map(spell, nodes))
        text = "".join(names)
        is_composed = text.isascii() or all(unicodedata.is_normalized("NFC", name) for name in names)
        by_name = dict(zip(names, nodes, strict=True))
        if len(by_name) == len(nodes) and "" not in by_name and text.isprintable() and is_composed:
            return by_name
    return {str(number): node for number, node in enumerate(nodes)}


class Graph:
    """With no `nodes`, a place is its name. `keys` are a multigraph's own, in the order of the passages."""

    def __init__(
        self,
        parts: Parts,
        nodes: Mapping[str, Hashable] | None = None,
        is_directed: bool = False,
        keys: Sequence[Hashable] | None = None,
    ) -> None:
        self.parts = parts
        self.nodes = nodes
        self.is_directed = is_directed
        self.own_keys = keys

    def __reduce__(self) -> tuple[Any, ...]:
        """Walks that share a graph share it in a pickle too."""
        from . import _pickling

        return _pickling.graph_of, _pickling.state(self)

    def as_nodes(self, names: list[str]) -> list[Any]:
        return names if self.nodes is None else [self.nodes[name] for name in names]

    def renamed(self, text: str) -> str:
        """The language counts cells from 1, and an array from 0. This gives each cell in a text its node's name."""
        nodes = self.nodes
        return _CELL.sub(lambda cell: str(nodes.get(cell[0], cell[0])), text) if nodes else text

    @cached_property
    def _names(self) -> dict[Hashable, str]:
        return {node: name for name, node in (self.nodes or {}).items()}

    def name_of(self, node: object) -> str | None:
        if self.nodes is None:
            is_cell = self.parts.has_cells and isinstance(node, tuple) and all(isinstance(part, int) for part in node)
            return str(node) if is_cell or not isinstance(node, tuple | list) else None
        try:
            hash(node)
        except TypeError:
            return None
        # This spares making the table for the few nodes of a question.
        return name if self.nodes.get(name := str(node), self) == node else self._names.get(node)

    def name_of_known(self, node: object) -> str:
        if (name := self.name_of(node)) is None:
            raise MazeError("maze::unknown_place", f"there is no node {node!r}")
        return name

    def number_of(self, node: object) -> int:
        if (number := self.parts.place(self.name_of_known(node))) is None:
            raise MazeError("maze::unknown_place", f"there is no node {node!r}")
        return number

    @cached_property
    def places(self) -> list[Any]:
        return self.as_nodes(self.parts.handle.field("places", lambda handle: handle))

    @cached_property
    def passages(self) -> list[Passage]:
        return [Passage(*passage) for passage in self.parts.passages()]

    @cached_property
    def by_arc(self) -> Mapping[tuple[int, int], list[int]]:
        """The passages that lead from one place to another."""
        found = defaultdict(list)
        for number, passage in enumerate(self.passages):
            for arc in passage.arcs:
                found[arc].append(number)
        return dict(found)

    @cached_property
    def keys(self) -> Sequence[Hashable] | None:
        """For each passage, if any two are parallel: its own key, or its name, or else its number among those."""
        if self.own_keys is not None:
            return self.own_keys
        taken: Counter[tuple[int, int]] = Counter()
        keys: list[Hashable] = []
        for passage in self.passages:
            number = max(taken[arc] for arc in passage.arcs)
            keys.append(number if passage.name is None else passage.name)
            for arc in passage.arcs:
                taken[arc] = number + 1
        return keys if max(taken.values(), default=0) > 1 else None

    def edge(self, passage: int, a: object, b: object) -> Edge:
        return (a, b) if self.keys is None else (a, b, self.keys[passage])

    def edge_as_given(self, passage: int) -> Edge:
        own = self.passages[passage]
        return self.edge(passage, self.places[own.first], self.places[own.second])

    def between(self, a: object, b: object) -> list[int]:
        return self.by_arc.get((self.number_of(a), self.number_of(b)), [])

    def passage_of(self, edge: Edge) -> int:
        """For `(a, b, key)`."""
        a, b, key = edge
        numbers = self.between(a, b)
        keys = [0 if self.keys is None else self.keys[number] for number in numbers]
        if key not in keys:
            help = f"the keys from {a!r} to {b!r} are {keys}" if keys else None
            raise MazeError("maze::unknown_passage", f"there is no edge {edge!r}", help)
        return numbers[keys.index(key)]


class EdgeCounts(dict[Edge, int]):
    """Each edge is listed once, but a two-way one can be looked up from either end."""

    def __init__(self, graph: Graph, counts: Iterable[tuple[int, int]]) -> None:
        self._reversed: dict[Edge, int] = {}
        for passage, count in counts:
            a, b, *key = graph.edge_as_given(passage)
            self[(a, b, *key)] = count
            if not graph.passages[passage].is_one_way:
                self._reversed[(b, a, *key)] = count

    def __missing__(self, edge: Edge) -> int:
        return self._reversed[edge]

    def __contains__(self, edge: object) -> bool:
        return super().__contains__(edge) or edge in self._reversed

    def get(self, edge: Edge, default: Any = None, /) -> Any:
        return super().get(edge, self._reversed.get(edge, default))
