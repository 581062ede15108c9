"""Exact values for many positions."""

import itertools
from collections import deque
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ._native import Position
from ._search import Method, Solution
from ._store import Location, Store, open_store
from ._workers import Workers, workers

if TYPE_CHECKING:
    from distributed import Client

LARGEST_TASK = 1000


def checked_copies(positions: Iterable[Position]) -> list[Position]:
    """Copy positions as they come, since a generator may yield one object again and again."""
    copies = []
    for index, position in enumerate(positions):
        if not isinstance(position, Position):
            raise TypeError(
                f"item {index} is {position!r}, not a Position such as Position('connect4', '44')"
            )
        copies.append(position.copy())
    return copies


def solve_many(
    positions: Iterable[Position],
    *,
    weak: bool = False,
    book: bool = True,
    time: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
    client: "Client | None" = None,
    results: Location = None,
) -> list[Solution]:
    """Solve positions in parallel, and return their solutions in the same order.

    They run on `threads` threads (default: every core) that share `memory` MiB or, given a Dask `client`, on
    its cluster with `memory` MiB a thread. `time` limits each position. `results` names an SQLite file that
    keeps each solution as it is found; positions that it already has are not solved again.
    """
    distinct: dict[tuple[str, str], tuple[int, Position]] = {}
    places = [
        distinct.setdefault((position.game, position.board), (len(distinct), position))[0]
        for position in checked_copies(positions)
    ]
    with workers(client, threads, memory) as pool, open_store(results) as store:
        solutions = _solve_all(
            [each for _, each in distinct.values()], pool.method(weak, book, time), pool, store
        )
    return [solutions[place] for place in places]


def _solve_all(positions: list[Position], method: Method, pool: Workers, store: Store) -> dict[int, Solution]:
    solutions = {place: saved for place, each in enumerate(positions) if (saved := store.find(each, method))}
    games = [position.game for position in positions]
    waiting = deque(
        sorted((place for place in range(len(games)) if place not in solutions), key=games.__getitem__)
    )
    while waiting or pool.running:
        # A second task for each slot is ready when the first ends. Tasks shrink towards the end of the job.
        while waiting and len(pool.running) < 2 * pool.slots:
            size = min(len(waiting) // (4 * pool.slots) + 1, LARGEST_TASK)
            game = games[waiting[0]]
            size = sum(games[place] == game for place in itertools.islice(waiting, size))
            task = tuple(waiting.popleft() for _ in range(size))
            pool.start(task, method, [positions[place] for place in task])
        for task, found in pool.finished():
            solved = dict(zip(task, found, strict=False))
            store.save((positions[place], solution) for place, solution in solved.items())
            solutions |= solved
            waiting.extendleft(reversed(task[len(found) :]))
    return solutions
