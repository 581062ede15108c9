"""Trains one of the engine's networks in generations of play, fit and test. See `docs/training.md`."""

import argparse
import contextlib
import json
import shutil
import tempfile
import time
from pathlib import Path

import descent
import distributed
import safetensors.torch
import stream
import torch
from duel import duel
from network import Network


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("network", choices=stream.NETWORKS)
    parser.add_argument("--folder", type=Path, help="where the run is kept (target/training/NETWORK)")
    parser.add_argument(
        "--start", help="the weights that a new run starts from, or `blank` (the committed ones)"
    )
    parser.add_argument(
        "--out", type=Path, help="where the result goes if it is stronger (the committed weights)"
    )
    parser.add_argument("--generations", type=int, default=10)
    parser.add_argument("--games", type=int, default=8000, help="games a generation")
    parser.add_argument("--nodes", type=int, default=1000, help="the search's nodes a move")
    parser.add_argument("--breadth", type=int, default=512, help="the likeliest moves that it searches")
    parser.add_argument("--sequels", type=float, default=0, help="the share of games that start late")
    parser.add_argument("--proof-nodes", type=int, default=5000, help="the solver's nodes a position")
    parser.add_argument("--window", type=int, default=6, help="generations that each fit reads")
    parser.add_argument("--epochs", type=int, default=1)
    parser.add_argument("--rate", type=float, default=0.003)
    parser.add_argument("--pairs", type=int, default=200, help="pairs of games in the test")
    parser.add_argument("--tasks", type=int, default=1, help="pieces that a generation's games are cut into")
    parser.add_argument("--scheduler", help="a Dask scheduler's address, or `local`, to play the pieces on")
    return parser.parse_args(arguments)


def play(name: str, weights: bytes, *limits: object) -> bytes:
    """A file of games. The weights go with the task, since a worker need not share a disk."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "weights")).write_bytes(weights)
        return stream.output("play", name, path, *limits)


class Run:
    """A folder with each generation's games and weights, from which training goes on."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options, self.name = options, str(options.network)
        self.folder: Path = options.folder or stream.ROOT / "target/training" / self.name
        self.folder.mkdir(parents=True, exist_ok=True)
        torch.manual_seed(1)
        self.network, self.generation = Network(self.name), 0
        if (self.folder / "state").exists():
            state = safetensors.torch.load_file(self.folder / "state")
            self.generation = int(state.pop("generation"))
            self.network.load_state_dict(state)
        else:
            if options.start != "blank":
                self.network.load(Path(options.start or stream.committed(self.name)))
            self.keep()

    @property
    def weights(self) -> Path:
        return self.folder / f"{self.generation}.safetensors"

    def keep(self) -> None:
        self.network.save(self.weights)
        state = {**self.network.state_dict(), "generation": torch.tensor(self.generation)}
        safetensors.torch.save_file(state, self.folder / "state.new")
        (self.folder / "state.new").replace(self.folder / "state")

    def games(self, generations: int) -> list[Path]:
        first = self.generation - generations + 1
        return [
            path
            for number in range(first, self.generation + 1)
            for path in sorted(self.folder.glob(f"{number}-*.games"))
        ]

    def play(self, client: distributed.Client | None) -> None:
        options, weights = self.options, self.weights.read_bytes()
        limits = [
            "--games",
            -(-options.games // options.tasks),
            "--nodes",
            options.nodes,
            "--breadth",
            options.breadth,
            "--sequels",
            options.sequels,
            "--proof-nodes",
            options.proof_nodes,
        ]
        tasks = [
            (self.name, weights, *limits, "--seed", self.generation << 16 | task)
            for task in range(options.tasks)
        ]
        files = (
            client.gather([client.submit(play, *task) for task in tasks])
            if client
            else [play(*task) for task in tasks]
        )
        for task, games in enumerate(files):
            (self.folder / f"{self.generation + 1}-{task}.games").write_bytes(games)

    def fit(self) -> dict[str, float]:
        self.generation += 1
        limits = ["--epochs", self.options.epochs, "--seed", self.generation]
        batches = stream.batches("batches", self.name, *limits, *self.games(self.options.window))
        descent.fit(self.network, batches, self.options.rate, decay=0.03, damping=1e-5)
        self.keep()
        positions = sum(int((safetensors.torch.load_file(path)["best"] >= 0).sum()) for path in self.games(1))
        held_out = stream.batches("batches", self.name, "--held-out", *self.games(1))
        return {"positions": positions, **descent.validate(self.network, held_out)}


def main(arguments: list[str] | None = None) -> None:
    options = parse(arguments)
    run = Run(options)
    first = run.weights
    address = None if options.scheduler == "local" else options.scheduler
    with distributed.Client(address) if options.scheduler else contextlib.nullcontext() as client:
        for _ in range(options.generations):
            start = time.monotonic()
            run.play(client)
            played = time.monotonic()
            report = run.fit()
            seconds = {"play_seconds": round(played - start), "fit_seconds": round(time.monotonic() - played)}
            line = json.dumps({"generation": run.generation, **report, **seconds})
            print(line, flush=True)
            with (run.folder / "log").open("a") as log:
                print(line, file=log)
    if options.pairs:
        out = options.out or stream.committed(run.name)
        rival = out if out.exists() else first
        result = duel(run.name, (run.weights, rival), options.pairs, 2 * options.nodes)
        print(f"against {rival}: {result}")
        if result.score > 0.5:
            shutil.copyfile(run.weights, out)


if __name__ == "__main__":
    main()
