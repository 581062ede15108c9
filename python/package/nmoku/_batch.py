"""Many games stepped at once."""

import copy
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._limits import whole_number
from ._native import Boards, Position


class Step(NamedTuple):
    """A batch after a step. The first axis of each array is the game, and every array is new."""

    observations: NDArray[np.int8]
    """(games, *size, players), as the player to move sees it: see `Batch.observations`."""
    masks: NDArray[np.bool_]
    """(games, actions): which actions are legal."""
    rewards: NDArray[np.float32]
    """(games, players), column 0 for player 1: a winner gets 1 and the losers share -1."""
    ends: NDArray[np.bool_]
    """(games,): which games this step ended. The other arrays but `rewards` show their next games."""
    to_move: NDArray[np.int8]
    """(games,): the number of the player to move, from 1."""


class Batch:
    """`size` games of one kind, stepped at once. A game that ends starts again from the empty board.

    >>> batch = Batch("score4", 4096, seed=1)
    >>> batch.step(batch.random_actions()).observations.shape
    (4096, 4, 4, 4, 2)
    """

    def __init__(self, game: str, size: int, *, seed: int | None = None) -> None:
        empty = Position(game)
        self._size = whole_number("size", size, 1)
        self._players = empty.players
        self._shape = (self._size, *empty.size, empty.players)
        self._game = empty.game
        self._boards = Boards(game, self._size)
        self._random = _generator(seed)

    @property
    def game(self) -> str:
        """The game in its canonical form."""
        return self._game

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return f"Batch({self._game!r}, {self._size})"

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def reset(self, *, seed: int | None = None) -> Step:
        """Empty every board. A seed also restarts `random_actions`."""
        if seed is not None:
            self._random = _generator(seed)
        self._boards.reset()
        return self._report(np.zeros(self._size * self._players, np.float32), np.zeros(self._size, np.bool_))

    def step(self, actions: ArrayLike) -> Step:
        """Play one action number in each game. An illegal one raises ValueError, and no game changes."""
        numbers = np.asarray(actions)
        if numbers.shape != (self._size,):
            raise ValueError(
                f"actions must have shape ({self._size},), one for each game, not {numbers.shape}"
            )
        if numbers.dtype.kind not in "iu":
            raise ValueError(f"actions must be integers, not {numbers.dtype}")
        return self._report(*self._boards.step(numbers.astype(np.int64, copy=False)))

    def random_actions(self) -> NDArray[np.int64]:
        """Choose a legal action in each game, uniformly. The batch's seed repeats the choices."""
        return self._boards.random_actions(self._random.random_raw())

    def observations(self, player: int | None = None) -> NDArray[np.int8]:
        """Return the boards as one player sees them: by default, each game's player to move.

        The shape is (games, *size, players), indexed by coordinates from 0. Plane 0 has a 1 for each of the
        viewer's stones, plane 1 for those of the next player to move after the viewer, and so on.
        """
        viewer = None if player is None else whole_number("player", player, 1, self._players)
        return self._boards.observations(viewer, False).reshape(self._shape)

    def final_observations(self, player: int) -> NDArray[np.int8]:
        """Return a player's view of each game that the latest step ended, as it ended; zeros elsewhere."""
        viewer = whole_number("player", player, 1, self._players)
        return self._boards.observations(viewer, True).reshape(self._shape)

    def masks(self) -> NDArray[np.bool_]:
        """Return which actions are legal, with shape (games, actions)."""
        return self._boards.masks().reshape(self._size, -1)

    def position(self, index: int) -> Position:
        """Return a copy of one game, counted from 0."""
        return self._boards.position(whole_number("index", index, 0, self._size - 1))

    def _report(self, rewards: NDArray[np.float32], ends: NDArray[np.bool_]) -> Step:
        by_player = rewards.reshape(self._size, self._players)
        return Step(self.observations(), self.masks(), by_player, ends, self._boards.to_move())


def _generator(seed: int | None) -> np.random.PCG64:
    return np.random.PCG64(None if seed is None else whole_number("seed", seed, 0))
