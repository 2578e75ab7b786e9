"""The peers' side of each benchmark. Each is run as a process of its own: `peers.py NAME ARGUMENT…`."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

Cell = tuple[int, int]


def board(side: int, moves: list[Cell]) -> list[tuple[Cell, Cell]]:
    """The passages of a square board in row order, which is Graphillion's best."""
    cells = [(row, column) for row in range(1, side + 1) for column in range(1, side + 1)]
    pairs = [((row, column), (row + down, column + right)) for row, column in cells for down, right in moves]
    return [(a, b) for a, b in pairs if 1 <= b[0] <= side and 1 <= b[1] <= side]


GRID_MOVES = [(0, 1), (1, 0)]
KING_MOVES = [(0, 1), (1, -1), (1, 0), (1, 1)]


def graphillion_routes(side: int, moves: list[Cell]) -> int:
    from graphillion import GraphSet

    GraphSet.set_universe(board(side, moves), traversal="as-is")
    return int(GraphSet.paths((1, 1), (side, side)).len())


def graphillion_tours(side: int) -> int:
    from graphillion import GraphSet

    GraphSet.set_universe(board(side, GRID_MOVES), traversal="as-is")
    return int(GraphSet.cycles(is_hamilton=True).len())


def graphillion_subgraphs(kind: str, side: int) -> int:
    from graphillion import GraphSet

    passages = board(side, GRID_MOVES)
    GraphSet.set_universe(passages, traversal="as-is")
    if kind == "matchings":
        return int(GraphSet.matchings().len())
    if kind == "trees":
        return int(GraphSet.trees().len())
    return int(GraphSet.connected_components(sorted({place for ends in passages for place in ends})).len())


def lettered_board(name: str) -> tuple[int, int, list[list[Cell]]]:
    """The rows and columns of a board in `puzzles/`, and the two cells of each letter."""
    rows = (Path(__file__).with_name("puzzles") / f"{name}.txt").read_text().split()
    cells: dict[str, list[Cell]] = {}
    for row, letters in enumerate(rows, 1):
        for column, letter in enumerate(letters, 1):
            cells.setdefault(letter, []).append((row, column))
    return len(rows), len(rows[0]), [pair for letter, pair in cells.items() if letter != "."]


def graphillion_joined(name: str, fills: bool) -> int:
    """The frontier goes along the shorter side, which is Graphillion's best."""
    from graphillion import GraphSet

    rows, columns, pairs = lettered_board(name)
    passages = [(a, b) for a, b in board(max(rows, columns), GRID_MOVES) if b[0] <= rows and b[1] <= columns]
    if columns > rows:
        passages.sort(key=lambda passage: passage[0][::-1])
    GraphSet.set_universe(passages, traversal="as-is")
    degrees: dict[Cell, int | range] = {cell: 2 if fills else range(0, 3, 2) for ends in passages for cell in ends}
    degrees |= {cell: 1 for pair in pairs for cell in pair}
    return int(GraphSet.graphs(vertex_groups=pairs, degree_constraints=degrees, no_loop=True).len())


def graphillion_chance(side: int) -> str:
    from graphillion import GraphSet

    passages = board(side, GRID_MOVES)
    GraphSet.set_universe(passages, traversal="as-is")
    return str(round(GraphSet.reliability(dict.fromkeys(passages, 0.5), [(1, 1), (side, side)]), 6))


def networkx_steps(edge_list: str, start: str, goal: str) -> int:
    import networkx

    return len(networkx.shortest_path(networkx.read_edgelist(edge_list, data=False), start, goal)) - 1


def networkx_postman(side: int) -> int:
    """The length of the closed walk over every passage: the passages, and a least matching of the odd places."""
    import networkx

    grid = networkx.Graph(board(side, GRID_MOVES))
    odd = [place for place, degree in grid.degree if degree % 2]
    apart = {place: networkx.single_source_shortest_path_length(grid, place) for place in odd}
    pairs = networkx.Graph()
    pairs.add_weighted_edges_from((a, b, apart[a][b]) for a in odd for b in odd if a < b)
    return int(grid.number_of_edges() + sum(apart[a][b] for a, b in networkx.min_weight_matching(pairs)))


def scipy_image_steps(path: str) -> int:
    """The steps between the gaps in the top and bottom rows of an image with a pixel for each cell."""
    import numpy
    from PIL import Image
    from scipy.sparse import coo_matrix
    from scipy.sparse.csgraph import breadth_first_order

    floor = numpy.array(Image.open(path).convert("L")) > 127
    number = (numpy.cumsum(floor, dtype=numpy.int32) - 1).reshape(floor.shape)
    right, down = floor[:, :-1] & floor[:, 1:], floor[:-1] & floor[1:]
    first = numpy.concatenate([number[:, :-1][right], number[:-1][down]])
    second = numpy.concatenate([number[:, 1:][right], number[1:][down]])
    places = int(number[-1, -1]) + 1
    graph = coo_matrix((numpy.ones(len(first), dtype=numpy.int8), (first, second)), shape=(places, places)).tocsr()
    _, came_from = breadth_first_order(graph, 0, directed=False)
    steps, place = 0, places - 1
    while place != 0:
        steps, place = steps + 1, came_from[place]
    return steps


def pillow_decoding_seconds(path: str) -> str:
    from PIL import Image

    started = time.perf_counter()
    Image.open(path).load()
    return str(time.perf_counter() - started)


def gmpy2_factorial(n: int) -> str:
    import gmpy2

    return str(gmpy2.fac(n).digits())


def gmpy2_menage(couples: int) -> str:
    """Moreau's recurrence, which is quicker than the usual one since it has no division."""
    import gmpy2

    before, last = gmpy2.mpz(1), gmpy2.mpz(-1)
    for n in range(2, couples):
        before, last = last, n * last + before + (-2 if n % 2 else 2)
    return str((couples * last + (-2 if couples % 2 else 2)).digits())


PEERS: dict[str, Callable[..., int | str]] = {
    "grid": lambda side: graphillion_routes(int(side), GRID_MOVES),
    "king": lambda side: graphillion_routes(int(side), KING_MOVES),
    "tours": lambda side: graphillion_tours(int(side)),
    "joined": lambda name, *via_all: graphillion_joined(name, bool(via_all)),
    "matchings": lambda side: graphillion_subgraphs("matchings", int(side)),
    "trees": lambda side: graphillion_subgraphs("trees", int(side)),
    "networks": lambda side: graphillion_subgraphs("networks", int(side)),
    "chance": lambda side: graphillion_chance(int(side)),
    "route": networkx_steps,
    "image": scipy_image_steps,
    "decode": pillow_decoding_seconds,
    "postman": lambda side: networkx_postman(int(side)),
    "factorial": lambda n: gmpy2_factorial(int(n)),
    "menage": lambda couples: gmpy2_menage(int(couples)),
}

if __name__ == "__main__":
    print(PEERS[sys.argv[1]](*sys.argv[2:]))
