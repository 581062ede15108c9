"""Connect Four positions with their exact scores: `python labelled_data.py [FILE.npz] [COUNT]`."""

import sys

import numpy as np

import nmoku

STONES = 20


def main(path: str = "labelled.npz", count: str = "1000") -> None:
    batch = nmoku.Batch("connect4", 256, seed=1)
    positions: list[nmoku.Position] = []
    observations = []
    while len(positions) < int(count):
        step = batch.step(batch.random_actions())
        for game in np.flatnonzero(step.observations.sum(axis=(1, 2, 3)) == STONES)[
            : int(count) - len(positions)
        ]:
            positions.append(batch.position(game))
            observations.append(step.observations[game])

    # Scores, like observations, are for the player to move.
    scores = np.array([solution.score for solution in nmoku.solve_many(positions)], np.int8)
    np.savez_compressed(path, observations=np.stack(observations), scores=scores)
    print(f"{len(scores)} positions: {sum(scores > 0)} won, {sum(scores == 0)} drawn, {sum(scores < 0)} lost")


if __name__ == "__main__":
    main(*sys.argv[1:])
