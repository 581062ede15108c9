"""Level 8 against BitBully with its book, which also judges every move. A worse outcome fails it."""

import argparse
import random
import sys
from pathlib import Path

from harness import release_binary, require, run_json


def sign(score: int) -> int:
    return (score > 0) - (score < 0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--binary", type=Path, help="nmoku itself (default: build it)")
    arguments = parser.parse_args()
    require({"bitbully": "bitbully==0.0.79"})
    from bitbully import BitBully, Board

    binary = arguments.binary or release_binary()
    oracle = BitBully(opening_book="12-ply-dist")
    judged, mistakes, longest = 0, 0, 0.0
    for game in range(arguments.games):
        # Each opening of up to four random moves is played from both seats.
        rng = random.Random(game // 2)
        columns = [rng.randrange(7) for _ in range(rng.randrange(5))]
        while not (board := Board(columns)).is_game_over():
            scores = oracle.score_all_moves(board)
            best = max(scores.values())
            if len(columns) % 2 != game % 2:
                columns.append(rng.choice([column for column, score in scores.items() if score == best]))
                continue
            moves = [column + 1 for column in columns]
            answer = run_json(binary, "best", "connect4", *moves, "--threads", 1, "--seed", game)
            columns.append(int(answer["move"]) - 1)
            judged, longest = judged + 1, max(longest, answer["seconds"])
            if sign(scores[columns[-1]]) < sign(best):
                mistakes += 1
                print(f"mistake: {answer['move']} after {answer['position']}", flush=True)
    print(f"{arguments.games} games, {judged} moves, {mistakes} lowered the outcome, longest {longest:.2f} s")
    return int(mistakes > 0)


if __name__ == "__main__":
    sys.exit(main())
