"""Running a script, for the rest of the package."""

import warnings
from collections.abc import Callable, Mapping
from typing import Any

from ._errors import MazeError
from ._native import Engine, Handle

Wrap = Callable[[Handle], object]


def report(problems: list[Exception]) -> None:
    """Issues the warnings, and raises the first error."""
    for problem in problems:
        if not isinstance(problem, Warning):
            raise problem
        warnings.warn(problem, stacklevel=4)


def ask(engine: Engine, script: str, variables: Mapping[str, object], wrap: Wrap = lambda handle: handle) -> Any:
    """The last answer of a script that the package wrote.

    Its errors have no position, since nobody sees that script.
    """
    for name, value in variables.items():
        engine.set(name, value)
    answers, problems = engine.run(script, wrap, False)
    for problem in problems:
        if isinstance(problem, MazeError) and problem.file == "<script>":
            raise type(problem)(problem.code, problem.message, problem.help)
    report(problems)
    return answers[-1][0] if answers else None


def encoded(value: object, extension: str) -> bytes:
    engine = Engine(file=b"")
    ask(engine, "save v as name", {"v": value, "name": f"value.{extension}"})
    return engine.file
