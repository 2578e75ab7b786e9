"""Python's ways of giving edges, each turned into `(a, b, length)`, or with a key into `(a, b, length, key)`."""

import math
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from operator import itemgetter
from typing import Any

from ._errors import MazeError, MazeWarning
from ._graph import Edge

Weight = str | Callable[[Any, Any, dict[str, Any]], Any]

_BILLION = 10**9
_HEADING_OF_LENGTH = re.compile(r"len|dist|weight|cost|km|mile|met(er|re)|minute|second|hour|time|^2$")
_HEADINGS_OF_ENDS = [("from", "to"), ("source", "target")]


def listed(edges: Any) -> list[Edge]:
    # These are a multigraph's `edges` and `edges(keys=True, data=…)`, in which the keys come third.
    if type(edges).__module__.startswith("networkx") and "MultiEdge" in type(edges).__name__ and edges.keys:
        return [(*_checked((*edge[:2], *edge[3:])), edge[2]) for edge in edges]
    checked = [_checked(edge) for edge in _rows(edges)]
    if _are_numbered_as_keys(checked):
        message = "the third item of each edge is taken for its length, but they look like a multigraph's keys"
        help = "give the graph's `.edges` and not a list of them, or use `from_networkx`"
        warnings.warn(MazeWarning("maze::doubtful_reading", message, help), stacklevel=3)
    return checked


def _are_numbered_as_keys(edges: list[Edge]) -> bool:
    """Whether the edges between each two nodes have the lengths 0, 1, 2 and so on."""
    seen: Counter[Edge] = Counter()
    for edge in edges:
        if type(edge[2]) is not int or edge[2] != seen[edge[:2]]:
            return False
        seen[edge[:2]] += 1
    return len(edges) > 1


def _checked(edge: Any) -> Edge:
    parts = () if isinstance(edge, str | bytes | Mapping) or not isinstance(edge, Iterable) else tuple(edge)
    if len(parts) not in (2, 3):
        raise ValueError(f"an edge is `(a, b)` or `(a, b, length)`, not {edge!r}")
    try:
        hash(parts[:2])
    except TypeError:
        raise TypeError(f"the edge {edge!r} has an end that cannot be hashed; write a list as a tuple") from None
    return (*parts, 1) if len(parts) == 2 else parts


def are_directed(edges: object) -> bool:
    """Whether they are a view of a directed graph, which networkx tells only by the name of its type."""
    return type(edges).__module__.startswith("networkx") and type(edges).__name__.startswith(("Out", "In"))


def _rows(edges: Any) -> Iterable[Any]:
    if hasattr(edges, "is_directed"):
        raise TypeError("this is a whole graph; use `from_networkx`")
    if hasattr(edges, "itertuples"):
        return _rows_of_frame(edges)
    if isinstance(edges, dict):
        return (_row_of_item(edge, length) for edge, length in edges.items())
    rows: Iterable[Any] = edges
    return rows


def _rows_of_frame(frame: Any) -> Iterable[Any]:
    headings = [str(heading).strip().lower() for heading in frame.columns]
    named = ([headings.index(end) for end in pair] for pair in _HEADINGS_OF_ENDS if set(pair) <= set(headings))
    ends = next(named, [0, 1])
    is_matrix = any(isinstance(name, str) for name in frame.index[:1]) and list(frame.index) == list(frame.columns)
    if sorted(ends) != [0, 1] or len(headings) not in (2, 3) or is_matrix:
        raise ValueError(
            f'the columns are {list(frame.columns)}; name them, as in `from_pandas(frame, "from", "to", weight=…)`'
        )
    _refuse_empty_cells(frame)
    if headings[2:] and not _HEADING_OF_LENGTH.search(headings[2]):
        message = f"the column {frame.columns[2]!r} is taken for the lengths; call it `length`, or leave it out"
        warnings.warn(MazeWarning("maze::doubtful_reading", message), stacklevel=5)
    return ((row[ends[0]], row[ends[1]], *row[2:]) for row in frame.itertuples(index=False, name=None))


def _refuse_empty_cells(frame: Any) -> None:
    if (is_empty := frame.isna().any(axis="columns")).any():
        raise ValueError(f"the row {is_empty.idxmax()} has an empty cell; fill it in, or use `dropna()`")


def of_frame(frame: Any, source: Any, target: Any, weight: Any, key: Any) -> list[Edge]:
    names = [name for name in (source, target, weight, key) if name is not None]
    for name in names:
        if callable(name):
            raise TypeError("`weight` is the name of a column; work the lengths out in one first")
        if name not in frame.columns:
            raise ValueError(f"there is no column {name!r}; there are {list(frame.columns)}")
    _refuse_empty_cells(frame[names])
    lengths = [1] * len(frame) if weight is None else frame[weight].to_numpy()
    keys = [] if key is None else [frame[key].tolist()]
    return list(zip(frame[source].tolist(), frame[target].tolist(), lengths, *keys, strict=True))


def refuse_repeated_keys(edges: list[Edge], is_directed: bool) -> None:
    seen = set()
    for a, b, _, key in edges:
        if (a, b, key) in seen or (not is_directed and (b, a, key) in seen):
            raise ValueError(f"there are two edges {(a, b, key)!r}; parallel edges need different keys")
        seen.add((a, b, key))


