"""Time the solver on boards without gravity, with no book, and check each outcome.

    python3 benchmarks/placement.py                       the empty boards with published values
    python3 benchmarks/placement.py --patashnik FILE      Oren Patashnik's 2,929 won Qubic positions

FILE is his dictionary in Ken Thompson's form: lines such as `xo1x8x8o41o 41`, where a number inside
the position is a run of empty cells. Other lines are skipped.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
from pathlib import Path

from harness import release_binary, run_json

PUBLISHED = {
    "5x5,k=4": "draw",
    "6x5,k=4": "win",
    "8x4,k=4": "draw",
    "9x4,k=4": "win",
    "6x6,k=5": "draw",
    "7x7,k=5": "draw",
    "qubic": "win",
}
ENTRY = re.compile(r"([xo0-9]*) +\d+")
QUBIC_CELLS = 64


def empty_boards(binary: Path, flags: list[str]) -> bool:
    """Print a row for each published game, and return whether every outcome agrees."""
    print("| game | outcome | nodes | seconds |\n| --- | --- | --- | --- |")
    agree = True
    for game, published in PUBLISHED.items():
        answer = run_json(binary, "solve", game, *flags)
        agree &= answer["outcome"] == published
        note = "" if answer["outcome"] == published else f" (published: {published})"
        print(f"| `{game}` | {answer['outcome']}{note} | {answer['nodes']:,} | {answer['seconds']:.3f} |")
    return agree


def read_positions(path: Path) -> list[str]:
    """Return the dictionary's positions as set-up boards."""
    entries = (ENTRY.fullmatch(line.rstrip()) for line in path.read_text(encoding="utf-8").splitlines())
    boards = (re.sub(r"\d+", lambda run: "." * int(run[0]), entry[1]) for entry in entries if entry)
    return ["board:" + board.ljust(QUBIC_CELLS, ".") for board in boards]


def patashnik(binary: Path, flags: list[str], positions: list[str]) -> bool:
    """Solve each position from an empty table, and return whether all are wins."""
    command = [str(binary), "solve", "qubic", "--file", "-", "--fresh", "--json", *flags]
    output = subprocess.run(
        command, input="\n".join(positions), text=True, stdout=subprocess.PIPE, check=True
    )
    answers = [json.loads(line) for line in output.stdout.splitlines()]
    for position, answer in zip(positions, answers, strict=True):
        if answer["outcome"] != "win":
            print(f"{position}: {answer['outcome']}")
    wins = sum(answer["outcome"] == "win" for answer in answers)
    seconds = [answer["seconds"] for answer in answers]
    print(
        f"{wins:,} of {len(positions):,} proven won in {sum(seconds):.1f} s and "
        f"{sum(answer['nodes'] for answer in answers):,} nodes; "
        f"median {statistics.median(seconds) * 1000:.2f} ms, slowest {max(seconds):.2f} s"
    )
    return wins == len(positions)


def main() -> int:
    """Run the benchmark that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--patashnik", type=Path, metavar="FILE", help="the Qubic dictionary")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--binary", type=Path, help="the nmoku to run (default: build a release)")
    arguments = parser.parse_args()
    flags = ["--weak", "--no-book", "--threads", str(arguments.threads)]
    if arguments.patashnik is None:
        return 0 if empty_boards(arguments.binary or release_binary(), flags) else 1
    try:
        positions = read_positions(arguments.patashnik)
    except (OSError, UnicodeDecodeError) as error:
        parser.error(f"cannot read {arguments.patashnik}: {error}")
    if not positions:
        parser.error(f"{arguments.patashnik} has no line like `xo1x8x8o41o 41`")
    return 0 if patashnik(arguments.binary or release_binary(), flags, positions) else 1


if __name__ == "__main__":
    sys.exit(main())
