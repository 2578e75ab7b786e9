"""What a pickle holds of a maze, and of a walk in one. Saved pickles name the functions that make them again."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from ._graph import Graph
from ._native import Engine, Handle, build_of_walls
from ._running import encoded, run

Course = tuple[int, list[int], str]
Hops = tuple[list[Any], list[int], str]
"""A walk's nodes, which of the passages between each two it takes, and its kind. A saved maze keeps all these."""
Choices = tuple[list[tuple[Any, Any, int]], str]
"""The same of a network, whose edges each have their own two nodes."""


def state(graph: Graph) -> tuple[Any, ...]:
    """The arguments of `graph_of`. A script would not keep the walls of an array, since that has no ends."""
    is_array = graph.nodes is not None and graph.parts.has_cells
    maze = graph.parts.walls() if is_array else encoded(graph.parts.handle, "maze")
    return maze, graph.nodes, "->" if graph.is_directed else "--", graph.own_keys


def graph_of(
    maze: bytes | list[list[bool]],
    nodes: Mapping[str, Hashable] | None,
    arrow: str,
    keys: Sequence[Hashable] | None = None,
) -> Graph:
    handle = run(Engine(file=maze), 'load("saved.maze")', {})[-1] if isinstance(maze, bytes) else build_of_walls(maze)
    parts = handle.maze
    assert parts is not None
    return Graph(parts, nodes, arrow == "->", keys)


def hops(graph: Graph, places: list[Any], handle: Handle) -> Hops | None:
    if (course := handle.course) is None:
        return None
    _, passages, kind = course
    steps = zip(places[:-1], places[1:], passages, strict=True)
    return places, [graph.between(a, b).index(passage) for a, b, passage in steps], kind


def course_of(graph: Graph, saved: Hops) -> Course:
    places, choices, kind = saved
    steps = zip(places[:-1], places[1:], choices, strict=True)
    return graph.number_of(places[0]), [graph.between(a, b)[choice] for a, b, choice in steps], kind


def choices(graph: Graph, handle: Handle) -> Choices | None:
    if (course := handle.course) is None:
        return None
    _, passages, kind = course
    ends = [graph.edge_as_given(passage)[:2] for passage in passages]
    return [(a, b, graph.between(a, b).index(passage)) for (a, b), passage in zip(ends, passages, strict=True)], kind


def course_of_choices(graph: Graph, saved: Choices) -> Course:
    edges, kind = saved
    return 0, [graph.between(a, b)[choice] for a, b, choice in edges], kind
