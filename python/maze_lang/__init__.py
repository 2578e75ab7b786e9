"""Solve maze and bridge puzzles, and count the routes of a graph exactly.

>>> evaluate("count grid(5, 5)")
8512
"""

from ._clauses import ALL, ANY
from ._errors import LimitError, MazeError, MazeWarning, MemoryLimitError, TimeLimitError
from ._maze import Maze
from ._notebook import load_ipython_extension
from ._session import Session, evaluate, load
from ._values import Plan, Seating, Value
from ._walks import Network, Routes, Walk

__all__ = [
    "ALL",
    "ANY",
    "LimitError",
    "Maze",
    "MazeError",
    "MazeWarning",
    "MemoryLimitError",
    "Network",
    "Plan",
    "Routes",
    "Seating",
    "Session",
    "TimeLimitError",
    "Value",
    "Walk",
    "evaluate",
    "load",
    "load_ipython_extension",
]
