"""Trains the solver's move order in rounds of labelling and fitting. `docs/training.md` has the method."""

import argparse
import json
from pathlib import Path

import descent
import safetensors.torch
import stream
import torch
from sparse import Incidence, Message, Table
from torch import Tensor

HIDDEN = 128
ROW_UNIT = 64
NETWORK_UNIT = 256


class MoveOrder(descent.Learner):
    """The network, as `solve/gravity/network.rs` computes it."""

    def __init__(self, game: str) -> None:
        super().__init__()
        layout = stream.layout("move-order", "batches", game)
        self.rows = Table(Incidence.of(layout, "rows"), HIDDEN, ROW_UNIT, spread=0.015)
        self.biases = Table(Incidence.of(layout, "biases"), 1, NETWORK_UNIT, spread=0.0)
        self.to(stream.device())

    def forward(self, batch: Message) -> Tensor:
        """The log-odds of each move."""
        moves = Incidence.of(batch, "moves_of")
        positions, outputs = self.rows(batch, "rows").split([moves.bag_count, moves.item_count])
        products: Tensor = ((moves.transposed @ positions.relu()) * outputs).sum(1)
        biases: Tensor = self.biases(batch, "biases")[:, 0]
        return biases + products

    def losses(self, batch: Message) -> dict[str, Tensor]:
        """The loss is minus the logarithm of the expected merit, so any one good move will do."""
        moves, successes = Incidence.of(batch, "moves_of"), batch["successes"]
        # Large proofs are rare among the samples, and cost the most when they go wrong.
        weights = batch["cheapest"].clamp(max=4096) ** 0.3
        weights /= weights.sum()
        ratios = (batch["costs"] + 1) / (batch["cheapest"] + 1)[moves.back_items.long()]
        # A move that fails does less harm the sooner that is seen.
        harms = torch.where(successes > 0, 1, ratios.clamp(max=3).sqrt())
        chances = moves.log_softmax(self(batch) + harms.log()).clamp(min=-30).exp()
        merits = (moves @ (chances * successes * ratios**-1.5)[:, None])[:, 0].clamp(min=1e-14)
        return {"loss": -(weights * merits.log()).sum(), "merit": (weights * merits.detach()).sum()}

    def save(self, path: Path) -> None:
        rows = self.rows.quantised().clamp(-128, 127).to(torch.int8)
        tensors = {"rows": rows, "biases": self.biases.quantised().flatten()}
        path.write_bytes(safetensors.torch.save(tensors))


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("game")
    parser.add_argument("folder", type=Path, help="where each round's samples and weights are kept")
    parser.add_argument(
        "rounds", nargs="+", metavar="NODES:HARDEST", help="nodes to spend, and the most for one root"
    )
    parser.add_argument("--start", type=Path, help="the weights that the first round labels with")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--rate", type=float, default=0.01)
    return parser.parse_args(arguments)


def main(arguments: list[str] | None = None) -> None:
    options = parse(arguments)
    options.folder.mkdir(parents=True, exist_ok=True)
    weights, samples = options.start, []
    for number, limits in enumerate(options.rounds, 1):
        samples.append(options.folder / f"{number}.samples")
        if not samples[-1].exists():
            nodes, hardest = (int(float(limit)) for limit in limits.split(":"))
            ordering = ["--weights", weights] if weights else []
            limits = ["--nodes", nodes, "--hardest", hardest, "--seed", number]
            samples[-1].write_bytes(stream.output("move-order", "label", options.game, *ordering, *limits))
        weights = options.folder / f"{number}.safetensors"
        if not weights.exists():
            torch.manual_seed(1)
            order, source = MoveOrder(options.game), ["move-order", "batches", options.game, *samples[-2:]]
            batches = stream.batches(*source, "--epochs", options.epochs)
            descent.fit(order, batches, options.rate, decay=0.05, damping=1e-4)
            order.save(weights)
            report = descent.validate(order, stream.batches(*source, "--held-out"))
            print(json.dumps({"weights": str(weights), **report}), flush=True)


if __name__ == "__main__":
    main()
