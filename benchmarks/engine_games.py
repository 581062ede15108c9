"""Draw rates and wins by seat, from 1 to 5 dimensions and 2 to 4 players, under random and strong play."""

import argparse
from pathlib import Path

from harness import release_binary, run_json

BOARDS = [
    "12,k=3",
    "7x6,gravity",
    "9x7,gravity",
    "8x8,k=4",
    "7x6,k=3,gravity",
    "8x8,k=3",
    "4x4x4,gravity",
    "4x4x4",
    "5x5x5,k=4,gravity",
    "5x5x5,k=4",
    "6x6x6,k=4,gravity",
    "3^4",
    "4^4",
    "3^5",
    "4^5",
]


def shares(wins: list[int], draws: int) -> str:
    games = sum(wins) + draws
    return f"{100 * draws / games:.0f} | {' / '.join(f'{100 * count / games:.0f}' for count in wins)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="*", default=BOARDS, help="games, without `players`")
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4])
    parser.add_argument("--level", type=int, default=7, help="the level of strong play")
    parser.add_argument("--games", type=int, default=100, help="games of strong play for each row")
    parser.add_argument("--threads", type=int, default=1, help="games played at once")
    parser.add_argument("--binary", type=Path, help="nmoku itself (default: build it)")
    arguments = parser.parse_args()
    binary = arguments.binary or release_binary()
    common = ["--seed", 1, "--threads", arguments.threads]

    print("| board | players | random: draws | wins by seat | strong: draws | wins by seat |")
    print(f"|{' --- |' * 6}")
    for board in arguments.boards:
        for players in arguments.players:
            game = f"{board},players={players}"
            random = run_json(binary, "simulate", game, "--games", 100_000, *common)
            options = ["--seat", f"level{arguments.level}"] * players + ["--opening-plies", "0"]
            seats = run_json(binary, "match", game, *options, "--games", arguments.games, *common)["players"]
            strong = shares([seat["wins"] for seat in seats], seats[0]["draws"])
            print(
                f"| `{board}` | {players} | {shares(random['wins'], random['draws'])} | {strong} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
