"""Counts and routes of random graphs, against networkx and Graphillion."""

import pickle
import random
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from graphillion import GraphSet

import maze_lang
from maze_lang import ALL, ANY, Maze, MazeError, MazeWarning, evaluate

KINDS = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]
AWKWARD = [1, "1", "", 'a" -- {b}', "any", (0, (1, 2)), frozenset([3]), "e\u0301", "é", "x\r\n", -2.5]


def random_graph(kind, seed):
    dice = random.Random(seed)
    nodes = dice.sample(AWKWARD, 7) if seed % 2 else list(range(7))
    graph = kind()
    graph.add_nodes_from(nodes)
    graph.add_weighted_edges_from(
        [(dice.choice(nodes), dice.choice(nodes), dice.randrange(1, 9) / 4) for _ in range(16)], "km"
    )
    return graph, nodes


@pytest.mark.parametrize("kind", KINDS)
def test_routes_agree_with_networkx(kind):
    for seed in range(40):
        graph, (start, goal, stop, shut, *_) = random_graph(kind, seed)
        maze = pickle.loads(pickle.dumps(Maze.from_networkx(graph, "km")))
        paths = list(nx.all_simple_edge_paths(graph, start, goal))
        ends = {"start": start, "goal": goal}
        assert maze.count(**ends) == len(paths) == len(maze.list(None, **ends))
        assert maze.count_by("steps", **ends) == Counter(map(len, paths))
        visited = [{edge[1] for edge in path} for path in paths]
        assert maze.count(**ends, via=[stop], avoiding=[shut], steps=(None, 4)) == sum(
            stop in own and shut not in own and len(own) <= 4 for own in visited
        )
        walk = maze.solve(**ends)
        assert bool(walk) == bool(paths)
        if paths:
            assert walk.length == nx.shortest_path_length(graph, start, goal, "km")
            assert nx.is_path(graph, walk.places) and nx.is_path(graph, maze.sample(**ends)[0].places)


@pytest.mark.parametrize("kind", KINDS)
def test_a_graph_comes_back_as_it_went(kind):
    for seed in range(20):
        graph, nodes = random_graph(kind, seed)
        back = Maze.from_networkx(graph, "km").to_networkx("km")
        assert (list(back), back.is_directed()) == (nodes, graph.is_directed())
        assert Counter(back.edges(data="km")) == Counter(graph.edges(data="km"))


def test_counts_agree_with_graphillion():
    for seed in range(15):
        graph = nx.convert_node_labels_to_integers(nx.connected_watts_strogatz_graph(22, 4, 0.3, seed=seed), 1)
        GraphSet.set_universe(list(graph.edges))
        maze, edge, paths = Maze.from_edges(graph.edges), next(iter(graph.edges(5))), GraphSet.paths(1, 12)
        assert maze.count(start=1, goal=12) == paths.len()
        assert maze.count(start=1, goal=12, over=[edge]) == paths.including(edge).len()
        assert maze.count(start=1, goal=12, avoiding=[edge]) == paths.excluding(edge).len()
        assert maze.count(kind="cycles") == GraphSet.cycles().len()
        assert maze.count(kind="cycles", via=ALL) == GraphSet.cycles(is_hamilton=True).len()


def test_an_array_of_walls_keeps_its_cells():
    for seed in range(60):
        walls = np.random.default_rng(seed).random((1 + seed % 5, 2 + seed % 6)) < 0.25
        walls[0, 0] = False
        graph = nx.grid_2d_graph(*walls.shape).subgraph(map(tuple, np.argwhere(~walls).tolist()))
        maze = Maze.from_numpy(walls)
        assert maze.places == sorted(graph)
        assert maze.count(start=(0, 0), goal=ANY) == sum(
            len(list(nx.all_simple_paths(graph, (0, 0), goal))) for goal in graph
        )
        assert np.array_equal(maze.to_numpy(), walls)
    assert evaluate("grid(1, 2)").to_numpy().tolist() == [[True] * 5, [True, False, False, False, True], [True] * 5]


