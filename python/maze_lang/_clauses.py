"""From keywords to the text of a question. Every node and number goes in through a variable."""

import enum
import inspect
import math
from collections.abc import Callable, Hashable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any, Final, Literal, TypedDict, TypeVar

from ._errors import MazeError
from ._graph import Graph


class _Every(enum.Enum):
    ANY = "any"
    ALL = "all"


ANY: Final = _Every.ANY
"""As `start` or `goal`: any place."""
ALL: Final = _Every.ALL
"""As `via` or `over`: every place, or every passage."""

Bound = int | Fraction | float | tuple[int | Fraction | float | None, int | Fraction | float | None]


class Clauses(TypedDict, total=False):
    kind: Literal["routes", "trails", "walks", "cycles", "networks", "trees", "sets"] | None
    only: Literal["shortest", "longest", "any"] | None
    start: Any
    goal: Any
    via: Iterable[Hashable] | Literal[_Every.ALL] | None
    over: Iterable[Hashable] | Literal[_Every.ALL] | None
    avoiding: Iterable[Hashable] | None
    joining: Iterable[tuple[Hashable, Hashable]] | None
    degrees: Iterable[int] | Mapping[Any, Iterable[int]] | None
    steps: Bound | None
    length: Bound | None
    turns: Bound | Literal["fewest", "most"] | None
    timeout: float | None
    threads: int | None


_KEYWORDS = """
kind: "routes" (no place twice; the default), "trails" (no passage twice), "walks" or "cycles"; or edges
    in no order: "networks" (they hang together), "trees" or "sets".
only: "shortest" or "longest"; or "any", for whichever are found first.
start, goal: a place, a list of places, or `ANY`. The default is the maze's own.
via: a list of places to visit, or `ALL`.
over: a list of edges to take, or `ALL`. An edge is `(a, b)`, or `(a, b, key)` for one of several.
avoiding: a list of places and edges.
joining: a list of pairs of places, to be joined by routes that do not meet.
degrees: how many edges may meet at a node: a list for all nodes, or a dict with a list for some.
steps, length: a number; or `(least, most)`, of which either may be `None`.
turns: the same, or "fewest" or "most". A graph needs `pos=` for it.
timeout, threads: seconds, and a number of threads.
"""

_Method = TypeVar("_Method", bound=Callable[..., Any])


def takes_clauses(method: _Method) -> _Method:
    """Spells out `**clauses` for `help()` and for a notebook's completion."""
    signature = inspect.signature(method)
    *own, _ = signature.parameters.values()
    clauses = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None) for name in Clauses.__annotations__
    ]
    vars(method)["__signature__"] = signature.replace(parameters=own + clauses)
    method.__doc__ = f"{inspect.getdoc(method)}\n{_KEYWORDS}"
    return method


def one_of(keyword: str, given: object, choices: str) -> str:
    if given not in choices.split():
        raise ValueError(f"`{keyword}` is one of {choices.split()}, not {given!r}")
    return str(given)


def exact(keyword: str, number: object) -> Fraction:
    """A float is taken as it is written."""
    if isinstance(number, bool) or not isinstance(number, Real | Decimal):
        raise TypeError(f"`{keyword}` takes a number, not {number!r}")
    try:
        return Fraction(str(number))
    except ValueError:
        raise ValueError(f"`{keyword}` takes a finite number, not {number!r}") from None


def several(ends: Any) -> list[Any]:
    return list(ends) if isinstance(ends, list | set) else [ends]


def lacking_positions() -> MazeError:
    help = 'give `pos=` when you make the maze, as in `from_networkx(graph, pos="pos")`'
    return MazeError("maze::bad_question", "there are no turns where the nodes have no positions", help)


