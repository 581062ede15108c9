"""Runs `nmoku solve`, or a peer that answers in the same form, over a list of positions."""

import json
import statistics
import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

COLUMNS = "| set | solver | seconds | million nodes | times nmoku's |\n| --- | --- | --- | --- | --- |"


@dataclass(frozen=True)
class Answer:
    score: int | None
    plies: int | None
    seconds: float
    nodes: int
    outcome: str = "unknown"

    def is_solved(self, is_weak: bool) -> bool:
        return self.outcome != "unknown" if is_weak else self.score is not None


Solver = Callable[[Sequence[str]], list[Answer]]


def run_solver(command: Sequence[str], positions: Sequence[str]) -> list[Answer]:
    """Send a position a line, and read a JSON object a line with `score`, `seconds` and `nodes`."""
    text = "".join(f"{position}\n" for position in positions)
    output = subprocess.run(command, input=text, text=True, check=True, stdout=subprocess.PIPE).stdout
    rows = [json.loads(line) for line in output.splitlines()]
    if len(rows) != len(positions):
        raise SystemExit(f"{command[0]} answered {len(rows)} of {len(positions)} positions")
    return [
        Answer(row["score"], row.get("plies"), row["seconds"], row["nodes"], row.get("outcome", "unknown"))
        for row in rows
    ]


def solve(binary: Path, game: str, positions: Sequence[str], *flags: object) -> list[Answer]:
    return run_solver([str(binary), "solve", game, "--file", "-", "--json", *map(str, flags)], positions)


def on_one_and_two_threads(binary: Path, game: str, rounds: int, *flags: object) -> list[list[Answer]]:
    """Solve the empty board without a book, and return each round's two answers."""
    return [
        [solve(binary, game, ["-"], "--no-book", *flags, "--threads", count)[0] for count in (1, 2)]
        for _ in range(rounds)
    ]


def read_scored(path: Path) -> dict[str, int]:
    """Read lines that start with a packed word and its score."""
    rows = (line.split() for line in path.read_text().splitlines() if not line.startswith("#"))
    return {row[0]: int(row[1]) for row in rows if row}


def check_scores(name: str, expected: Mapping[str, int | None], answers: Sequence[Answer]) -> None:
    for (position, score), answer in zip(expected.items(), answers, strict=True):
        if answer.score != score:
            raise SystemExit(f"{name} scores {position} as {answer.score}, not {score}")


def print_row(*cells: object) -> None:
    """Print a row of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def compare(name: str, known: Mapping[str, int | None], solvers: dict[str, Solver], rounds: int) -> None:
    """Alternate the solvers, and print a row for each. The first gives the scores that are not known."""
    seconds: dict[str, list[float]] = {solver: [] for solver in solvers}
    expected, nodes = dict(known), {}
    for _ in range(rounds):
        for solver, run in solvers.items():
            answers = run(list(expected))
            for position, answer in zip(known, answers, strict=True):
                expected[position] = answer.score if expected[position] is None else expected[position]
            check_scores(solver, expected, answers)
            seconds[solver].append(sum(answer.seconds for answer in answers))
            nodes[solver] = sum(answer.nodes for answer in answers)
    for solver, times in seconds.items():
        ratio = statistics.median(theirs / ours for theirs, ours in zip(times, seconds["nmoku"], strict=True))
        print_row(
            name, solver, f"{statistics.median(times):.4f}", f"{nodes[solver] / 1e6:.2f}", f"{ratio:.1f}"
        )
