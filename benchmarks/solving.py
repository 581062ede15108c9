"""Runs `nmoku solve`, or a peer that answers in the same form, over a list of positions."""

import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Answer:
    score: int | None
    plies: int | None
    seconds: float
    nodes: int


def run_solver(command: Sequence[str], positions: Sequence[str]) -> list[Answer]:
    """Send a position a line, and read a JSON object a line with `score`, `seconds` and `nodes`."""
    text = "".join(f"{position}\n" for position in positions)
    output = subprocess.run(command, input=text, text=True, check=True, stdout=subprocess.PIPE).stdout
    rows = [json.loads(line) for line in output.splitlines()]
    if len(rows) != len(positions):
        raise SystemExit(f"{command[0]} answered {len(rows)} of {len(positions)} positions")
    return [Answer(row["score"], row.get("plies"), row["seconds"], row["nodes"]) for row in rows]


def solve(binary: Path, game: str, positions: Sequence[str], *flags: object) -> list[Answer]:
    return run_solver([str(binary), "solve", game, "--file", "-", "--json", *map(str, flags)], positions)


def read_scored(path: Path) -> dict[str, int]:
    """Read lines that start with a packed word and its score."""
    rows = (line.split() for line in path.read_text().splitlines() if not line.startswith("#"))
    return {row[0]: int(row[1]) for row in rows if row}


def check_scores(name: str, expected: dict[str, int], answers: Sequence[Answer]) -> None:
    for (position, score), answer in zip(expected.items(), answers, strict=True):
        if answer.score != score:
            raise SystemExit(f"{name} scores {position} as {answer.score}, not {score}")


def print_row(*cells: object) -> None:
    """Print a row of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)
