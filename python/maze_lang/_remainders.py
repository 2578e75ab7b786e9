"""A count from its remainders, which can be counted apart."""

import math
from collections.abc import Mapping
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any

from ._native import Engine
from ._running import ask

if TYPE_CHECKING:
    from ._maze import Maze


def bound(maze: "Maze", clauses: Mapping[str, Any]) -> int:
    """A number that is more than the count."""
    facts = ask(Engine(), "analyze m", {"m": maze})
    kind = clauses.get("kind") or ("trails" if maze._graph.parts.is_bridges else "routes")
    places = facts["places"]
    if kind in ("routes", "cycles"):
        # Two routes with the same ends differ by a set of loops, and there are 2^loops such sets.
        # A cycle may go either way.
        return int(2 * places**2 * 2 ** facts["loops"] + 1)
    degrees: list[int] = ask(Engine(), "[degree(m, place) for place in m.places]", {"m": maze})
    if kind == "trails":
        # A trail is known from its start and the order in which it leaves each place. That order is a beginning of a
        # permutation of the passages there, and it leaves by at most half of them, and one more.
        return int(
            places
            * math.prod(
                (most + 1) * math.perm(degree, most) for degree in degrees for most in [min(degree, degree // 2 + 1)]
            )
            + 1
        )
    steps = clauses.get("steps")
    most_steps = steps[1] if isinstance(steps, tuple) else steps
    if most_steps is None:
        raise ValueError("to count walks on an executor, bound their `steps`")
    return int(places * (max(degrees, default=0) + 1) ** max(math.floor(most_steps), 0) + 1)


def moduli(bound: int) -> list[int]:
    """Numbers that fit a word and share no factor, whose product is at least the bound."""
    found: list[int] = []
    product, candidate = 1, 2**63 - 1
    while product < bound or not found:
        if math.gcd(product, candidate) == 1:
            found.append(candidate)
            product *= candidate
        candidate -= 2
    return found


def _remainder(maze: "Maze", modulus: int, clauses: dict[str, Any]) -> int:
    return maze.count(modulo=modulus, **clauses)


def count(maze: "Maze", executor: Executor, clauses: dict[str, Any]) -> int:
    chosen = moduli(bound(maze, clauses))
    futures = [executor.submit(_remainder, maze, modulus, clauses) for modulus in chosen]
    try:
        return int(
            ask(
                Engine(),
                "crt(remainders, moduli)",
                {"remainders": [future.result() for future in futures], "moduli": chosen},
            )
        )
    finally:
        for future in futures:
            future.cancel()
