import os
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, final

from typing_extensions import Self

__all__ = ["Engine", "Handle", "build", "run_program"]

@final
class Handle:
    @property
    def kind(self) -> str: ...
    def field(self, name: str, wrap: Callable[[Handle], object]) -> Any: ...

@final
class Engine:
    def __new__(
        cls,
        timeout: float | None = None,
        max_memory: int | None = None,
        threads: int | None = None,
        file: bytes | None = None,
        overwrite: bool = False,
        is_users: bool = False,
    ) -> Self: ...
    @property
    def file(self) -> bytes: ...
    def set(self, name: str, value: object) -> None: ...
    def save(self, value: object, path: str | os.PathLike[str]) -> Warning | None: ...
    def run(
        self, script: str, wrap: Callable[[Handle], object], with_texts: bool
    ) -> tuple[list[tuple[Any, str | None]], list[Exception]]: ...

def build(
    names: Sequence[str],
    numbers: dict[Hashable, int],
    edges: Iterable[tuple[Hashable, Hashable, object]],
    directed: bool,
    exact: Callable[[Any], object],
) -> Handle: ...
def run_program(words: Sequence[str]) -> int: ...
