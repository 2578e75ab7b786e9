"""Rules and clues, beside their peers, on one thread.

pencil.py counts              matchings, trees and networks, against Graphillion
pencil.py compose             each kind at 10 by 10, against `count grid(16, 16)`
pencil.py published FOLDER    a TSV for each kind, of `name`, `steps` and `clues` with `/` between the rows
pencil.py peer FILE           such a TSV of Slitherlinks, against puzzlekit
"""

import statistics
import sys
import time
from pathlib import Path

from measure import MAZE, Run, best_in_turns, best_of, timed
from published import LIMIT_REACHED, rows

ONE_THREAD = [MAZE, "--threads", "1"]
PEER = [sys.executable, str(Path(__file__).with_name("peers.py"))]
KINDS = ["hashi", "slitherlink", "masyu", "numberlink", "yajilin", "simple_loop"]
COUNTS = {
    "matchings": "count sets in m where (all([uses(place) <= 1 for place in m.places]))",
    "trees": "count trees in m",
    "networks": "count networks in m via all",
}


def counts() -> None:
    for name, question in COUNTS.items():
        ours, peer = best_in_turns(1, [*ONE_THREAD, "-e", f"maze m = grid(10, 10); {question}"], [*PEER, name, "10"])
        if ours.output != peer.output:
            sys.exit(f"{name}: we say {ours.output}, and Graphillion says {peer.output}")
        print(f"| {name} | {ours} | {peer} | {peer.seconds / ours.seconds:.1f} times as fast |", flush=True)


def compose() -> None:
    unit = best_of(2, [*ONE_THREAD, "-e", "count grid(16, 16)"]).seconds
    for kind in KINDS:
        scripts = [f'compose("{kind}", 10, 10, seed: {seed})' for seed in range(1001, 1016)]
        median = statistics.median(best_of(1, [*ONE_THREAD, "-e", script]).seconds for script in scripts)
        print(f"| `{kind}` | {median:.2g} s | {median / unit:.2f} of the time |", flush=True)


def solved(kind: str, row: dict[str, str]) -> Run:
    """It also proves the answer unique. Not every Numberlink's is, so that is only solved."""
    clues = '"""' + row["clues"].replace("/", "\n") + '"""'
    script = f"let m = {kind}({clues}); assert unique(m); (solve m).steps"
    if kind == "numberlink":
        script = f"(solve numberlink({clues}, fill: true)).steps"
    run = timed([*ONE_THREAD, "--timeout", "10", "-e", script])
    if run.status != LIMIT_REACHED and run.output != row["steps"]:
        sys.exit(f"WRONG: {kind} {row['name']}")
    return run


def published(folder: Path) -> None:
    for kind in KINDS:
        runs = [solved(kind, row) for row in rows(folder / f"{kind}.tsv")]
        seconds = [run.seconds for run in runs]
        share = f"{sum(run.status == 0 for run in runs)} of {len(runs)}"
        print(f"| `{kind}` | {share} | {1000 * statistics.median(seconds):.0f} ms | {max(seconds):.2g} s |", flush=True)


def peer(path: Path) -> None:
    """The peer stays in this process, so its start is not counted."""
    import puzzlekit

    ours = theirs = 0.0
    for row in rows(path):
        lines = row["clues"].replace(".", "-").split("/")
        text = "\n".join([f"{len(lines)} {len(lines[0].split())}", *lines])
        started = time.perf_counter()
        puzzlekit.solve(text, "slitherlink", {"num_workers": 1})
        theirs += time.perf_counter() - started
        ours += solved("slitherlink", row).seconds
    print(f"| Slitherlinks | {ours:.3g} s | {theirs:.3g} s | {theirs / ours:.1f} times as fast |")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["counts"]:
            counts()
        case ["compose"]:
            compose()
        case ["published", path]:
            published(Path(path))
        case ["peer", path]:
            peer(Path(path))
        case _:
            sys.exit(__doc__)
