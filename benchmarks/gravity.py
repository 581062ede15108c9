"""The gravity solver: threads, the book, other sizes and Score Four."""

import argparse
import csv
import json
import math
import shlex
import statistics
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from harness import ROOT, release_binary, require, run_json
from solving import (
    COLUMNS,
    Answer,
    Solver,
    check_scores,
    compare,
    on_one_and_two_threads,
    print_row,
    read_scored,
    run_solver,
    solve,
)

BOOK = ROOT / "crates" / "nmoku" / "src" / "book" / "data" / "7x6.txt"


def threads(binary: Path, arguments: argparse.Namespace) -> None:
    """Time the empty 7x6 board on one thread and on two."""
    ratios = []
    for one, two in on_one_and_two_threads(binary, "connect4", arguments.rounds, "--memory", 64):
        check_scores("nmoku", {"one thread": 1, "two threads": 1}, [one, two])
        ratios.append(one.seconds / two.seconds)
        print(f"{one.seconds:.2f} s, {one.nodes} nodes; {two.seconds:.2f} s, {two.nodes} nodes", flush=True)
    print(f"two threads are {statistics.median(ratios):.2f} times as fast")


def book(binary: Path, arguments: argparse.Namespace) -> None:
    """Solve all of Pons's positions with the book, each from an empty table."""
    for path in sorted(arguments.data.glob("Test_*")):
        expected = read_scored(path)
        answers = solve(binary, "connect4", list(expected), "--fresh")
        check_scores("nmoku", expected, answers)
        times = sorted(answer.seconds for answer in answers)
        most = times[math.ceil(len(times) * 0.99) - 1]
        print_row(path.name, f"{sum(times):.2f}", f"{most:.4f}", f"{times[-1]:.4f}")


def oracle(_binary: Path, _arguments: argparse.Namespace) -> None:
    """Check every entry of the book against BitBully with its own book."""
    from bitbully import BitBully, Board

    agent, entries = BitBully(opening_book="12-ply-dist"), read_scored(BOOK)
    for word, score in entries.items():
        theirs = agent.mtdf(Board([int(digit) - 1 for digit in word.strip("-")]))
        if theirs != score:
            raise SystemExit(f"the book scores {word} as {score}, and BitBully as {theirs}")
    print(f"all {len(entries)} entries agree")


def sizes(binary: Path, arguments: argparse.Namespace) -> None:
    """Solve empty boards without a book, and check the published winner and last move."""
    for row in csv.DictReader(arguments.data.read_text().splitlines()):
        size = f"{row['width']}x{row['height']}"
        if int(row["width"]) * int(row["height"]) > arguments.cells and size not in arguments.also:
            continue
        (answer,) = solve(binary, f"{size},k=4,gravity", ["-"], "--no-book")
        winner = "draw" if not answer.score else "1" if answer.score > 0 else "2"
        if (winner, str(answer.plies)) != (row["winner"], row["last_move"]):
            raise SystemExit(f"{size}: found {winner} at move {answer.plies}, but {row} is published")
        print_row(size, winner, answer.plies, f"{answer.nodes / 1e6:.1f}", f"{answer.seconds:.2f}")


def played(binary: Path, game: str, stones: int, count: int) -> list[str]:
    """The openings of this many games between engines, without those that end sooner or repeat."""
    with tempfile.TemporaryDirectory() as folder:
        path, seats = Path(folder) / "games.match", ["--seat", "level6"] * 2
        run_json(binary, "match", game, *seats, "--games", count, "--seed", 1, "--out", path)
        games = [json.loads(line).get("moves", []) for line in path.read_text().splitlines()]
    return sorted({" ".join(moves[:stones]) for moves in games if len(moves) > stones})


def peers(binary: Path, arguments: argparse.Namespace) -> None:
    """Solve one board beside peers, which are commands as in connect4.py but read spaces between moves."""
    flags = ["--no-book", "--fresh", "--threads", arguments.threads, "--memory", arguments.memory]

    def nmoku(positions: Sequence[str]) -> list[Answer]:
        return solve(binary, arguments.game, positions, *flags)

    solvers: dict[str, Solver] = {"nmoku": nmoku}
    for name, _, command in (peer.partition("=") for peer in arguments.peer):
        solvers[name] = partial(run_solver, shlex.split(command))
    stones = arguments.stones
    positions = played(binary, arguments.game, stones, arguments.games) if stones else ["-"]
    print(COLUMNS)
    compare(f"{len(positions)} of {stones} stones", dict.fromkeys(positions), solvers, arguments.rounds)


def score4(binary: Path, arguments: argparse.Namespace) -> None:
    """Solve Score Four games cut short, each from an empty table."""
    games = [line.split() for line in arguments.data.read_text().splitlines() if line]
    for stones in arguments.stones:
        positions = [" ".join(game[:stones]) for game in games]
        flags = ["--fresh", "--time", arguments.time, *["--weak"] * arguments.weak]
        answers = solve(binary, "score4", positions, *flags)
        times = sorted(answer.seconds if answer.is_solved(arguments.weak) else math.inf for answer in answers)
        solved = sum(map(math.isfinite, times))
        summary = (times[0], statistics.median(times), times[-1])
        print_row(stones, f"{solved} of {len(times)}", *(f"{seconds:.2f}" for seconds in summary))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, help="default: build the release binary")
    commands = parser.add_subparsers(required=True)
    parsers = {}
    for work in (threads, book, oracle, sizes, peers, score4):
        parsers[work.__name__] = commands.add_parser(work.__name__, help=work.__doc__)
        parsers[work.__name__].set_defaults(work=work)
    parsers["threads"].add_argument("--rounds", type=int, default=3)
    parsers["book"].add_argument("data", type=Path, help="the folder of Pascal Pons's Test_L*_R* files")
    parsers["sizes"].add_argument("data", type=Path, help="a CSV file of width, height, winner and last_move")
    parsers["sizes"].add_argument("--cells", type=int, default=42, help="solve every size up to this")
    parsers["sizes"].add_argument("--also", nargs="*", default=[], help="further sizes, such as 8x6")
    parsers["peers"].add_argument("game")
    parsers["peers"].add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parsers["peers"].add_argument("--stones", type=int, default=0, help="where the games are cut short")
    for flag, default in [("--games", 20), ("--threads", 1), ("--memory", 64), ("--rounds", 1)]:
        parsers["peers"].add_argument(flag, type=int, default=default)
    parsers["score4"].add_argument("data", type=Path, help="a file of games, one a line")
    parsers["score4"].add_argument("--stones", type=int, nargs="+", default=[32, 28, 24])
    parsers["score4"].add_argument("--time", type=float, default=60, help="give up on a position after this")
    parsers["score4"].add_argument("--weak", action="store_true", help="find only the outcome")
    arguments = parser.parse_args()
    if arguments.work is oracle:
        require({"bitbully": "bitbully==0.0.79"})
    arguments.work(arguments.binary or release_binary(), arguments)


if __name__ == "__main__":
    main()
