"""Every command on the largest games under caps on memory and time, and the cost of ten times the work."""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import release_binary

MEMORY_CAP = 2 << 30
TIME_CAP = 30
# Each game at a limit, with two of its moves.
EXTREMES = {
    "1048576": "524288 1",
    "1048576,k=1048576": "1 2",
    "1024x1024": "512,512 1,1",
    "1024x1024,gravity,wrap,exact": "512 512",
    "1024x1024,k=1000,misere": "512,512 1,1",
    "1x1048576,gravity": "1 1",
    "3^12": "2,2,2,2,2,2,2,2,2,2,2,2 1,1,1,1,1,1,1,1,1,1,1,1",
    "3^12,gravity,wrap,players=16": "2,2,2,2,2,2,2,2,2,2,2 1,1,1,1,1,1,1,1,1,1,1",
    "2^12": "1,1,1,1,1,1,1,1,1,1,1,1 2,1,1,1,1,1,1,1,1,1,1,1",
    "1024x1024,players=16": "512,512 1,1",
    "gomoku,players=16": "8,8 1,1",
}


@dataclass
class Cost:
    seconds: float
    mib: float
    fault: str


def measure(command: Sequence[object], text: Iterable[str], folder: str) -> Cost:
    """Run a command under the caps, with this input."""
    with tempfile.TemporaryFile("w+") as source, tempfile.TemporaryFile("w+") as errors:
        source.writelines(text)
        source.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), stdin=source, stdout=subprocess.DEVNULL, stderr=errors, cwd=folder
        )
        resource.prlimit(process.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        timer = threading.Timer(TIME_CAP, process.kill)
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        fault = f"exit {process.returncode}: {errors.read(300)}" if process.returncode else ""
        return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024, fault)


def commands(binary: Path, game: str, moves: str) -> Iterator[tuple[list[object], str]]:
    """Each command with its input."""
    report = subprocess.run([binary, "info", game, "--json"], capture_output=True, check=True)
    players = json.loads(report.stdout)["players"]
    quick = ["--time", 0.3]
    yield ["info", game], ""
    for name in ("show", "solve", "analyze", "best", "simulate"):
        for form in ([], ["--json"]) if name in ("show", "analyze") else ([],):
            yield [name, game, moves, *form, *(quick if name != "show" else [])], ""
    yield ["best", game, moves, "--level", 4], ""
    yield ["perft", game, 3, *quick], ""
    yield (
        ["play", game, moves, *["--seat", "human"] * players, "--save", "game.json", *quick],
        "hint\nundo\nredo\n",
    )
    yield ["review", "game.json", *quick], ""
    yield ["engine", game, *quick], f"ugi\nposition startpos moves {moves}\ngo\n"
    if game.startswith(("2^12", "3^12", "gomoku")):
        # Random games on the others last most of a million moves.
        yield ["match", game, *["--seat", "random"] * players, "--games", 2], ""


def extremes(binary: Path, folder: str) -> bool:
    passed = True
    print("| game | slowest command | seconds | largest | MiB |\n| --- | --- | --- | --- | --- |")
    for game, moves in EXTREMES.items():
        costs = [
            (line[0], measure([binary, *line], text, folder)) for line, text in commands(binary, game, moves)
        ]
        for name, cost in costs:
            if cost.fault:
                print(f"{name} {game}: {cost.fault}", file=sys.stderr)
                passed = False
        slowest, largest = (
            max(costs, key=lambda pair: pair[1].seconds),
            max(costs, key=lambda pair: pair[1].mib),
        )
        print(
            f"| `{game}` | {slowest[0]} | {slowest[1].seconds:.1f} | {largest[0]} | {largest[1].mib:.0f} |",
            flush=True,
        )
    return passed


def scaling(binary: Path, folder: str) -> bool:
    def positions(count: int) -> Iterator[str]:
        # One at a time, since a child's peak memory starts at this process's.
        rng = random.Random(1)
        # Five moves in a column can make neither a line nor an overflow.
        return ("".join(rng.choices("1234567", k=5)) + "\n" for _ in range(count))

    def lines(*words: object) -> list[object]:
        return [words[0], "connect4", *words[1:], "--file", "-"]

    one: list[object] = ["--threads", 1, "--memory", 16, "--seed", 1]
    seats: list[object] = ["--seat", "level2", "--seat", "random"]
    passed = True
    print("| command | count | time for ten times | memory for ten times |\n| --- | --- | --- | --- |")
    for line, count in [
        (lines("show", "--json"), 50_000),
        (lines("solve", *one), 50_000),
        (lines("best", "--level", 3, *one), 2_000),
        (["simulate", "connect4", *one, "--games"], 2_000_000),
        (["match", "connect4", *seats, *one, "--games"], 500),
    ]:
        small, large = (
            measure([binary, *line, size], "", folder)
            if line[-1] == "--games"
            else measure([binary, *line], positions(size), folder)
            for size in (count, 10 * count)
        )
        passed &= not (small.fault or large.fault)
        ratios = f"{large.seconds / small.seconds:.1f}× | {large.mib / small.mib:.2f}×"
        print(f"| `{line[0]}` | {count:,} | {ratios} | {small.fault or large.fault}", flush=True)
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=["extremes", "scaling"])
    parser.add_argument("--binary", type=Path, help="default: build the release binary")
    arguments = parser.parse_args()
    check = extremes if arguments.check == "extremes" else scaling
    with tempfile.TemporaryDirectory() as folder:
        return int(not check((arguments.binary or release_binary()).resolve(), folder))


if __name__ == "__main__":
    sys.exit(main())
