"""Searches of large puzzles on one thread, each beside the same search written by hand in Rust.

search.py fifteen            the trays of search/fifteen.tsv
search.py shuffled SEED      twelve trays that are drawn at random
search.py sokoban FILE       a collection of levels; 10 seconds each
search.py others             Klotski, the small cube and peg solitaire
"""

import csv
import random
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import MAZE, Run, best_in_turns, weighed

HERE = Path(__file__).parent
SCRIPTS = HERE.parent / "tests/cases/scripts/search"
ONE_THREAD = [MAZE, "--threads", "1", "--max-memory", "2G"]
SOLVED = "ABCD/EFGH/IJKL/MNO."


def sliding(start: str, goal: str) -> str:
    return f'(solve sliding("{start}", "{goal}")).steps'.replace("/", "\\n")


def agreed(ours: Run, theirs: Run) -> float:
    """How many times as long ours takes."""
    if ours.output != theirs.output:
        sys.exit(f"we say {ours.output!r}, and the search by hand says {theirs.output!r}")
    return ours.seconds / theirs.seconds


def fifteen(by_hand: str, trays: list[str]) -> None:
    for tray in trays:
        ours = weighed([*ONE_THREAD, "--timeout", "30", "-e", sliding(tray, SOLVED)])
        if ours.status != 0:
            print(f"| {tray} | not answered | {ours} |", flush=True)
            continue
        theirs = weighed([by_hand, "fifteen", tray])
        print(f"| {tray} | {ours.output} | {ours} | {theirs} | {agreed(ours, theirs):.1f} times as long |", flush=True)


def shuffled(dice: random.Random) -> str:
    """Any tray that can be solved is as likely as any other."""
    while True:
        tiles = dice.sample("ABCDEFGHIJKLMNO.", 16)
        order = [tile for tile in tiles if tile != "."]
        swaps = sum(earlier > tile for at, tile in enumerate(order) for earlier in order[:at])
        if (swaps + tiles.index(".") // 4) % 2 == 1:
            return "/".join("".join(tiles[first : first + 4]) for first in range(0, 16, 4))


def sokoban(by_hand: str, path: Path) -> None:
    levels = re.findall(r"(?m)(?:^ *#[#$.*@+ ]*\n)+", path.read_text() + "\n")
    ratios, totals = [], [0.0, 0.0]
    for number, level in enumerate(levels, start=1):
        ours = weighed([*ONE_THREAD, "--timeout", "10", "-e", f'(solve load("{path}", level: {number})).steps'])
        if ours.status != 0:
            print(f"level {number}: not answered, {ours}", flush=True)
            continue
        theirs = weighed([by_hand, "sokoban", level])
        ratios.append(agreed(ours, theirs))
        totals = [totals[0] + ours.seconds, totals[1] + theirs.seconds]
        print(f"level {number}: {ours.output} pushes, {ours}; by hand {theirs}", flush=True)
    print(f"{len(ratios)} of {len(levels)} answered, in {totals[0]:.3g} s; by hand {totals[1]:.3g} s")
    print(f"{totals[0] / totals[1]:.1f} times as long in all, and {statistics.median(ratios):.1f} in the median")


def others(by_hand: str) -> None:
    klotski = "ABBC/ABBC/DEEF/DGHF/I..J"
    cube, pegs = ((SCRIPTS / name).read_text().split("assert")[0] for name in ("two-ends.maze", "pegs.maze"))
    twists = [twist.replace(",", "") for twist in re.findall(r"\[(\d[\d, ]+)\]", cube)]
    cases = [
        ("klotski", sliding(klotski, "????/????/????/?BB?/?BB?"), klotski),
        ("cube", cube + "(solve cube).steps", "\n".join(re.findall(r's = "(\w+)"', cube) + twists)),
        ("pegs", pegs + "(solve any pegs).steps", "/".join(re.findall(r"[#o.]{7}", pegs))),
    ]
    for kind, script, position in cases:
        ours, theirs, unit = best_in_turns(
            2, [*ONE_THREAD, "-e", script], [by_hand, kind, position], [*ONE_THREAD, "-e", "count grid(16, 16)"]
        )
        share = f"{ours.seconds / unit.seconds:.2f} of `count grid(16, 16)`"
        print(f"| {kind} | {ours} | {theirs} | {agreed(ours, theirs):.1f} times as long | {share} |", flush=True)


def main(by_hand: str) -> None:
    source = str(HERE / "search/by_hand.rs")
    subprocess.run(["rustc", "--edition", "2024", "-C", "opt-level=3", "-o", by_hand, source], check=True)
    match sys.argv[1:]:
        case ["fifteen"]:
            with (HERE / "search/fifteen.tsv").open(newline="") as file:
                fifteen(by_hand, [row["tray"] for row in csv.DictReader(file, delimiter="\t")])
        case ["shuffled", seed]:
            dice = random.Random(int(seed))
            fifteen(by_hand, [shuffled(dice) for _ in range(12)])
        case ["sokoban", path]:
            sokoban(by_hand, Path(path))
        case ["others"]:
            others(by_hand)
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(f"{folder}/by_hand")
