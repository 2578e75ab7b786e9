"""Diagnostics as exceptions and warnings."""


class _Diagnostic(Exception):
    code: str
    """Such as `maze::unknown_place`."""
    message: str
    help: str | None
    file: str | None
    position: tuple[int, int] | None
    """The line and the column, counted from 1."""

    def __init__(
        self,
        code: str,
        message: str,
        help: str | None = None,
        file: str | None = None,
        position: tuple[int, int] | None = None,
    ) -> None:
        super().__init__(code, message, help, file, position)
        self.code, self.message, self.help, self.file, self.position = code, message, help, file, position

    def __str__(self) -> str:
        place = f"{self.file}:{self.position[0]}:{self.position[1]}: " if self.position else ""
        return place + self.message + (f"\nhelp: {self.help}" if self.help else "")


class MazeError(_Diagnostic):
    """A mistake in a script, a file or a question. It has a `code`, a `message`, `help`, a `file` and a `position`."""


class LimitError(MazeError):
    """The input is past a limit on its size, or the work past one on time or memory."""


class TimeLimitError(LimitError):
    """The work took longer than its `timeout`."""


class MemoryLimitError(LimitError):
    """The work needs more memory than it may use."""


class MazeWarning(_Diagnostic, UserWarning):
    """Something doubtful, which did not stop the work. It has the fields of a `MazeError`."""


_KINDS = {"maze::limit": LimitError, "maze::timeout": TimeLimitError, "maze::out_of_memory": MemoryLimitError}


def problem(
    code: str, message: str, help: str | None, file: str | None, position: tuple[int, int] | None, is_error: bool
) -> Exception:
    return (_KINDS.get(code, MazeError) if is_error else MazeWarning)(code, message, help, file, position)
