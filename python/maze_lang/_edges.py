"""Python's ways of giving edges, each turned into `(a, b, length)`."""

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
_HEADINGS_OF_ENDS = [("from", "to"), ("source", "target")]


def listed(edges: Any) -> list[Edge]:
    triples = [(edge[0], edge[1], 1) if len(edge) == 2 else (*edge,) for edge in _rows(edges)]
    if any(len(triple) != 3 for triple in triples):
        raise ValueError("an edge is `(a, b)` or `(a, b, length)`")
    return triples


def _rows(edges: Any) -> Iterable[Any]:
    if hasattr(edges, "itertuples"):
        return _rows_of_frame(edges)
    if isinstance(edges, Mapping):
        return (_row_of_item(edge, value) for edge, value in edges.items())
    # This is networkx's `edges(keys=True, data=…)`, in which each edge's key comes third.
    if getattr(edges, "keys", None) is True:
        return ((*edge[:2], *edge[3:]) for edge in edges)
    rows: Iterable[Any] = edges
    return rows


def _rows_of_frame(frame: Any) -> Iterable[Any]:
    headings = [str(heading).strip().lower() for heading in frame.columns]
    named = ([headings.index(end) for end in pair] for pair in _HEADINGS_OF_ENDS if set(pair) <= set(headings))
    ends = next(named, [0, 1])
    if sorted(ends) != [0, 1] or len(headings) not in (2, 3):
        raise ValueError(
            f"the columns are {list(frame.columns)}; give just the two ends, and then the length if there is one"
        )
    return ((row[ends[0]], row[ends[1]], *row[2:]) for row in frame.itertuples(index=False, name=None))


def _row_of_item(edge: Any, value: Any) -> tuple[Any, ...]:
    """networkx's `edges` maps an edge, with its key if it has one, to its attributes."""
    if isinstance(edge, tuple) and isinstance(value, Mapping):
        return edge[:2]
    if isinstance(edge, tuple) and len(edge) == 2 and isinstance(value, Real | Decimal):
        return (*edge, value)
    raise TypeError("a dict of edges is `{(a, b): length}`; for one of neighbours, use `from_networkx(Graph(…))`")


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
        if isinstance(length, Mapping):
            raise TypeError(f'{length} is no length; name the attribute, as in `from_networkx(graph, "km")`')
        if isinstance(length, float) and abs(billionths := round(length * _BILLION)) < 2**50:
            exact, is_exact = Fraction(billionths, _BILLION), billionths / _BILLION == length
        else:
            # A float32 of 0.1 is written so, but as a float it is 0.10000000149.
            written = Fraction(str(length if isinstance(length, Real | Decimal) else float(length)))
            exact, is_exact = round(written, 9), _BILLION % written.denominator == 0
        if not is_exact:
            self.rounded.append(length)
        return exact