def _row_of_item(edge: Any, length: Any) -> tuple[Any, ...]:
    if not isinstance(edge, tuple) or isinstance(length, list | set | tuple):
        raise TypeError("a dict of edges is `{(a, b): length}`; for one of neighbours, use `from_networkx(Graph(…))`")
    return edge if length is None else (*edge, length)


def of_networkx(graph: Any, weight: Weight | None) -> Iterable[Edge]:
    if callable(weight):
        return _weighed(graph, weight)
    edges: Iterable[Edge] = ((a, b, 1) for a, b in graph.edges()) if weight is None else _with_attribute(graph, weight)
    if graph.is_multigraph():
        return ((*edge, key) for edge, (_, _, key) in zip(edges, graph.edges(keys=True), strict=True))
    return edges


def _with_attribute(graph: Any, weight: str) -> Iterable[Edge]:
    lacking = [(a, b) for a, b, attributes in graph.edges(data=True) if weight not in attributes]
    if len(lacking) == graph.number_of_edges():
        others = sorted({str(name) for _, _, attributes in graph.edges(data=True) for name in attributes})
        if others:
            raise ValueError(f"no edge has the attribute {weight!r}; they have {others}")
    if lacking:
        message = f"{weight!r} is missing from {len(lacking)} of the edges, such as {lacking[0]}, so their length is 1"
        warnings.warn(MazeWarning("maze::doubtful_reading", message), stacklevel=4)
    edges: Iterable[Edge] = graph.edges(data=weight, default=1)
    return edges


def _weighed(graph: Any, weight: Callable[[Any, Any, dict[str, Any]], Any]) -> Iterator[Edge]:
    for a, b, *key, attributes in graph.edges(data=True, **({"keys": True} if graph.is_multigraph() else {})):
        length = weight(a, b, attributes)
        if not graph.is_directed() and length != (back := weight(b, a, attributes)):
            raise ValueError(f"the edge {(a, b)} has the length {length}, but {back} back; use `graph.to_directed()`")
        if length is not None:
            yield a, b, length, *key


class Lengths:
    """Makes lengths exact, as they are written, and keeps those that had too many decimal places."""

    def __init__(self) -> None:
        self.rounded: list[object] = []

    def __call__(self, length: Any) -> object:
        if isinstance(length, Mapping):
            if not length:
                return 1
            raise TypeError(f'{length} is no length; name the attribute, as in `from_networkx(graph, "km")`')
        if isinstance(length, bool) or not isinstance(length, Real | Decimal):
            raise TypeError(f"{length!r} is no length; give a number")
        if getattr(getattr(length, "dtype", None), "kind", "") == "m":
            raise TypeError(f"{length} is no length; give a number, such as `column.dt.total_seconds()`")
        if hasattr(length, "denominator"):
            return length
        if not math.isfinite(length):
            raise ValueError(f"{length} is no length; leave that edge out, or give it a number")
        if isinstance(length, float) and abs(billionths := round(length * _BILLION)) < 2**50:
            exact, is_exact = Fraction(billionths, _BILLION), billionths / _BILLION == length
        else:
            # A float32 of 0.1 is written so, but as a float it is 0.10000000149.
            written = Fraction(str(length))
            exact, is_exact = round(written, 9), _BILLION % written.denominator == 0
        if not is_exact:
            self.rounded.append(length)
        return exact

    @staticmethod
    def blame(edge: Edge, error: Exception) -> Exception:
        """The error, with the edge that caused it."""
        prefix = f"the edge {(*edge[:2], *edge[3:])!r}: "
        if isinstance(error, MazeError):
            return type(error)(error.code, prefix + error.message, error.help)
        return type(error)(prefix + str(error)) if type(error) in (TypeError, ValueError, OverflowError) else error


def attribute_of_nodes(graph: Any, names: str | tuple[str, ...]) -> dict[Any, Any]:
    """For each node that has it, one attribute, or a tuple of several."""
    wanted = {names} if isinstance(names, str) else set(names)
    pick = itemgetter(names) if isinstance(names, str) else itemgetter(*names)
    found = {node: pick(own) for node, own in graph.nodes(data=True) if wanted <= own.keys()}
    if not found and len(graph) > 0:
        others = sorted({str(name) for _, own in graph.nodes(data=True) for name in own})
        raise ValueError(f"no node has {names!r}; their attributes are {others}")
    return found


def positions(nodes: list[Any], pos: Any) -> list[tuple[Fraction, Fraction]]:
    """The row and the column of each node. `pos` has its `(x, y)`, with y upwards."""
    if hasattr(pos, "itertuples"):
        table = pos[["x", "y"]] if {"x", "y"} <= set(pos.columns) else pos
        pos = dict(zip(table.index, table.itertuples(index=False, name=None), strict=True))
    found = []
    for node in nodes:
        try:
            x, y = (round(Fraction(str(part)), 9) for part in pos[node])
        except (KeyError, IndexError):
            raise ValueError(f"`pos` has no position for the node {node!r}") from None
        except (TypeError, ValueError):
            raise ValueError(f"a position is two numbers, `(x, y)`; that of the node {node!r} is not") from None
        found.append((-y, x))
    return found
