"""Random games a second on one thread: `nmoku simulate` against OpenSpiel's C++ rollouts."""

import argparse
import time
from pathlib import Path
from statistics import median

from harness import release_binary, require, run_json

# Each game's name in OpenSpiel, and how many games it plays in a round. nmoku plays 100 times as many.
GAMES = {
    "connect4": ("connect_four", 50_000),
    "gomoku": ("gomoku", 5_000),
    "qubic": ("gomoku(size=4,dims=3,connect=4)", 8_000),
}


def open_spiel_speed(name: str, games: int, seed: int) -> float:
    """Time a search of one simulation, whose evaluation is all the rollouts, without leaving C++."""
    import pyspiel

    game = pyspiel.load_game(name)
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(games, seed), 2.0, 1, 1000, False, seed, False)
    state = game.new_initial_state()
    started = time.perf_counter()
    bot.mcts_search(state)
    return games / (time.perf_counter() - started)


def nmoku_speed(binary: Path, game: str, games: int, seed: int) -> float:
    """Time the whole command, its start included."""
    started = time.perf_counter()
    played: int = run_json(binary, "simulate", game, "--games", games, "--threads", 1, "--seed", seed)[
        "games"
    ]
    return played / (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="how often to alternate the two")
    parser.add_argument("--binary", type=Path, help="nmoku itself (default: build it)")
    arguments = parser.parse_args()
    require({"pyspiel": "open_spiel==2.0.2"})
    binary = arguments.binary or release_binary()

    print("| game | nmoku | OpenSpiel | ratio (median) | lowest |\n| --- | --- | --- | --- | --- |")
    for game, (name, games) in GAMES.items():
        rounds = [
            (nmoku_speed(binary, game, 100 * games, seed), open_spiel_speed(name, games, seed))
            for seed in range(arguments.rounds)
        ]
        ours, theirs = (median(speeds) for speeds in zip(*rounds, strict=True))
        ratios = [own / peer for own, peer in rounds]
        print(f"| `{game}` | {ours:,.0f} | {theirs:,.0f} | {median(ratios):.0f} | {min(ratios):.0f} |")


if __name__ == "__main__":
    main()
