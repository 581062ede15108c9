"""Sums over lists of rows, which is most of what nmoku's networks compute."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, cast

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

Message = dict[str, Tensor]


@dataclass(frozen=True)
class Incidence:
    """A matrix of ones, as a list of items for each bag and a list of bags for each item.

    With both, a gradient is one more sum over bags, which is far quicker than PyTorch's own scatter.
    """

    starts: Tensor
    items: Tensor
    back_starts: Tensor
    back_items: Tensor

    @staticmethod
    def of(message: Message, name: str) -> Incidence:
        return Incidence(
            *(message[f"{name}.{part}"] for part in ["starts", "items", "back.starts", "back.items"])
        )

    @property
    def bag_count(self) -> int:
        return len(self.starts)

    @property
    def item_count(self) -> int:
        return len(self.back_starts)

    @property
    def transposed(self) -> Incidence:
        return Incidence(self.back_starts, self.back_items, self.starts, self.items)

    def __matmul__(self, rows: Tensor) -> Tensor:
        return cast(Tensor, cast(Any, _Product).apply(rows, self))

    def log_softmax(self, logits: Tensor) -> Tensor:
        """Normalises the logits of each bag, where every item is in just one."""
        owners = self.back_items.long()
        tops = logits.new_zeros(self.bag_count).scatter_reduce(
            0, owners, logits.detach(), "amax", include_self=False
        )
        logits = (logits - tops[owners])[:, None]
        return (logits - self.transposed @ (self @ logits.exp()).log())[:, 0]


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, incidence: Incidence) -> Tensor:
        context.incidence = incidence
        return embedding_bag(incidence.items, rows.detach().contiguous(), incidence.starts, mode="sum")

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return context.incidence.transposed @ gradients[0], None


class Table(torch.nn.Module):
    """Rows of integers in `unit`ths, each learned as a sum of parts, of which the first is its own."""

    def __init__(self, layout: Incidence, width: int, unit: int, spread: float) -> None:
        super().__init__()
        self.layout, self.unit = layout, unit
        parts = torch.randn(layout.item_count, width) * spread
        parts[: layout.bag_count] = 0
        self.parts = torch.nn.Parameter(parts)

    def forward(self, batch: Message, name: str) -> Tensor:
        """The sum of each bag's rows, rounded as they will be stored."""
        rows = Incidence.of(batch, f"{name}.parts") @ self.parts
        error = (rows.detach() * self.unit).round() / self.unit - rows.detach()
        return Incidence.of(batch, name) @ (rows + error)

    def quantised(self) -> Tensor:
        return ((self.layout @ self.parts.detach().cpu()) * self.unit).round().short()

    def load(self, rows: Tensor) -> None:
        if len(rows) != self.layout.bag_count:
            raise ValueError(f"the weights have {len(rows)} rows, and this network {self.layout.bag_count}")
        with torch.no_grad():
            self.parts.zero_()[: self.layout.bag_count] = rows / self.unit
