"""The engine's network, as `crates/nmoku/src/nn/value.rs` computes it."""

from pathlib import Path

import safetensors.torch
import stream
import torch
from descent import Learner
from sparse import Incidence, Message, Table
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, hardtanh, pad

LANES = 32
HEADS = 8
ROW_UNIT = 256
SCORE_UNIT = 256
POLICY_UNIT = 64
POOL_SCALE = 8
POOL_LIMIT = 32767 / ROW_UNIT
POLICY_WEIGHT = 0.25
# Where most games are drawn the values differ little, and the policy would take the network for itself.
DRAWISH_POLICY_WEIGHT = 0.05


def layout(name: str) -> Incidence:
    """The parts of each of a network's rows."""
    return Incidence.of(stream.layout("batches", name), "rows")


class Buckets(torch.nn.Module):
    """A tensor for each head, learned as its difference from one that they share."""

    def __init__(self, *shape: int, spread: float = 0.0) -> None:
        super().__init__()
        self.shared = torch.nn.Parameter(torch.randn(shape) * spread)
        self.own = torch.nn.Parameter(torch.zeros(HEADS, *shape))

    def forward(self) -> Tensor:
        return self.shared + self.own / 2

    def load(self, weights: Tensor) -> None:
        with torch.no_grad():
            self.own.copy_(2 * (weights - self.shared.copy_(weights.mean(0))))


class Network(Learner):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.policy_weight = DRAWISH_POLICY_WEIGHT if name == "stacks" else POLICY_WEIGHT
        self.rows = Table(layout(name), LANES, ROW_UNIT, spread=0.03)
        self.layers = {
            "hidden.weights": Buckets(LANES, LANES, spread=0.15),
            "hidden.biases": Buckets(LANES),
            "context.weights": Buckets(LANES, LANES, spread=0.1),
            "context.biases": Buckets(LANES, spread=1.0),
            "output": Buckets(2, LANES, spread=0.1),
        }
        self.buckets = torch.nn.ModuleList(self.layers.values())
        self.to(stream.device())

    def dense(self, name: str, inputs: Tensor, heads: Tensor) -> Tensor:
        by_head: Tensor = inputs @ self.layers[f"{name}.weights"]() + self.layers[f"{name}.biases"]()[:, None]
        return by_head.gather(0, heads[None, :, None].expand(1, -1, LANES))[0]

    def forward(self, batch: Message) -> tuple[Tensor, Tensor]:
        """Each position's score, whose tanh is the expected result, and each move's prior."""
        heads = batch["heads"].long()
        sites = hardtanh(self.rows(batch, "sites"), 0, 1)
        pool = (Incidence.of(batch, "sites_of") @ sites).clamp(max=POOL_LIMIT) / POOL_SCALE
        hidden = self.dense("hidden", pool, heads).relu()
        by_head = torch.cat([hidden, pool], 1) @ self.layers["output"]().flatten(1).T
        contexts = Incidence.of(batch, "moves_of").transposed @ self.dense("context", hidden, heads)
        return by_head.gather(1, heads[:, None])[:, 0], (
            (Incidence.of(batch, "moves") @ sites) * contexts
        ).sum(1)

    def losses(self, batch: Message) -> dict[str, Tensor]:
        scores, priors = self(batch)
        moves, counted = Incidence.of(batch, "moves_of"), batch["has_policy"].float()
        value = binary_cross_entropy_with_logits(2 * scores, (batch["targets"] + 1) / 2)
        # A position without a policy has one move, which costs nothing.
        policy = -moves.log_softmax(priors)[moves.starts.long()].sum() / counted.sum().clamp(min=1)
        error = (scores.detach().tanh() - batch["targets"]).square().mean()
        return {"loss": value + self.policy_weight * policy, "policy": policy, "squared_error": error}

    def save(self, path: Path) -> None:
        layers = {name: layer().detach().cpu() for name, layer in self.layers.items()}
        path.write_bytes(safetensors.torch.save({"rows": self.rows.quantised(), **layers}))

    def load(self, path: Path) -> None:
        tensors = safetensors.torch.load_file(path, str(stream.device()))
        rows = tensors["rows"]
        # `stacks` has the tables of `party` and then its own, which start at zero.
        if self.name == "stacks" and len(rows) == layout("party").bag_count:
            rows = pad(rows, (0, 0, 0, self.rows.layout.bag_count - len(rows)))
        self.rows.load(rows)
        for name, layer in self.layers.items():
            layer.load(tensors[name])