def test_lengths_are_exact_or_warned_of():
    assert Maze.from_edges([(1, 2, 0.1), (2, 3, np.float32(0.5)), (3, 4, np.int64(2))]).solve(
        start=1, goal=4
    ).length == Fraction(13, 5)
    with pytest.warns(MazeWarning, match="rounded"):
        Maze.from_edges([(1, 2, 2**0.5)])
    for length in [-1, "3", None, float("nan"), float("inf")]:
        with pytest.raises((MazeError, TypeError, ValueError, OverflowError)):
            Maze.from_edges([(1, 2, length)])


def test_a_mistake_in_a_question_is_named():
    maze = Maze.from_edges([(1, 2)])
    with pytest.raises(MazeError, match="no node 3"):
        maze.count(start=1, goal=3)
    with pytest.raises(MazeError, match="give `start=` and `goal=`"):
        maze.count(start=1)
    with pytest.raises(TypeError, match="no keyword `gaol`"):
        maze.count(start=1, gaol=2)
    with pytest.raises(ValueError, match="`kind` is one of"):
        maze.count(kind="routes; save 1 as x")


def test_a_length_is_taken_as_it_is_written():
    lengths = [np.float32(0.1), np.float16(0.1), np.float64(0.1), Decimal("0.1")]
    assert [Maze.from_edges([(1, 2, length)]).to_edges()[0][2] for length in lengths] == [Fraction(1, 10)] * 4
    for length in [np.float32(1e-10), Decimal("0.10000000000000000001")]:
        with pytest.warns(MazeWarning, match="rounded"):
            Maze.from_edges([(1, 2, length)])


@pytest.mark.parametrize("kind", KINDS)
def test_a_weight_may_be_a_function(kind):
    def weight(a, b, attributes):
        return None if attributes["km"] == 1 else 4 * attributes["km"]

    for seed in range(10):
        graph, _ = random_graph(kind, seed)
        expected = [4 * km for _, _, km in graph.edges(data="km") if km != 1]
        assert sorted(edge[2] for edge in Maze.from_networkx(graph, weight).to_edges()) == sorted(expected)


def test_a_weight_that_does_not_fit_the_graph_is_named():
    graph = nx.Graph([(1, 2, {"km": 3}), (2, 3, {})])
    with pytest.raises(ValueError, match=r"no edge has the attribute 'kms'; they have \['km'\]"):
        Maze.from_networkx(graph, "kms")
    with pytest.warns(MazeWarning, match=r"missing from 1 of the edges, such as \(2, 3\)"):
        assert Maze.from_networkx(graph, "km").to_edges() == [(1, 2, 3), (2, 3, 1)]
    with pytest.raises(ValueError, match="has the length 2, but 1 back"):
        Maze.from_networkx(graph, lambda a, b, attributes: b)


def test_edges_come_in_the_shapes_that_people_have():
    graph = nx.MultiGraph([("a", "b", {"km": 5}), ("a", "b", {"km": 7})])
    for edges in [graph.edges, graph.edges(), graph.edges("a", keys=True)]:
        assert Maze.from_edges(edges).to_edges() == [("a", "b", 1)] * 2
    for edges in [graph.edges(data="km"), graph.edges(data="km", keys=True), nx.to_pandas_edgelist(graph)]:
        assert Maze.from_edges(edges).to_edges() == [("a", "b", 5), ("a", "b", 7)]
    assert Maze.from_edges({(1, 2): 0.5}).to_edges() == [(1, 2, Fraction(1, 2))]
    assert Maze.from_edges(pd.DataFrame({"To": [1], "From": [2]}), directed=True).to_edges() == [(2, 1, 1)]
    assert Maze.from_edges(dict.fromkeys([(1, 2)])).to_edges() == [(1, 2, 1)]
    arrows = nx.DiGraph([(1, 2)])
    assert [Maze.from_edges(arrows.edges, directed=it).count(start=2, goal=1) for it in [None, False]] == [0, 1]
    with pytest.warns(MazeWarning, match="'year' is taken for the lengths"):
        Maze.from_edges(pd.DataFrame({"source": [1], "target": [2], "year": [1990]}))
    for edges, error in [
        (pd.DataFrame({"id": [1], "from": [2], "to": [3]}), "the columns are"),
        (pd.DataFrame([[1, 2, 3, 4]]), "the columns are"),
        (nx.to_pandas_adjacency(nx.path_graph("abc")), "the columns are"),
        (pd.DataFrame({"from": ["a", "b"], "to": ["b", None]}), "the row 1 has an empty cell"),
        ({"ab": ["cd"]}, "a dict of edges"),
        ({("a", "b"): {"km": 5}}, "is no length"),
        (graph, "from_networkx"),
        (["ab", "cd"], "not 'ab'"),
        ([(1, 2, float("nan"))], "nan is no length"),
        (graph.edges(data=True), "is no length"),
    ]:
        with pytest.raises((TypeError, ValueError), match=error):
            Maze.from_edges(edges)


