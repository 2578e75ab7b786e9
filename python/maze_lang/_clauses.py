"""From keywords to the text of a question. Every node and number goes in through a variable."""

import enum
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from typing import Any, Final, Literal, TypedDict

from ._errors import MazeError


class _Every(enum.Enum):
    ANY = "any"
    ALL = "all"


ANY: Final = _Every.ANY
"""As `start` or `goal`: any place."""
ALL: Final = _Every.ALL
"""As `via` or `over`: every place, or every passage."""

Bound = int | Fraction | float | tuple[int | Fraction | float | None, int | Fraction | float | None]


class Clauses(TypedDict, total=False):
    kind: Literal["routes", "trails", "walks", "cycles"]
    only: Literal["shortest", "longest"]
    start: Any
    goal: Any
    via: Iterable[Hashable] | Literal[_Every.ALL]
    over: Iterable[Hashable] | Literal[_Every.ALL]
    avoiding: Iterable[Hashable]
    joining: Iterable[tuple[Hashable, Hashable]]
    steps: Bound
    length: Bound
    turns: Bound
    timeout: float
    threads: int


def one_of(keyword: str, given: object, choices: str) -> str:
    if given not in choices.split():
        raise ValueError(f"`{keyword}` is one of {choices.split()}, not {given!r}")
    return str(given)


class Question:
    """The words after the verb, and the variables that they use. The maze is `m`."""

    def __init__(self, clauses: Mapping[str, Any], name_of: Callable[[Hashable], str | None], arrow: str) -> None:
        if unknown := clauses.keys() - Clauses.__optional_keys__:
            raise TypeError(f"there is no keyword `{min(unknown)}`; there are {sorted(Clauses.__optional_keys__)}")
        self.variables: dict[str, object] = {}
        self._name_of = name_of
        given = {keyword: value for keyword, value in clauses.items() if value is not None}
        choices = {"only": "shortest longest", "kind": "routes trails walks cycles"}
        words = [one_of(keyword, given[keyword], choices[keyword]) for keyword in choices if keyword in given] + [
            "in m"
        ]
        for keyword, word in [("start", "from"), ("goal", "to")]:
            if keyword in given:
                ends = given[keyword]
                several = ends if isinstance(ends, list | set) else [ends]
                words.append(
                    f"{word} any" if ends is ANY else f"{word} {self.variable([self._place(end) for end in several])}"
                )
        for keyword in ["via", "over", "avoiding", "joining"]:
            items = given.get(keyword, [])
            if isinstance(items, str) or items is ANY or items is ALL and keyword not in ("via", "over"):
                raise TypeError(f"`{keyword}` takes a list")
            if isinstance(items, tuple) and self._may_be_one_item(keyword, items):
                other = f" for one item, or `{list(items)}`" if keyword in ("via", "avoiding") else ""
                raise TypeError(f"`{keyword}` takes a list: write `[{items}]`{other}")
            parts = ["all"] if items is ALL else [self._item(keyword, item, arrow) for item in items]
            words += [f"{keyword} {', '.join(parts)}"] if parts else []
        for keyword in ["steps", "length", "turns"]:
            bound = given.get(keyword)
            for sign, limit in zip([">=", "<="], bound, strict=True) if isinstance(bound, tuple) else [("==", bound)]:
                if limit is not None:
                    words.append(
                        f"{keyword} {sign} {self.variable(Fraction(str(limit)) if isinstance(limit, float) else limit)}"
                    )
        self.text = " ".join(words)

    def variable(self, value: object) -> str:
        self.variables[name := f"v{len(self.variables)}"] = value
        return f"({name})"

    def _place(self, node: Hashable) -> str:
        if (name := self._name_of(node)) is None:
            raise MazeError("maze::unknown_place", f"there is no node {node!r}")
        return name

    def _may_be_one_item(self, keyword: str, items: tuple[Any, ...]) -> bool:
        is_pair = len(items) == 2 and all(self._name_of(item) is not None for item in items)
        return self._name_of(items) is not None or (is_pair and keyword != "via")

    def _item(self, keyword: str, item: Hashable, arrow: str) -> str:
        may_be_place = keyword in ("via", "avoiding") and self._name_of(item) is not None
        if isinstance(item, tuple) and len(item) == 2 and keyword != "via" and not may_be_place:
            ends = (self.variable(self._place(end)) for end in item)
            return f" {'--' if keyword == 'joining' else arrow} ".join(ends)
        return self.variable(self._place(item))
