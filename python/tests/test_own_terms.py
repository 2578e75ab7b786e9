"""A graph is asked about, and answers, in its own nodes and edges."""

import inspect
import itertools
import pickle
import pydoc
import subprocess
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from test_graphs import KINDS, random_graph

from maze_lang import ALL, ANY, Maze, MazeError, MazeWarning, evaluate


def edge_paths(graph, start, goal):
    return [list(path) for path in nx.all_simple_edge_paths(graph, start, goal)]


def same_edge(graph, one, other):
    return one == other or (not graph.is_directed() and one == (other[1], other[0], *other[2:]))


@pytest.mark.parametrize("kind", KINDS)
def test_edges_are_given_named_and_counted_as_networkx_has_them(kind):
    for seed in range(25):
        graph, (start, goal, *_) = random_graph(kind, seed)
        maze = pickle.loads(pickle.dumps(Maze.from_networkx(graph, "km")))
        ends = {"start": start, "goal": goal}
        paths = edge_paths(graph, start, goal)
        assert maze.edges == list(graph.edges)
        assert Counter(tuple(walk.edges) for walk in maze.list(None, **ends)) == Counter(map(tuple, paths))
        uses = {edge: sum(any(same_edge(graph, edge, own) for own in path) for path in paths) for edge in graph.edges}
        assert maze.count_by("passage", **ends) == {edge: ways for edge, ways in uses.items() if ways}
        for edge, ways in uses.items():
            if edge[:2] not in graph:
                assert maze.count(**ends, over=[edge]) == ways
                assert maze.count(**ends, avoiding=[edge]) == len(paths) - ways


def test_a_multigraph_keeps_its_keys():
    graph = nx.MultiGraph([("a", "b", "ferry", {"km": 5}), ("a", "b", "bridge", {"km": 7}), ("b", "c", 0, {"km": 1})])
    frame = nx.to_pandas_edgelist(graph, edge_key="by")
    for maze in [
        Maze.from_networkx(graph, "km"),
        Maze.from_networkx(graph, lambda a, b, attributes: attributes["km"]),
        Maze.from_edges(graph.edges(keys=True, data="km")),
        Maze.from_pandas(frame, weight="km", key="by"),
    ]:
        walk = maze.solve(start="c", goal="a", avoiding=[("b", "a", "ferry")])
        assert (walk.edges, walk.length) == ([("c", "b", 0), ("b", "a", "bridge")], 8)
        assert nx.utils.graphs_equal(maze.to_networkx("km"), graph)
    with pytest.raises(MazeError, match=r"name one: \('a', 'b', 'ferry'\) or \('a', 'b', 'bridge'\)"):
        maze.count(start="a", goal="c", over=[("a", "b")])
    with pytest.raises(MazeError, match=r"the keys from 'a' to 'b' are \['ferry', 'bridge'\]"):
        maze.count(start="a", goal="c", over=[("a", "b", "ford")])
    with pytest.raises(ValueError, match="two edges"):
        Maze.from_pandas(frame.assign(by=0), key="by")
    monk = evaluate("bridges m { a: near -- isle; near -- isle; start near }; m")
    assert [walk.edges[0] for walk in monk.list()] == [("near", "isle", "a"), ("near", "isle", 1)]


def test_answers_pickle():
    grid = Maze.from_networkx(nx.MultiGraph([*nx.grid_2d_graph(3, 3).edges, ((0, 0), (0, 1))]))
    ends = {"start": (0, 0), "goal": (2, 2)}
    answers = [
        *grid.list(None, **ends),
        grid.solve(kind="cycles", only="longest"),
        grid.solve(**ends, steps=1),
        grid.solve(joining=[((0, 0), (0, 2)), ((1, 0), (2, 2))]),
        grid.solve(joining=[((0, 0), (2, 2)), ((0, 2), (2, 0))]),
        evaluate("maze m = grid(4, 4) { remove (1, 1) -- (1, 2); (1, 2) -- (1, 1) }; solve m via (1, 2)"),
        Maze.from_numpy(np.eye(3)[::-1] * [1, 0, 0]).solve(**ends),
    ]
    for old, new in zip(answers, pickle.loads(pickle.dumps(answers)), strict=True):
        assert (type(new), new.found, new.length, str(new)) == (type(old), old.found, old.length, str(old))
        assert [walk.edges for walk in new.routes] == [walk.edges for walk in old.routes]
    with ProcessPoolExecutor(1) as pool:
        assert pool.submit(grid.solve, **ends).result() == grid.solve(**ends)
    with pytest.raises(TypeError, match="puzzle cannot be pickled"):
        pickle.dumps(evaluate("puzzle p { start n = 0; move n = 1; goal if n == 1 }; solve p"))


