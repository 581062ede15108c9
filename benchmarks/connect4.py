"""Connect Four solvers side by side: one thread, no book, exact scores, an empty table for each position.

BitBully is installed by name. Any other peer is a command that reads a packed word a line (`-` is the empty
board) and prints a JSON object a line with `score`, `nodes`, and the `seconds` of search alone.
"""

import argparse
import shlex
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from harness import release_binary, require
from solving import COLUMNS, Answer, Solver, compare, read_scored, run_solver, solve


def bitbully(positions: Sequence[str]) -> list[Answer]:
    from bitbully import BitBully, Board

    agent = BitBully(opening_book=None)
    answers = []
    for word in positions:
        board = Board([int(digit) - 1 for digit in word.strip("-")])
        agent.reset_transposition_table()
        agent.reset_node_counter()
        start = time.perf_counter()
        score = agent.mtdf(board)
        answers.append(Answer(score, None, time.perf_counter() - start, agent.get_node_counter()))
    return answers


def read_set(folder: Path, name: str) -> dict[str, int]:
    if name == "empty":
        return {"-": 1}
    stem, _, count = name.partition(":")
    return dict(list(read_scored(folder / f"Test_{stem}").items())[: int(count) if count else None])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of Pascal Pons's Test_L*_R* files")
    parser.add_argument("sets", nargs="+", help="such as L2_R2, L1_R2:100 (the first 100) or empty")
    parser.add_argument("--peer", action="append", help="bitbully (the default), or NAME=COMMAND")
    parser.add_argument("--rounds", type=int, default=3, help="alternating runs, of which the median counts")
    parser.add_argument("--binary", type=Path, help="default: build the release binary")
    arguments = parser.parse_args()

    peers: dict[str, Solver] = {}
    for peer in arguments.peer or ["bitbully"]:
        name, _, command = peer.partition("=")
        if command:
            peers[name] = partial(run_solver, shlex.split(command))
        elif name == "bitbully":
            require({"bitbully": "bitbully==0.0.79"})
            peers["BitBully"] = bitbully
        else:
            parser.error(f"the peer {name} needs a command")
    binary = arguments.binary or release_binary()

    def nmoku(positions: Sequence[str]) -> list[Answer]:
        return solve(binary, "connect4", positions, "--no-book", "--fresh", "--threads", 1, "--memory", 64)

    print(COLUMNS)
    for name in arguments.sets:
        compare(name, read_set(arguments.data, name), {"nmoku": nmoku, **peers}, arguments.rounds)


if __name__ == "__main__":
    main()
