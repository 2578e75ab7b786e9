"""`%%maze` cells."""

from typing import Any

from ._running import report
from ._session import Session
from ._values import tabled, wrapped


def load_ipython_extension(shell: Any) -> None:
    """Called by `%load_ext maze_lang`. The cells share one session, which Python knows as `maze_session`."""
    session = shell.user_ns["maze_session"] = Session()

    def maze(line: str, cell: str) -> None:
        """Runs the cell as a script of the maze language."""
        with session._lock:
            answers, problems = session._engine.run(cell, True)
        for handle, text in answers:
            rich, _ = shell.display_formatter.format(tabled(handle.unpacked(wrapped)), exclude=["text/plain"])
            shell.display_pub.publish({**rich, "text/plain": text})
        report(problems)

    shell.register_magic_function(maze, "cell")
