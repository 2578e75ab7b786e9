"""Running a script, for the rest of the package."""

import warnings
from collections.abc import Mapping
from typing import Any

from ._errors import MazeError, MazeWarning
from ._native import Engine, Handle


def report(problems: list[Exception]) -> None:
    """Issues the warnings, and raises the first error."""
    for problem in problems:
        if not isinstance(problem, Warning):
            raise problem
        warnings.warn(problem, stacklevel=4)


def _unplaced(problem: Exception) -> Exception:
    if isinstance(problem, MazeError | MazeWarning) and problem.file == "<script>":
        return type(problem)(problem.code, problem.message, problem.help)
    return problem


def run(engine: Engine, script: str, variables: Mapping[str, object]) -> list[Handle]:
    """The answers of a script that the package wrote. Its errors have no position, since nobody sees that script."""
    for name, value in variables.items():
        engine.set(name, value)
    answers, problems = engine.run(script, False)
    report([_unplaced(problem) for problem in problems])
    return [handle for handle, _ in answers]


def ask(engine: Engine, script: str, variables: Mapping[str, object]) -> Any:
    """The last of those answers. What has no like in Python stays a handle."""
    return run(engine, script, variables)[-1].unpacked(lambda handle: handle)


def encoded(value: object, extension: str, timeout: float | None = None) -> bytes:
    engine = Engine(timeout=timeout, file=b"")
    run(engine, "save v as name", {"v": value, "name": f"value.{extension}"})
    return engine.file
