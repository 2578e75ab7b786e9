"""Seating parties, on one thread: parties.py [--seed N] [rooms | wishes | sittings | conflicts]…

A room is made by seating people first, and then drawing rules and wishes that this plan meets.
"""

import random
import statistics
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from measure import MAZE, Run, best_of, timed

ONE_THREAD = [MAZE, "--threads", "1", "--timeout", "120"]
SCHEDULES = {
    "12 in pairs, 11 times": "tables 6 seats 2; guests (1..12); sittings 11; mix tables",
    "15 in threes, 7 times": "tables 5 seats 3; guests (1..15); sittings 7; mix tables",
    "9 on benches of three, 6 times": "tables 3 seats 3 straight; guests (1..9); sittings 6; mix neighbours",
    "7 round a table, 3 times": "tables 1 seats 7; guests (1..7); sittings 3; mix neighbours",
    "24 in fours, 4 times": "tables 6 seats 4; guests (1..24); sittings 4; mix tables",
    "32 in fours, 7 times": "tables 8 seats 4; guests (1..32); sittings 7; mix tables",
}


@dataclass
class Line:
    word: str
    guests: list[int]
    weight: int | None = None
    table: int = 0

    def __str__(self) -> str:
        rule = f"{self.word} {', '.join(f'g{guest}' for guest in self.guests)}"
        rule += f" at {self.table + 1}" if self.word == "seat" else ""
        return rule if self.weight is None else f"prefer {rule} weight {self.weight}"


@dataclass
class Room:
    tables: list[list[int]]
    lines: list[Line] = field(default_factory=list)

    def script(self, dice: random.Random) -> str:
        guests = sorted(guest for table in self.tables for guest in table)
        lines = [str(line) for line in dice.sample(self.lines, len(self.lines))]
        furniture = f"tables {len(self.tables)} seats {len(self.tables[0])}"
        return "\n".join(["party p {", furniture, *(f"guests g{guest}" for guest in guests), *lines, "}\n"])


def with_families(dice: random.Random, tables: int, seats: int) -> Room:
    guests = dice.sample(range(tables * seats), tables * seats)
    room = Room([guests[first : first + seats] for first in range(0, len(guests), seats)])
    for table in room.tables:
        first = 0
        while first < seats:
            family = table[first : first + dice.randint(1, 5)]
            room.lines += [Line("together", family)] if len(family) > 1 else []
            first += len(family)
    return room


def planted(dice: random.Random, tables: int, seats: int, share_of_wishes: float = 0.5, lines: int = 0) -> Room:
    room = with_families(dice, tables, seats)
    while len(room.lines) < (lines or tables * seats):
        own, other = dice.sample(range(tables), 2)
        table, chair = room.tables[own], dice.randrange(seats)
        word = dice.choices(["together", "separate", "beside", "apart", "seat"], [3, 4, 2, 3, 0.5])[0]
        partners = {
            "together": [table[(chair + dice.randrange(1, seats)) % seats]],
            "separate": [dice.choice(room.tables[other])],
            "beside": [table[(chair + 1) % seats]],
            "apart": [table[(chair + dice.randrange(2, seats - 1)) % seats]],
            "seat": [],
        }
        weight = dice.randint(1, 5) if dice.random() < share_of_wishes else None
        room.lines.append(Line(word, [table[chair], *partners[word]], weight, own))
    return room


def asked(room: Room, question: str, dice: random.Random) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "room.maze")
        path.write_text(room.script(dice) + question)
        return timed([*ONE_THREAD, str(path)])


def times(runs: list[Run], unit: float) -> str:
    seconds = [run.seconds for run in runs]
    return f"{statistics.median(seconds):.2g} s | {max(seconds):.2g} s | {max(seconds) / unit:.2g} of the time"


def rooms(dice: random.Random, unit: float) -> None:
    for tables, seats in [(9, 8), (10, 10), (25, 12), (125, 8), (100, 10)]:
        runs = [asked(planted(dice, tables, seats), "(solve p).cost", dice) for _ in range(10)]
        free = sum(run.output == "0" for run in runs)
        print(
            f"| {tables * seats} guests at tables of {seats} | {free} of 10 at no cost | {times(runs, unit)} |",
            flush=True,
        )


