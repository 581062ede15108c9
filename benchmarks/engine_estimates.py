"""How well the engine's estimates foretell the solver's outcomes, and the results of games.

It fails unless the sign is right in 90% of the proven wins and losses of Score Four at 16 to 24 stones.
Games and solves are kept in --work, so a second run only estimates.
"""

import argparse
import json
import random
import subprocess
import sys
from pathlib import Path
from statistics import mean
from typing import Any

from harness import ROOT, release_binary, require, run_json

TARGET = 0.9
SIGNS = {"win": 1, "loss": -1}
BINS = 10


def games(binary: Path, game: str, count: int, work: Path) -> list[Any]:
    """Games of level 7 against itself. The match resumes, and its seed is none of training's."""
    seats = ["--seat", "level7"] * 2
    path = work / f"{game}.jsonl"
    run_json(binary, "match", game, *seats, "--balanced", "--games", count, "--seed", 99, "--out", path)
    return [json.loads(line) for line in path.read_text().splitlines()]


def answers(binary: Path, command: str, game: str, positions: list[str], *options: object) -> list[Any]:
    words = [str(binary), command, game, "--file", "-", "--json", "--threads", "1", *map(str, options)]
    result = subprocess.run(words, input="\n".join(positions), stdout=subprocess.PIPE, text=True, check=False)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    if len(lines) != len(positions):
        sys.exit(f"`{command}` answered {len(lines)} of {len(positions)} positions")
    return lines


def estimate(answer: Any) -> float:
    """That of a move, or of an analysis, which is its best move's."""
    if "moves" in answer:
        return max(map(estimate, answer["moves"]))
    return float(
        answer["estimate"] if answer.get("estimate") is not None else SIGNS.get(answer["outcome"], 0)
    )


def proven(binary: Path, records: list[Any], nodes: int, work: Path) -> dict[str, int]:
    """One position of each game, if the solver proves it won or lost."""
    path, rng = work / f"proven-{len(records)}-{nodes}.json", random.Random(1)
    if not path.exists():
        cuts = [(record["moves"], rng.randint(16, 24)) for record in records]
        positions = [" ".join(moves[:count]) for moves, count in cuts if count < len(moves)]
        solved = zip(
            positions, answers(binary, "solve", "score4", positions, "--weak", "--nodes", nodes), strict=True
        )
        path.write_text(
            json.dumps({key: SIGNS[it["outcome"]] for key, it in solved if it["outcome"] in SIGNS})
        )
        print(f"{len(positions)} positions were tried")
    return dict(json.loads(path.read_text()))


def calibration(binary: Path, game: str, records: list[Any]) -> list[tuple[float, float, int]]:
    """For each tenth of the estimates' range: their mean, the mover's mean result, and the positions."""
    positions, results = [], []
    for number, record in enumerate(records):
        winner = record["result"]["winner"]
        for count in range(6 + number % 5, len(record["moves"]), 5):
            positions.append(" ".join(record["moves"][:count]))
            results.append(0 if not winner else 1 if winner - 1 == count % 2 else -1)
    bins: list[list[tuple[float, int]]] = [[] for _ in range(BINS)]
    for answer, result in zip(
        answers(binary, "best", game, positions, "--nodes", 4000), results, strict=True
    ):
        bins[min(int((estimate(answer) + 1) / 2 * BINS), BINS - 1)].append((estimate(answer), result))
    return [(mean(it[0] for it in pairs), mean(it[1] for it in pairs), len(pairs)) for pairs in bins if pairs]


def plot(curves: dict[str, list[tuple[float, float, int]]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot([-1, 1], [-1, 1], color="0.8")
    for game, bins in curves.items():
        axes.plot([it[0] for it in bins], [it[1] for it in bins], marker="o", label=game)
    axes.set(xlabel="estimate", ylabel="mean result")
    axes.legend()
    figure.savefig(path)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--proof-nodes", type=int, default=5_000_000, help="the most for one position")
    parser.add_argument("--released", type=Path, help="another nmoku, to estimate beside this one")
    parser.add_argument("--plot", type=Path, help="where to draw the calibration")
    parser.add_argument("--work", type=Path, default=ROOT / "target" / "estimates")
    parser.add_argument("--binary", type=Path, help="nmoku itself (default: build it)")
    arguments = parser.parse_args()
    if arguments.plot:
        require({"matplotlib": "matplotlib"})
    binary = arguments.binary or release_binary()
    arguments.work.mkdir(parents=True, exist_ok=True)

    records = {game: games(binary, game, arguments.games, arguments.work) for game in ["score4", "gomoku"]}
    known, shares = proven(binary, records["score4"], arguments.proof_nodes, arguments.work), []
    # This early, `best` does not ask the solver. `analyze` shares the time among all moves and the solver.
    runs = [(binary, "best"), (binary, "analyze")]
    if arguments.released:
        # The release gives an estimate only with `analyze`.
        runs.append((arguments.released, "analyze"))
    for program, command in runs:
        found = answers(program, command, "score4", list(known), "--time", 0.1)
        shares.append(mean(estimate(it) * sign > 0 for it, sign in zip(found, known.values(), strict=True)))
        print(
            f"{program} {command}: the right sign in {shares[-1]:.1%} of {len(known)} positions", flush=True
        )
    curves = {game: calibration(binary, game, played) for game, played in records.items()}
    for game, bins in curves.items():
        total = sum(count for _, _, count in bins)
        error = sum(abs(guess - result) * count for guess, result, count in bins) / total
        print(f"{game}: estimates are {error:.3f} from the mean result, over {total} positions")
    if arguments.plot:
        plot(curves, arguments.plot)
    return int(shares[0] < TARGET)


if __name__ == "__main__":
    sys.exit(main())
