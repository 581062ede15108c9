"""Level 8 at 0.02 s a move against OpenSpiel's MCTS at 0.5 s, in five games."""

import argparse
import math
import shlex
import sys
from pathlib import Path

from harness import release_binary, require, run_json

# Each game's name in OpenSpiel, and the sides of its moves. Cubes are alike in any order of axes.
GAMES = {
    "qubic": ("gomoku(size=4,dims=3,connect=4)", [4] * 3),
    "gomoku": ("gomoku", [15] * 2),
    "4^4": ("gomoku(size=4,dims=4,connect=4)", [4] * 4),
    "7x7x7,k=5": ("gomoku(size=7,dims=3,connect=5)", [7] * 3),
    "10x7,gravity": ("connect_four(columns=10,rows=7)", [10]),
}


def serve(name: str, sides: list[int]) -> None:
    """Be OpenSpiel's MCTS as a UGI engine."""
    import pyspiel

    game = pyspiel.load_game(name)
    state = game.new_initial_state()
    strides = [math.prod(sides[:axis]) for axis in range(len(sides))]
    for seed, line in enumerate(sys.stdin):
        match line.split():
            case ["ugi"]:
                print("id name OpenSpiel MCTS\nugiok", flush=True)
            case ["isready"]:
                print("readyok", flush=True)
            case ["position", "startpos", *moves]:
                state = game.new_initial_state()
                for move in moves[1:]:
                    coordinates = zip(move.split(","), strides, strict=True)
                    state.apply_action(sum((int(at) - 1) * stride for at, stride in coordinates))
            case ["go", *limits]:
                seconds = int(limits[limits.index("movetime") + 1]) / 1000
                rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
                settings = (2.0, 10**7, 1000, True, seed, False)
                action = pyspiel.MCTSBot(game, rollouts, *settings, max_wall_clock_time=seconds).step(state)
                axes = zip(sides, strides, strict=True)
                print(
                    "bestmove",
                    ",".join(str(action // stride % side + 1) for side, stride in axes),
                    flush=True,
                )
            case ["quit"]:
                return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40, help="games of each of the five")
    parser.add_argument("--threads", type=int, default=1, help="games played at once")
    parser.add_argument("--binary", type=Path, help="nmoku itself (default: build it)")
    parser.add_argument("--serve", choices=GAMES, help="be the opponent in this game")
    arguments = parser.parse_args()
    require({"pyspiel": "open_spiel==2.0.2"})
    if arguments.serve:
        return serve(*GAMES[arguments.serve])
    binary = arguments.binary or release_binary()

    print(
        "| game | won | drawn | lost | score | OpenSpiel's forfeits |\n| --- | --- | --- | --- | --- | --- |"
    )
    points = played = 0
    for game in GAMES:
        opponent = "ugi:" + shlex.join([sys.executable, __file__, "--serve", game])
        options = [
            "--seat",
            "level8",
            "--seat",
            opponent,
            "--time",
            0.02,
            "--seat-time",
            "2=0.5",
            "--margin",
            60,
        ]
        options += ["--games", arguments.games, "--threads", arguments.threads, "--seed", 1]
        ours, theirs = run_json(binary, "match", game, *options)["seats"]
        wins, draws, losses = ours["wins"] - theirs["forfeits"], ours["draws"], ours["losses"]
        points, played = points + wins + draws / 2, played + wins + draws + losses
        score = "{:.0%} ({:.0%}–{:.0%})".format(ours["played_out_score"], *ours["played_out_interval"])
        print(f"| `{game}` | {wins} | {draws} | {losses} | {score} | {theirs['forfeits']} |", flush=True)
    print(f"\nOver the five: {points / played:.1%} of {played} games")


if __name__ == "__main__":
    main()
