"""Fixed pieces of work on one thread, for timing one build of nmoku against another."""

import os
import subprocess
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Workload:
    """A command line, and what it reads."""

    arguments: str
    text: str = ""

    def seconds(self, binary: Path, limit: float, variables: Mapping[str, str] | None = None) -> float:
        """Return how long the whole command takes, or infinity if that is past the limit."""
        command = [str(binary), *self.arguments.split(), "--json"]
        started = time.perf_counter()
        try:
            # Without a pipe to read, a wait with a timeout polls, and rounds the time up by as much as 50 ms.
            subprocess.run(
                command,
                input=self.text.encode(),
                env={**os.environ, **(variables or {})},
                stdout=subprocess.PIPE,
                timeout=limit,
                check=True,
            )
        except subprocess.TimeoutExpired:
            return float("inf")
        return time.perf_counter() - started


def solve(game: str, flags: str = "", positions: list[str] | None = None) -> Workload:
    """Solve the empty board, or each of these positions from an empty table."""
    source = "" if positions is None else "--file - --fresh"
    arguments = f"solve {game} {source} --no-book --threads 1 --memory 64 {flags}"
    return Workload(arguments, "".join(f"{position}\n" for position in positions or []))


def simulate(game: str, games: int) -> Workload:
    return Workload(f"simulate {game} --games {games} --threads 1 --seed 1")
