"""Times a whole process, and takes its peak memory from GNU time."""

import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

MAZE = os.environ.get("MAZE", str(Path(__file__).parent.parent / "target/release/maze"))
ENVIRONMENT = {**os.environ, "OMP_NUM_THREADS": "1"}


@dataclass
class Run:
    output: str
    status: int
    seconds: float
    megabytes: float | None = None

    def __str__(self) -> str:
        seconds = f"{self.seconds * 1000:.2g} ms" if self.seconds < 0.01 else f"{self.seconds:.3g} s"
        return seconds if self.megabytes is None else f"{seconds}, {self.megabytes:.0f} MB"


def timed(command: list[str]) -> Run:
    started = time.perf_counter()
    result = subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT, check=False)
    return Run(result.stdout.strip(), result.returncode, time.perf_counter() - started)


def weighed(command: list[str]) -> Run:
    """A child's own peak would include this process's memory at the fork, so a small process in between measures it."""
    with tempfile.NamedTemporaryFile("r") as peak:
        run = timed(["/usr/bin/time", "--format=%M", f"--output={peak.name}", *command])
        run.megabytes = int(peak.read().split()[-1]) / 1024
    return run


def best_of(tries: int, command: list[str], status: int = 0) -> Run:
    """The quickest of some runs. With very many, they are too short to go through another process,
    and are only timed.
    """
    runs = [timed(command) if tries > 10 else weighed(command) for _ in range(tries)]
    if any(run.status != status for run in runs):
        raise RuntimeError(f"{command} failed")
    return min(runs, key=lambda run: run.seconds)


def best_in_turns(tries: int, *commands: list[str]) -> list[Run]:
    """The quickest run of each. They take turns, so that a slow spell of the machine falls on all alike."""
    rounds = [[best_of(1, command) for command in commands] for _ in range(tries)]
    return [min(runs, key=lambda run: run.seconds) for runs in zip(*rounds, strict=True)]
