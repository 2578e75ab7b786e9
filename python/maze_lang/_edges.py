"""Python's ways of giving edges, each turned into `(a, b, length)`."""

import math
import re
import warnings
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

from ._errors import MazeWarning

Edge = tuple[Hashable, Hashable, Any]
Weight = str | Callable[[Any, Any, dict[str, Any]], Any]

_BILLION = 10**9
_HEADING_OF_LENGTH = re.compile(r"len|dist|weight|cost|km|mile|met(er|re)|minute|second|hour|time|^2$")
_HEADINGS_OF_ENDS = [("from", "to"), ("source", "target")]


def listed(edges: Any) -> list[Edge]:
    triples = []
    for edge in _rows(edges):
        if isinstance(edge, str) or len(edge) not in (2, 3):
            raise ValueError(f"an edge is `(a, b)` or `(a, b, length)`, not {edge!r}")
        triples.append((edge[0], edge[1], 1) if len(edge) == 2 else (edge[0], edge[1], edge[2]))
    return triples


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
    # These are networkx's `edges` and `edges(keys=True, data=…)`, in which a multigraph's keys come third.
    if isinstance(edges, Mapping) or getattr(edges, "keys", None) is True:
        return ((*edge[:2], *edge[3:]) for edge in edges)
    rows: Iterable[Any] = edges
    return rows


def _rows_of_frame(frame: Any) -> Iterable[Any]:
    headings = [str(heading).strip().lower() for heading in frame.columns]
    named = ([headings.index(end) for end in pair] for pair in _HEADINGS_OF_ENDS if set(pair) <= set(headings))
    ends = next(named, [0, 1])
    is_matrix = any(isinstance(name, str) for name in frame.index[:1]) and list(frame.index) == list(frame.columns)
    if sorted(ends) != [0, 1] or len(headings) not in (2, 3) or is_matrix:
        raise ValueError(
            f"the columns are {list(frame.columns)}; give just the two ends, and then the length if there is one"
        )
    if (is_empty := frame.isna().any(axis="columns")).any():
        raise ValueError(f"the row {is_empty.idxmax()} has an empty cell; fill it in, or use `dropna()`")
    if headings[2:] and not _HEADING_OF_LENGTH.search(headings[2]):
        message = f"the column {frame.columns[2]!r} is taken for the lengths; call it `length`, or leave it out"
        warnings.warn(MazeWarning("maze::doubtful_reading", message), stacklevel=5)
    return ((row[ends[0]], row[ends[1]], *row[2:]) for row in frame.itertuples(index=False, name=None))


def _row_of_item(edge: Any, length: Any) -> tuple[Any, ...]:
    if not isinstance(edge, tuple) or isinstance(length, list | set | tuple):
        raise TypeError("a dict of edges is `{(a, b): length}`; for one of neighbours, use `from_networkx(Graph(…))`")
    return edge if length is None else (*edge, length)


def of_networkx(graph: Any, weight: Weight | None) -> Iterable[Edge]:
    if weight is None:
        return ((a, b, 1) for a, b in graph.edges())
    if callable(weight):
        return _weighed(graph, weight)
    lacking = [(a, b) for a, b, attributes in graph.edges(data=True) if weight not in attributes]
    if len(lacking) == graph.number_of_edges():
        others = sorted({str(name) for _, _, attributes in graph.edges(data=True) for name in attributes})
        if others:
            raise ValueError(f"no edge has the attribute {weight!r}; they have {others}")
    if lacking:
        message = f"{weight!r} is missing from {len(lacking)} of the edges, such as {lacking[0]}, so their length is 1"
        warnings.warn(MazeWarning("maze::doubtful_reading", message), stacklevel=3)
    edges: Iterable[Edge] = graph.edges(data=weight, default=1)
    return edges


def _weighed(graph: Any, weight: Callable[[Any, Any, dict[str, Any]], Any]) -> Iterator[Edge]:
    for a, b, attributes in graph.edges(data=True):
        length = weight(a, b, attributes)
        if not graph.is_directed() and length != (back := weight(b, a, attributes)):
            raise ValueError(f"the edge {(a, b)} has the length {length}, but {back} back; use `graph.to_directed()`")
        if length is not None:
            yield a, b, length


class Lengths:
    """Makes lengths exact, as they are written, and keeps those that had too many decimal places."""

    def __init__(self) -> None:
        self.rounded: list[object] = []

    def __call__(self, length: Any) -> object:
        if hasattr(length, "denominator") or isinstance(length, str | None):
            return length
        if length == {}:
            return 1
        if isinstance(length, Mapping):
            raise TypeError(f'{length} is no length; name the attribute, as in `from_networkx(graph, "km")`')
        if not math.isfinite(length):
            raise ValueError(f"{length} is no length; leave that edge out, or give it a number")
        if isinstance(length, float) and abs(billionths := round(length * _BILLION)) < 2**50:
            exact, is_exact = Fraction(billionths, _BILLION), billionths / _BILLION == length
        else:
            # A float32 of 0.1 is written so, but as a float it is 0.10000000149.
            written = Fraction(str(length if isinstance(length, Real | Decimal) else float(length)))
            exact, is_exact = round(written, 9), _BILLION % written.denominator == 0
        if not is_exact:
            self.rounded.append(length)
        return exact
