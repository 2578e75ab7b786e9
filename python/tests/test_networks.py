"""Networks, trees and sets, against networkx and Graphillion."""

import pickle

import networkx as nx
import pytest
from graphillion import GraphSet

from maze_lang import ALL, Maze, MazeError, Network, evaluate


@pytest.mark.parametrize("seed", range(5))
def test_counts_agree_with_graphillion(seed):
    graph = nx.connected_watts_strogatz_graph(10, 4, 0.5, seed=seed)
    GraphSet.set_universe(list(graph.edges))
    m = Maze.from_networkx(graph)
    assert m.count(kind="trees", via=ALL) == GraphSet.trees(is_spanning=True).len()
    assert m.count(kind="networks", via=[0, 4, 7]) == GraphSet.connected_components([0, 4, 7]).len()
    assert m.count(kind="sets", degrees=[1]) == GraphSet.perfect_matchings().len()
    assert m.count(kind="sets", degrees={3: [0, 2]}) == GraphSet.graphs(degree_constraints={3: range(0, 3, 2)}).len()


def test_a_least_tree_has_the_graphs_own_edges_and_pickles():
    graph = nx.MultiGraph()
    graph.add_weighted_edges_from([("a", "b", 3), ("a", "b", 1), ("b", (0, 1), 2), ("a", (0, 1), 5)], "km")
    tree = Maze.from_networkx(graph, "km").solve(kind="trees", via=ALL)
    assert isinstance(tree, Network)
    assert (tree.length, tree.edges) == (3, [("a", "b", 1), ("b", (0, 1), 0)])
    assert pickle.loads(pickle.dumps(tree)).edges == tree.edges


def test_any_answers_are_different_ones():
    found = Maze.from_networkx(nx.grid_2d_graph(12, 12)).list(3, kind="sets", only="any", degrees=[1])
    assert len({frozenset(each.edges) for each in found}) == 3
    assert all(nx.is_perfect_matching(nx.grid_2d_graph(12, 12), set(each.edges)) for each in found)


def test_a_puzzle_keeps_its_rules_and_its_own_question():
    fence = evaluate('slitherlink("33\\n..\\n00")')
    again = pickle.loads(pickle.dumps(fence))
    assert (fence.count(), again.count(), again.solve().steps, again.clues) == (1, 1, 6, fence.clues)


def test_degrees_that_make_no_sense_are_named():
    m = Maze.from_edges([("a", "b")])
    with pytest.raises(TypeError, match=r"write `\[1\]`"):
        m.count(kind="sets", degrees=1)
    with pytest.raises(MazeError, match="'c'"):
        m.count(kind="sets", degrees={"c": [1]})
