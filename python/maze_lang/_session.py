"""Scripts, and what they declare."""

import os
import threading
from typing import Any

from ._errors import MazeError
from ._maze import Maze
from ._native import Engine
from ._running import ask, report
from ._values import tabled, wrapped


class Session:
    """Runs scripts. What one declares the next can use, and `session["n"] = 7` gives a name a value.

    `timeout` is in seconds and `max_memory` in bytes, for each script. Ctrl-C stops a script, and the statement
    that it stops changes nothing. `overwrite` lets `save` replace a file that was read, or a script that somebody
    wrote.
    """

    def __init__(
        self,
        *,
        timeout: float | None = None,
        max_memory: int | None = None,
        threads: int | None = None,
        overwrite: bool = False,
    ) -> None:
        self._engine = Engine(timeout, max_memory, threads, overwrite=overwrite, is_users=True)
        self._lock = threading.RLock()

    def run(self, script: str) -> list[Any]:
        """All the answers of a script: the value of each expression and `print`."""
        with self._lock:
            answers, problems = self._engine.run(script, False)
        report(problems)
        return [tabled(handle.unpacked(wrapped)) for handle, _ in answers]

    def evaluate(self, script: str) -> Any:
        """The last answer of a script; `None` if it gives none."""
        return (self.run(script) or [None])[-1]

    def __setitem__(self, name: str, value: object) -> None:
        with self._lock:
            self._engine.set(name, value)

    def __getitem__(self, name: str) -> Any:
        try:
            # Only a name can be given a value.
            Engine().set(name, True)
            return self.evaluate(name)
        except MazeError as error:
            if error.code in ("maze::unknown_name", "maze::reserved_word") or not name.isidentifier():
                raise KeyError(name) from None
            raise


def evaluate(script: str) -> Any:
    """The last answer of a script, in a session of its own."""
    return Session().evaluate(script)


def load(path: str | os.PathLike[str], **options: str | int | bool) -> Maze:
    """The maze in a picture, an image, a graph file or a script. The options are those of the language's `load`."""
    if not all(name.isidentifier() for name in options):
        raise TypeError(f"an option is one word, unlike one of {list(options)}")
    arguments = "".join(f", {name}: given_{name}" for name in options)
    variables = {"path": os.fspath(path), **{f"given_{name}": value for name, value in options.items()}}
    return Maze(ask(Engine(), f"load(path{arguments})", variables))
