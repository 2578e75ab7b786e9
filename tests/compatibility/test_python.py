"""Uses each public name of the Python package."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import maze_lang
import networkx as nx
from maze_lang import (
    ALL,
    ANY,
    LimitError,
    Maze,
    MazeError,
    MazeWarning,
    MemoryLimitError,
    Routes,
    Seating,
    Session,
    TimeLimitError,
    Value,
    Walk,
)

HERE = Path(__file__).parent


def test_sessions():
    session = Session(timeout=100, max_memory=10**9, threads=1, overwrite=False)
    session["n"] = 7
    assert (session.evaluate("menage n"), session.run("n; 1/2"), session["n"]) == (579, [7, Fraction(1, 2)], 7)
    seating = maze_lang.evaluate("solve menage 3")
    assert isinstance(seating, Seating) and seating.found and len(seating.people) == 6
    board = maze_lang.evaluate('board("ab")')
    assert isinstance(board, Value) and (board.columns, str(board)) == (2, "ab")
    assert (
        issubclass(TimeLimitError, LimitError)
        and issubclass(MemoryLimitError, LimitError)
        and issubclass(LimitError, MazeError)
    )
    assert issubclass(MazeWarning, UserWarning) and callable(maze_lang.load_ipython_extension)


def test_mazes(tmp_path):
    maze, ends = Maze.from_networkx(nx.grid_2d_graph(3, 3), weight="km"), {"start": (0, 0), "goal": (2, 2)}
    assert [
        maze.count(**ends),
        maze.count(**ends, via=[(1, 1)]),
        maze.count(**ends, via=ALL),
        maze.count(**ends, modulo=5),
    ] == [12, 10, 2, 2]
    assert [maze.count(**ends, only="shortest"), maze.count(**ends, steps=6), maze.count(**ends, length=(5, None))] == [
        6,
        4,
        6,
    ]
    assert [
        maze.count(**ends, over=[((0, 0), (0, 1))]),
        maze.count(**ends, avoiding=[(1, 1)]),
        maze.count(kind="cycles"),
    ] == [6, 2, 13]
    assert maze.count(start=[(0, 0)], goal=ANY, steps=1, timeout=100, threads=1) == 2
    assert maze.count(joining=[((0, 0), (0, 2)), ((1, 0), (1, 2))]) == 4
    joined = maze.solve(joining=[((0, 0), (0, 2))])
    assert isinstance(joined, Routes) and joined.found and joined.routes[0].places == [(0, 0), (0, 1), (0, 2)]
    assert maze.count_by("steps", **ends) == {4: 6, 6: 4, 8: 2} and "method" in maze.explain(**ends)
    assert (len(maze.list(3, **ends)), len(maze.sample(2, seed=4, **ends))) == (3, 2)
    with ThreadPoolExecutor() as pool:
        assert maze.count(executor=pool, **ends) == 12
    chain = Maze.from_edges([("a", "b", 2), ("b", "c")], directed=True, nodes=["z"])
    walk = chain.solve(start="a", goal="c")
    assert isinstance(walk, Walk) and (walk.found, walk.places, walk.steps, walk.length) == (
        True,
        ["a", "b", "c"],
        2,
        3,
    )
    assert (chain.to_edges(), chain.places, list(chain.to_networkx(weight="km"))) == (
        [("a", "b", 2), ("b", "c", 1)],
        [*"zabc"],
        [*"zabc"],
    )
    assert Maze.from_numpy([[0, 1], [0, 0]]).to_numpy().tolist() == [[False, True], [False, False]]
    level = maze_lang.load(HERE / "saved/level.txt", format="posts")
    assert (level.starts, level.goals, level.count(turns=(0, 99))) == (["(1, 1)"], ["(3, 4)"], level.count())
    level.save(tmp_path / "level.svg")
    level.save(tmp_path / "level.maze", overwrite=True)
    assert pickle.loads((HERE / "saved/chain.pickle").read_bytes()).to_edges() == chain.to_edges()


def test_edges_positions_and_frames():
    graph = nx.MultiGraph([("a", "b", "ferry"), ("a", "b", "ford"), ("b", "c", 0)])
    maze = Maze.from_networkx(graph, pos={"a": (0, 0), "b": (1, 0), "c": (1, 1)})
    ends = {"start": "a", "goal": "c"}
    walk = maze.solve(**ends, over=[("a", "b", "ford")], turns="fewest")
    assert (walk.edges, walk.turns, maze.edges) == ([("a", "b", "ford"), ("b", "c", 0)], 1, list(graph.edges))
    assert maze.count_by("passage", **ends) == {("a", "b", "ferry"): 1, ("a", "b", "ford"): 1, ("b", "c", 0): 2}
    assert (maze.chance(0.5, **ends), maze.spanning_trees()) == (Fraction(3, 8), 2)
    assert maze.distances("c") == {"a": 2, "b": 1, "c": 0}
    assert list(walk.to_pandas()) == list(maze.to_pandas()) == ["source", "target", "key", "length"]
    assert Maze.from_pandas(maze.to_pandas(), "source", "target", "length", key="key").edges == maze.edges
    assert pickle.loads((HERE / "saved/walk.pickle").read_bytes()).edges == walk.edges