def test_turns_go_by_pos():
    graph = nx.grid_2d_graph(4, 4)
    pos = {(row, column): np.array([0.1 * column, 0.1 * row]) for row, column in graph}
    nx.set_node_attributes(graph, pos, "at")
    ends = {"start": (0, 0), "goal": (3, 3)}
    expected = {row["turns"]: row["ways"] for row in evaluate("count grid(4, 4) by turns")}
    for maze in [Maze.from_networkx(graph, pos="at"), Maze.from_edges(graph.edges, pos=pos)]:
        assert pickle.loads(pickle.dumps(maze)).count_by("turns", **ends) == expected
        assert (maze.count(**ends, turns=(None, 2)), maze.solve(**ends, turns="fewest").turns) == (6, 1)
    bare = Maze.from_networkx(graph)
    for ask in [lambda: bare.count(**ends, turns=1), lambda: bare.count_by("turns"), lambda: bare.solve(**ends).turns]:
        with pytest.raises(MazeError, match="give `pos=`"):
            ask()
    with pytest.raises(ValueError, match=r"no node has 'where'; their attributes are \['at'\]"):
        Maze.from_networkx(graph, pos="where")
    with pytest.raises(ValueError, match=r"no position for the node \(0, 0\)"):
        Maze.from_networkx(graph, pos={})


def test_positions_come_in_the_shapes_that_people_have():
    nodes = pd.DataFrame({"name": ["mill", "inn", "pond"], "y": [0, 0, 1], "x": [0, 1, 1]}, index=[1, 2, 3])
    graph = nx.path_graph([1, 2, 3])
    nx.set_node_attributes(graph, nodes.to_dict("index"))
    for maze in [Maze.from_networkx(graph, pos=("x", "y")), Maze.from_edges(graph.edges, pos=nodes)]:
        assert maze.solve(start=1, goal=3).turns == 1
    together = Maze.from_edges(graph.edges, pos={1: (0, 0), 2: (1, 1), 3: (1, 1)})
    for ask in [lambda: together.count(start=1, goal=3, turns=1), lambda: together.solve(start=1, goal=3).turns]:
        with pytest.raises(MazeError, match="from 2 to 3 has no heading"):
            ask()


def test_what_one_question_gives_another_takes():
    ring = Maze.from_networkx(nx.MultiGraph([(0, 1), (0, 1), (1, 2), (2, 3), (3, 0)]))
    ends = {"start": 2, "goal": 0}
    walk = ring.solve(**ends, via=[1])
    uses = ring.count_by("passage", **ends, length=(0, float("inf")))
    assert [uses[edge] for edge in walk.edges] == [uses.get(edge, 0) for edge in walk.edges] == [2, 1]
    assert ring.count(**ends, avoiding=walk.to_pandas()) == ring.count(**ends, avoiding=np.array(walk.edges)) == 1
    with pytest.warns(MazeWarning, match="look like a multigraph's keys"):
        Maze.from_edges(ring.edges)


def test_whole_graphs_agree_with_networkx_and_with_trying_every_case():
    for seed in range(10):
        graph, (start, goal, *_) = random_graph(nx.Graph, seed)
        maze = Maze.from_networkx(graph, "km")
        assert maze.distances(start) == nx.single_source_dijkstra_path_length(graph, start, weight="km")
        assert maze.distances([start, goal]) == nx.multi_source_dijkstra_path_length(graph, [start, goal], weight="km")
        chance = trees = 0
        for size in range(len(graph.edges) + 1):
            for edges in itertools.combinations(graph.edges, size):
                parts = nx.utils.UnionFind(graph)
                for edge in edges:
                    parts.union(*edge)
                trees += size == len(graph) - 1 and len(list(parts.to_sets())) == 1
                if parts[start] == parts[goal]:
                    chance += Fraction(3, 10) ** size * Fraction(7, 10) ** (len(graph.edges) - size)
        assert (maze.chance(0.3, start=start, goal=goal), maze.spanning_trees()) == (chance, trees)


def test_data_frames_go_in_and_come_out():
    frame = pd.DataFrame({"id": [7, 8], "to": ["b", "c"], "from": ["a", "b"], "km": [0.5, 2], "note": [None, "steep"]})
    maze = Maze.from_pandas(frame, "from", "to", "km", directed=True)
    rows = [{"source": "a", "target": "b", "length": 0.5}, {"source": "b", "target": "c", "length": 2}]
    assert maze.to_pandas().to_dict("records") == rows == maze.solve(start="a", goal="c").to_pandas().to_dict("records")
    assert not maze.solve(start="c", goal="a")
    with pytest.raises(ValueError, match="no column 'source'; there are"):
        Maze.from_pandas(frame)