def conflicts(dice: random.Random, unit: float) -> None:
    runs = []
    for words in [("together", "together", "separate"), ("beside", "beside", "separate"), ("beside",) * 3] * 4:
        room = planted(dice, 20, 10, 0, 197)
        first, second, third = (table[0] for table in dice.sample(room.tables, 3))
        pairs = [[first, second], [second, third], [third, first]]
        room.lines += [Line(word, pair) for word, pair in zip(words, pairs, strict=True)]
        runs.append(asked(room, "solve p", dice))
    named = sum(run.output.startswith("there is no plan") and "innocent" not in run.output for run in runs)
    print(f"| a conflict among 200 rules | {named} of {len(runs)} named | {times(runs, unit)} |", flush=True)


def sittings(dice: random.Random, unit: float) -> None:
    for name, lines in SCHEDULES.items():
        scripts = [f"party p {{ {lines} }}; (solve p seed {dice.randrange(10**6)}).found" for _ in range(10)]
        runs = [timed([*ONE_THREAD, "-e", script]) for script in scripts]
        print(f"| {name} | {sum(run.output == 'true' for run in runs)} of 10 found | {times(runs, unit)} |", flush=True)


def by_cp_sat(room: Room, seconds: float) -> int:
    """Each family is one choice of table, and like tables are taken in order. The wishes are about tables alone."""
    from ortools.sat.python import cp_model

    families = [line.guests for line in room.lines if line.word == "together" and line.weight is None]
    families += [[guest] for table in room.tables for guest in table if all(guest not in it for it in families)]
    families.sort(key=len, reverse=True)
    family_of = {guest: number for number, family in enumerate(families) for guest in family}
    model = cp_model.CpModel()
    tables = range(len(room.tables))
    at = [[model.new_bool_var("") for _ in tables] for _ in families]
    for number, own in enumerate(at):
        model.add_exactly_one(own)
        model.add_bool_or(own[: number + 1])
    for table in tables:
        model.add(
            sum(len(family) * own[table] for family, own in zip(families, at, strict=True)) == len(room.tables[0])
        )
    costs = []
    for line in (line for line in room.lines if line.weight is not None or line.word != "together"):
        one, other = (at[family_of[guest]] for guest in line.guests)
        broken = model.new_bool_var("")
        for table in tables:
            if line.word == "together":
                model.add_bool_or([~one[table], other[table], broken])
                model.add_bool_or([one[table], ~other[table], broken])
            else:
                model.add_bool_or([~one[table], ~other[table], broken])
        if line.weight is None:
            model.add(broken == 0)
        costs.append((line.weight or 0) * broken)
    model.minimize(sum(costs))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = seconds
    solver.solve(model)
    return int(round(solver.objective_value, 0))


def wishes(dice: random.Random, _: float) -> None:
    for quantity in [80, 150, 250]:
        room = with_families(dice, 10, 10)
        for _ in range(10):
            room.lines.append(Line("separate", [dice.choice(table) for table in dice.sample(room.tables, 2)]))
        for word in dice.choices(["together", "separate"], [3, 1], k=quantity):
            room.lines.append(Line(word, dice.sample(range(100), 2), dice.randint(1, 5)))
        ours = asked(room, "(solve p).cost", dice)
        print(f"| {quantity} wishes | {ours.output}, in {ours.seconds:.2g} s | {by_cp_sat(room, 60)} |", flush=True)


if __name__ == "__main__":
    seed, names = (int(sys.argv[2]), sys.argv[3:]) if sys.argv[1:2] == ["--seed"] else (1000, sys.argv[1:])
    grid = best_of(2, [*ONE_THREAD, "-e", "count grid(16, 16)"]).seconds
    for group in [rooms, conflicts, sittings, wishes]:
        if group.__name__ in names or not names:
            group(random.Random(seed), grid)
