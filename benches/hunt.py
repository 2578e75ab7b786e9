"""Hunts for cliffs: asks random questions with mixed clauses of medium mazes, and lists the slowest.

    hunt.py [QUESTIONS [SEED]]

Each has two seconds on one thread. Ask of each that is listed whether a person would expect it to be slow.
"""

import random
import sys

from measure import MAZE, timed

SECONDS = 2
WEIGHTED = (
    "maze m { for r in 1..N { for c in 1..N { (r, c) at (r, c); let mix = r * 37 + c * 101 + r * c * 13;"
    " if c < N { (r, c) -- (r, c + 1) length (mix % 97 + 1) };"
    " if r < N { (r, c) -- (r + 1, c) length ((mix + 7) % 89 + 1) } } }; start (1, 1); goal (N, N) }"
)
STREETS = (
    "maze m = grid(N, N) { for r in 1..N { for c in 1..N - 1 { if r % 3 == 0 {"
    " remove (r, c) -- (r, c + 1); (r, c) -> (r, c + 1) } } } }"
)
WIDE = ["maze m = grid(N, N)", "maze m = king(N, N)", "maze m = torus(N, N)", WEIGHTED, STREETS]
NARROW = ["maze m = labyrinth(N, N)", "maze m = labyrinth(N, N, loops: 4)", "maze m = labyrinth(N, N, loops: 12)"]


def newer_clauses(
    dice: random.Random, verb: str, kind: str, stops: list[tuple[int, int]], is_bounded: bool
) -> list[str]:
    choices = ["", ""]
    if verb.startswith("count"):
        choices += ["by place", "by passage", "by steps"]
    if kind != "walks":
        choices += [f"turns <= {dice.randint(2, 4)}", f"where (uses({stops[3]}) == 0)"]
    if verb == "solve":
        choices.append("with fewest turns")
    if verb == "solve" and kind == "routes" and not is_bounded and len(set(stops)) == len(stops):
        choices.append(f"joining {stops[0]} -- {stops[1]}, {stops[2]} -- {stops[3]}")
    return [dice.choice(choices)]


def question(dice: random.Random) -> str:
    """One that does not ask for all the routes of a wide maze, or the longest: everyone expects those to be slow."""
    side, declaration = dice.choice([15, 25, 40]), dice.choice(WIDE + NARROW)
    start, goal, *stops = [(dice.randint(1, side), dice.randint(1, side - 1)) for _ in range(6)]
    kind = dice.choice(["routes", "routes", "trails", "walks", "cycles"])
    verb = dice.choice(["solve", "solve", "list 5", "count shortest", "count", "sample 1", "solve longest"])
    ends = dice.choice([f"from {start} to {goal}"] * 4 + [f"from {start} to any", "from any to any"])
    clauses = [] if kind == "cycles" else [ends]
    if dice.random() < 0.5:
        clauses.append("via " + ", ".join(map(str, stops[: dice.randint(1, 3)])))
    if dice.random() < 0.2 and declaration in WIDE:
        clauses.append(f"over {stops[3]} -- {stops[3][0], stops[3][1] + 1}")
    elif dice.random() < 0.2:
        clauses.append(f"avoiding {stops[3]}")
    is_open_ended = verb in ("count", "sample 1", "solve longest") and (declaration in WIDE or kind == "walks")
    if is_open_ended or (kind == "walks" and verb == "list 5") or dice.random() < 0.2:
        apart = [abs(a - b) for a, b in zip(start, goal, strict=True)]
        if "torus" in declaration:
            apart = [min(steps, side - steps) for steps in apart]
        least = max(apart) if "king" in declaration else sum(apart)
        bound = (3 if kind == "cycles" or "any" in ends else least) + dice.randint(0, 3)
        clauses.append(f"steps {dice.choice(['<=', '=='])} {bound}")
    clauses += newer_clauses(dice, verb, kind, stops, is_bounded=bool(clauses) and "steps" in clauses[-1])
    if any(clause.startswith("joining") for clause in clauses):
        clauses = [clause for clause in clauses if not clause.startswith(("from", "steps"))]
    return f"{declaration.replace('N', str(side))}; {verb} {kind} {' '.join(clauses)}"


def hunt(questions: int = 300, seed: int = 1) -> None:
    dice, times = random.Random(seed), []
    for script in (question(dice) for _ in range(questions)):
        run = timed([MAZE, "--threads", "1", "--timeout", str(SECONDS), "--max-memory", "2G", "-e", script])
        # A passage of a torus may have no heading, and a question about its turns is refused.
        if run.status not in (0, 3) and not ("torus" in script and "turns" in script):
            sys.exit(f"status {run.status}: {script}")
        times.append((run.seconds, script))
    for seconds, script in sorted(times, reverse=True)[:30]:
        print(f"{seconds:5.2f} s  {script}")
    print(f"{sum(seconds < 1 for seconds, _ in times)} of {questions} took under a second")


if __name__ == "__main__":
    hunt(*map(int, sys.argv[1:]))
