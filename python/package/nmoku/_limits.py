"""The limits that every search takes, checked once."""

import operator
from dataclasses import dataclass
from typing import SupportsIndex

LARGEST = 2**64 - 1


def whole_number(name: str, value: SupportsIndex, least: int, most: int = LARGEST) -> int:
    """Return an integer argument, or raise an error that names it."""
    if not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if not least <= operator.index(value) <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return operator.index(value)


@dataclass(frozen=True)
class Limits:
    time: float | None = None
    nodes: int | None = None
    threads: int | None = None
    memory: int | None = None
    seed: int | None = None

    def __post_init__(self) -> None:
        if self.time is not None and not self.time >= 0:
            raise ValueError(f"time must be a number of seconds, such as 0.5, not {self.time}")
        ranges = {"nodes": (0, LARGEST), "threads": (1, 1024), "memory": (1, 2**32 - 1), "seed": (0, LARGEST)}
        for name, (least, most) in ranges.items():
            if getattr(self, name) is not None:
                whole_number(name, getattr(self, name), least, most)
