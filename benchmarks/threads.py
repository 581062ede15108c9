"""Long solves of each prover, on one thread and on two."""

import argparse
import statistics
from pathlib import Path

from harness import release_binary
from solving import on_one_and_two_threads, print_row

GAMES = {
    "gravity": ["connect4", "8x5,gravity", "7x7,gravity"],
    "placement": ["8x4,k=4", "qubic"],
    "general": ["7x7,gravity,players=3", "5x5,k=4,misere"],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="alternating runs, of which the median counts")
    parser.add_argument("--binary", type=Path, help="default: build the release binary")
    arguments = parser.parse_args()
    binary = arguments.binary or release_binary()

    print("| prover | game | seconds on one thread | times as fast on two |\n| --- | --- | --- | --- |")
    for prover, games in GAMES.items():
        for game in games:
            rounds = on_one_and_two_threads(binary, game, arguments.rounds, "--weak")
            if len({answer.outcome for answers in rounds for answer in answers}) > 1:
                raise SystemExit(f"the runs of {game} disagree")
            seconds = statistics.median(one.seconds for one, _ in rounds)
            ratio = statistics.median(one.seconds / two.seconds for one, two in rounds)
            print_row(prover, f"`{game}`", f"{seconds:.1f}", f"{ratio:.2f}")


if __name__ == "__main__":
    main()
