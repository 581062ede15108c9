"""What each special board, prover and model is worth: the same work with it and without it."""

import argparse
import math
import shlex
import subprocess
from pathlib import Path

from harness import ROOT, run_json
from solving import print_row
from workloads import simulate, solve

SPEED = {
    "gravity": solve("6x5,gravity"),
    "placement": solve("7x7,k=5", "--weak"),
    "counted": solve("6x5,k=5,exact", "--weak"),
    "counters": simulate("4^4", 100_000),
    "dense": simulate("connect4", 3_000_000),
    "playout": simulate("gomoku", 500_000),
}
STRENGTH = {"cube": "score4", "five": "gomoku"}
LIMIT = 10


def switchable_binary() -> Path:
    """Build nmoku so that the variable NMOKU_WITHOUT switches one fast path off."""
    folder = ROOT / "target" / "ablation"
    build = [
        "cargo",
        "build",
        "--release",
        "--quiet",
        "--features",
        "nmoku/ablation",
        "--target-dir",
        str(folder),
    ]
    subprocess.run(build, cwd=ROOT, check=True)
    return folder / "release" / "nmoku"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="games in each match")
    parser.add_argument("--time", type=float, default=0.02, help="seconds a move in them")
    parser.add_argument("--binary", type=Path, help="a build with the feature `ablation` (default: make one)")
    arguments = parser.parse_args()
    binary = arguments.binary or switchable_binary()

    print("| path | work | seconds | without it |\n| --- | --- | --- | --- |")
    for name, work in SPEED.items():
        times = [work.seconds(binary, LIMIT, {"NMOKU_WITHOUT": off}) for off in ("", name)]
        cells = (f"{seconds:.2f}" if math.isfinite(seconds) else f"Over {LIMIT}" for seconds in times)
        print_row(name, " ".join(work.arguments.split()[:2]), *cells)

    print("\n| model | game | score against the general model |\n| --- | --- | --- |")
    for name, game in STRENGTH.items():
        general = f"ugi:env NMOKU_WITHOUT={name} {shlex.quote(str(binary))} engine {game} --threads 1"
        options = [
            "--time",
            arguments.time,
            "--margin",
            10,
            "--games",
            arguments.games,
            "--threads",
            1,
            "--seed",
            1,
        ]
        seat = run_json(binary, "match", game, "--seat", "level8", "--seat", general, *options)["seats"][0]
        print_row(name, game, "{:.0%} ({:.0%}–{:.0%})".format(seat["score"], *seat["score_interval"]))


if __name__ == "__main__":
    main()