class Question:
    """The words after the verb, and the variables that they use. The maze is `m`."""

    def __init__(self, clauses: Mapping[str, Any], graph: Graph) -> None:
        if unknown := clauses.keys() - Clauses.__optional_keys__:
            raise TypeError(f"there is no keyword `{min(unknown)}`; there are {sorted(Clauses.__optional_keys__)}")
        self.variables: dict[str, object] = {}
        self.given: dict[str, object] = {}
        """What the caller wrote for each variable."""
        self._graph = graph
        self._passage_names: dict[int, str] = {}
        given = {keyword: value for keyword, value in clauses.items() if value is not None}
        choices = {"only": "shortest longest any", "kind": "routes trails walks cycles networks trees sets"}
        words = [one_of(keyword, given[keyword], choices[keyword]) for keyword in choices if keyword in given]
        words.append("in m")
        for keyword, word in [("start", "from"), ("goal", "to")]:
            if keyword in given:
                words.append(f"{word} {self._ends(keyword, given[keyword])}")
        for keyword in ["via", "over", "avoiding", "joining"]:
            if parts := self._items(keyword, given.get(keyword, [])):
                words.append(f"{keyword} {', '.join(parts)}")
        for keyword in ["steps", "length", "turns"]:
            if keyword in given:
                words += self._bounds(keyword, given[keyword])
        if "degrees" in given:
            words.append(self._degrees(given["degrees"]))
        self.text = " ".join(words)
        # A passage can be asked for only by its name, so the question may be about a copy in which it has one.
        names = list(self._passage_names.items())
        self.maze = (graph.parts.with_passages_named(names) if names else graph.parts).handle

    def variable(self, value: object, given: object) -> str:
        name = f"v{len(self.variables)}"
        self.variables[name] = value
        self.given[f"({name})"] = given
        return f"({name})"

    def _place(self, node: object) -> str:
        return self.variable(self._graph.name_of_known(node), node)

    def _ends(self, keyword: str, ends: Any) -> str:
        if ends is ALL:
            raise TypeError(f"for any place, write `{keyword}=ANY`")
        if ends is ANY:
            return "any"
        return self.variable([self._graph.name_of_known(end) for end in several(ends)], ends)

    def _degrees(self, given: Any) -> str:
        each = given
        if not isinstance(given, Mapping):
            each = dict.fromkeys(self._graph.places, list(given) if isinstance(given, Iterable) else given)
        rules = []
        for node, allowed in each.items():
            if isinstance(allowed, str) or not isinstance(allowed, Iterable):
                raise TypeError(f"`degrees` takes lists of numbers: write `[{allowed!r}]`")
            rules.append((self._graph.name_of_known(node), [exact("degrees", degree) for degree in allowed]))
        return f"where (all([uses(place) in allowed for (place, allowed) in {self.variable(rules, given)}]))"

    def _bounds(self, keyword: str, bound: Any) -> list[str]:
        if keyword == "turns" and not self._graph.parts.has_positions:
            raise lacking_positions()
        if keyword == "turns" and isinstance(bound, str):
            return [f"with {one_of(keyword, bound, 'fewest most')} turns"]
        if isinstance(bound, tuple) and len(bound) != 2:
            raise TypeError(f"`{keyword}` takes a number or `(least, most)`, not {bound!r}")
        limits = zip([">=", "<="], bound, strict=True) if isinstance(bound, tuple) else [("==", bound)]
        return [
            f"{keyword} {sign} {self.variable(exact(keyword, limit), limit)}"
            for sign, limit in limits
            if limit is not None and (sign, limit) != ("<=", math.inf)
        ]

    def _items(self, keyword: str, items: Any) -> list[str]:
        if items is ALL and keyword in ("via", "over"):
            return ["all"]
        if hasattr(items, "itertuples"):
            items = list(items.drop(columns="length", errors="ignore").itertuples(index=False, name=None))
        if getattr(items, "ndim", 0) == 2:
            items = [tuple(row) for row in items.tolist()]
        if isinstance(items, str) or not isinstance(items, Iterable):
            hint = "" if isinstance(items, _Every) else f": write `[{items!r}]`"
            raise TypeError(f"`{keyword}` takes a list{hint}")
        if isinstance(items, tuple) and self._may_be_one_item(keyword, items):
            other = f" for one item, or `{list(items)}`" if keyword in ("via", "avoiding") else ""
            raise TypeError(f"`{keyword}` takes a list: write `[{items}]`{other}")
        return [self._item(keyword, item) for item in items]

    def _may_be_one_item(self, keyword: str, items: tuple[Any, ...]) -> bool:
        is_node = self._graph.name_of
        size = 3 if len(items) == 3 and self._graph.keys is not None else 2
        is_edge = len(items) == size and all(is_node(item) is not None for item in items[:2])
        return is_node(items) is not None or (is_edge and keyword != "via")

    def _item(self, keyword: str, item: Any) -> str:
        is_node = self._graph.name_of(item) is not None
        is_pair = isinstance(item, tuple | list) and len(item) == 2
        is_keyed = isinstance(item, tuple | list) and len(item) == 3
        if keyword == "joining":
            if not is_pair:
                raise TypeError(f"`joining` takes pairs of places, and {item!r} is no pair")
            return " -- ".join(map(self._place, item))
        if keyword == "via" and not is_node and is_pair and all(self._graph.name_of(end) for end in item):
            raise MazeError("maze::unknown_place", f"there is no node {item!r}", "to take an edge, give it in `over=`")
        if keyword == "over" and not (is_node or is_pair or is_keyed):
            raise TypeError(f"`over` takes edges, as `(a, b)` or `(a, b, key)`, and {item!r} is none")
        if keyword == "via" or (is_node and (keyword == "avoiding" or not (is_pair or is_keyed))):
            return self._place(item)
        if is_keyed:
            return self.variable(self._name_of_passage(tuple(item)), item)
        if not is_pair:
            return self._place(item)
        return self._passages_between(keyword, *item)

    def _passages_between(self, keyword: str, a: object, b: object) -> str:
        graph = self._graph
        numbers = graph.between(a, b)
        if not numbers:
            help = f"{(b, a)!r} is one-way" if graph.between(b, a) else None
            raise MazeError("maze::unknown_passage", f"there is no edge {(a, b)!r}", help)
        if keyword == "over" and len(numbers) > 1:
            edges = " or ".join(repr(graph.edge(number, a, b)) for number in numbers[:5])
            raise MazeError("maze::ambiguous", f"there are {len(numbers)} edges {(a, b)!r}", f"name one: {edges}")
        is_one_way = all(graph.passages[number].is_one_way for number in numbers)
        return f"{self._place(a)} {'->' if is_one_way else '--'} {self._place(b)}"

    def _name_of_passage(self, edge: tuple[Any, ...]) -> str:
        number = self._graph.passage_of(edge)
        return self._graph.passages[number].name or self._passage_names.setdefault(number, f"edge {edge!a}")