def test_a_tuple_that_may_be_one_item_is_refused():
    ring = Maze.from_networkx(nx.cycle_graph(5))
    with pytest.raises(TypeError, match=r"write `\[\(2, 3\)\]` for one item, or `\[2, 3\]`"):
        ring.count(start=0, goal=2, avoiding=(2, 3))
    assert ring.count(start=0, goal=2, via=(3, 4), over=((0, 4), (3, 4))) == 1
    with pytest.raises(TypeError, match="takes a list"):
        Maze.from_numpy(np.zeros((3, 3))).count(start=(0, 0), goal=(2, 2), via=(1, 1))


def test_pairs_that_cannot_be_joined_are_false():
    grid = Maze.from_networkx(nx.grid_2d_graph(2, 2))
    crossed = grid.solve(joining=[((0, 0), (1, 1)), ((0, 1), (1, 0))])
    assert not crossed and crossed.routes == []
    apart = grid.solve(joining=[((0, 0), (0, 1)), ((1, 0), (1, 1))])
    assert apart and [walk.places for walk in apart.routes] == [[(0, 0), (0, 1)], [(1, 0), (1, 1)]]


def test_draws_differ_unless_they_have_a_seed():
    grid = evaluate("grid(9, 9)")
    assert grid.sample(3) != grid.sample(3)
    assert grid.sample(3, seed=5) == grid.sample(3, seed=5)


def test_equal_answers_are_equal():
    grid = evaluate("grid(3, 3)")
    assert len({*grid.list(None), *grid.sample(50), evaluate("solve grid(3, 3)")}) == 12
    assert len({*grid.list(None, kind="cycles"), *grid.sample(50, kind="cycles")}) == 13
    assert len(set(Maze.from_edges([(1, 2), (1, 2)]).list(start=1, goal=2))) == 2
    for script in ["solve menage 4", 'board("ab")', "solve grid(2, 2) joining (1, 1) -- (1, 2), (2, 1) -- (2, 2)"]:
        assert len({evaluate(script), evaluate(script)}) == 1
    assert grid.solve() != evaluate("solve menage 4") and grid != evaluate("grid(3, 3)")


def test_an_array_is_answered_as_it_is_asked():
    maze, ends = Maze.from_numpy([[0, 0, 1, 0]]), {"start": (0, 0), "goal": (0, 1)}
    with pytest.warns(MazeWarning, match="2 and 3 are walls too"):
        Maze.from_numpy([[2, 0, 1, 3]])
    walk, none = maze.solve(**ends), maze.solve(start=(0, 0), goal=(0, 3))
    assert walk.passages == ["(0, 0) -- (0, 1)"]
    for text in [str(walk), repr(walk), str(none), maze.explain(**ends)]:
        assert "(1, " not in text
    assert "(0, 1)" in repr(walk) and "the furthest being (0, 1)" in str(none)
    with pytest.raises(MazeError, match=r"\(0, 0\).*\(0, 3\)"):
        maze.count(**ends, over=[((0, 0), (0, 3))])


def test_graphml_with_both_kinds_of_passage_is_read_by_others(tmp_path):
    file = tmp_path / "mixed.graphml"
    maze = evaluate("maze m { a -- b length 2; b -> c }; m")
    maze.save(file)
    arcs = {("a", "b"), ("b", "a"), ("b", "c")}
    assert set(nx.read_graphml(file).edges()) == arcs
    theirs = igraph.Graph.Read_GraphML(str(file))
    assert {(theirs.vs[a]["id"], theirs.vs[b]["id"]) for a, b in theirs.get_edgelist()} == arcs
    assert maze_lang.load(file).passages == maze.passages