@pytest.mark.parametrize(
    "edge, says",
    [
        (("b", "c", -1), r"the edge \('b', 'c'\): a length must be 0 or more"),
        (("b", "c", "far"), r"the edge \('b', 'c'\): 'far' is no length"),
        (("b", "c", None), r"the edge \('b', 'c'\): None is no length"),
        (("b", "c", [1]), r"the edge \('b', 'c'\): \[1\] is no length"),
        (("b", "c", 1e300), r"the edge \('b', 'c'\)"),
        (("b", "c", float("inf")), r"the edge \('b', 'c'\): inf is no length"),
        ((["b"], "c"), r"the edge \(\['b'\], 'c'\) has an end that cannot be hashed"),
        (("b", "c", np.timedelta64(5, "m")), "total_seconds"),
        (7, "not 7"),
        ({"from": "b", "to": "c"}, "not {'from'"),
    ],
)
def test_a_bad_edge_is_named(edge, says):
    with pytest.raises((MazeError, TypeError, ValueError, OverflowError), match=says):
        Maze.from_edges([("a", "b"), edge])


@pytest.mark.parametrize(
    "clauses, says",
    [
        ({"start": 0, "goal": 2, "over": [1]}, "to visit it, write `via=[1]`"),
        ({"start": 0, "goal": 2, "over": [(0, 2)]}, "there is no edge (0, 2)"),
        ({"start": 0, "goal": 2, "kind": "walks"}, "`steps=(None, 10)`"),
        ({"goal": 2, "kind": "cycles"}, '`kind="cycles"` take no `goal=`'),
        ({"start": [0, 1], "kind": "cycles"}, "`via=[a, b]`"),
        ({"start": 0, "joining": [(1, 2)]}, "`joining=` takes the place of `start=` and `goal=`"),
        ({"joining": [(0, 1), (1, 2)]}, "is an end twice"),
        ({"start": 0, "goal": 2, "via": [(0, 1)]}, "give it in `over=`"),
        ({"start": 0, "goal": 2, "over": ["ford"]}, "`over` takes edges"),
        ({"start": 0, "goal": 2, "threads": 0}, "`threads` is 1 or more"),
        ({"joining": [0, 1]}, "0 is no pair"),
        ({"start": 0, "goal": 2, "via": 1}, "write `[1]`"),
        ({"start": 0, "goal": 2, "steps": "3"}, "`steps` takes a number, not '3'"),
        ({"start": 0, "goal": 2, "steps": (1, 2, 3)}, "`(least, most)`"),
        ({"start": ALL, "goal": ANY}, "`start=ANY`"),
    ],
)
def test_an_error_speaks_of_the_call_and_not_of_a_script(clauses, says):
    with pytest.raises((MazeError, TypeError, ValueError)) as caught:
        Maze.from_networkx(nx.cycle_graph(4)).count(**clauses)
    assert says in str(caught.value)
    assert not any(word in str(caught.value) for word in ["(v", "<script>", " -- ", "`from", "in m"])


def test_walls_that_would_lose_a_passage_are_refused():
    with pytest.raises(MazeError, match="no table of walls"):
        evaluate("maze m = grid(3, 3) { (1, 1) -- (3, 3) }; m").to_numpy()


def test_help_and_mypy_know_the_keywords_and_the_fields(tmp_path):
    assert {"start", "via", "turns", "modulo"} <= inspect.signature(Maze.count).parameters.keys()
    assert "avoiding: a list of places and edges" in pydoc.render_doc(Maze.solve)
    assert "columns" in dir(evaluate('board("ab")'))
    lines = [
        "from maze_lang import Maze",
        "walk = Maze.from_edges([(1, 2)]).solve(start=1, goal=2, turns='fewest')",
        "print(walk.edges[0], walk.turns, walk.routes[0].places)",
        "walk.stepz",
        "Maze.from_edges([]).count(gaol=2)",
    ]
    (tmp_path / "use.py").write_text("\n".join(lines))
    command = [sys.executable, "-m", "mypy", "--cache-dir", tmp_path / "cache", tmp_path / "use.py"]
    said = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    assert [line.split(":")[1] for line in said.splitlines() if "use.py" in line and ": error" in line] == ["4", "5"]
