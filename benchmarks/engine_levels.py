"""Each level's score against the one below. It fails if one scores less than 60%."""

import argparse
import sys
from pathlib import Path

from harness import release_binary, run_json

GAMES = ["connect4", "score4", "gomoku"]
TARGET = 0.6
# Between good players most random openings of this game are decided, and give each seat one win.
OPENINGS = {"gomoku": ["--balanced"]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=GAMES, help="the games to play")
    parser.add_argument("--games", type=int, default=200, help="games in each match")
    parser.add_argument("--levels", type=int, nargs="+", default=range(2, 9), help="the upper levels")
    parser.add_argument("--threads", type=int, default=1, help="games played at once")
    parser.add_argument("--binary", type=Path, help="nmoku itself (default: build it)")
    arguments = parser.parse_args()
    binary = arguments.binary or release_binary()

    print(f"| level | {' | '.join(arguments.rules)} |\n|{' --- |' * (len(arguments.rules) + 1)}")
    lowest = 1.0
    for level in arguments.levels:
        # Only level 8 has a clock, so the other rows are the same on any machine.
        clock = ["--seat-time", "1=0.1"] if level == 8 else []
        options = ["--seat", f"level{level}", "--seat", f"level{level - 1}", *clock, "--seed", 1]
        options += ["--games", arguments.games, "--threads", arguments.threads]
        seats = [
            run_json(binary, "match", game, *options, *OPENINGS.get(game, []))["seats"][0]
            for game in arguments.rules
        ]
        cells = ["{:.0%} ({:.0%}–{:.0%})".format(seat["score"], *seat["score_interval"]) for seat in seats]
        print(f"| {level} against {level - 1} | {' | '.join(cells)} |", flush=True)
        lowest = min(lowest, *(seat["score"] for seat in seats))
    return int(lowest < TARGET)


if __name__ == "__main__":
    sys.exit(main())
