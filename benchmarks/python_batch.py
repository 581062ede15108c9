"""Connect Four steps a second from Python, on one thread: `nmoku.Batch` against PettingZoo and OpenSpiel.

At each step every library gives an observation and the legal moves, and plays a random one. Install nmoku
first, or this builds it.
"""

import argparse
import itertools
import random
import time
from collections.abc import Iterator
from statistics import median
from typing import Any

from harness import ROOT, require


def nmoku_steps(size: int) -> Iterator[int]:
    import nmoku

    batch = nmoku.Batch("connect4", size, seed=1)
    while True:
        yield len(batch.step(batch.random_actions()).observations)


def pettingzoo_steps() -> Iterator[int]:
    from pettingzoo.classic.connect_four.connect_four import raw_env

    environment: Any = raw_env()
    while True:
        environment.reset()
        for steps in itertools.count():
            observation, _, is_over, _, _ = environment.last()
            if is_over:
                yield steps
                break
            environment.step(random.choice(observation["action_mask"].nonzero()[0].tolist()))


def open_spiel_steps() -> Iterator[int]:
    import pyspiel

    game = pyspiel.load_game("connect_four")
    while True:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.observation_tensor()
            state.apply_action(random.choice(state.legal_actions()))
        state.returns()
        yield state.move_number()


def speed(steps: Iterator[int], seconds: float) -> float:
    next(steps)
    started, count = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - started) < seconds:
        count += next(steps)
    return count / elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=4096, help="the games in the batch")
    parser.add_argument("--rounds", type=int, default=5, help="how often to alternate the libraries")
    parser.add_argument("--seconds", type=float, default=0.5, help="the time of each library in a round")
    arguments = parser.parse_args()
    peers = {"pettingzoo": "pettingzoo==1.28.0", "pygame": "pygame-ce", "pyspiel": "open_spiel==2.0.2"}
    require({"nmoku": str(ROOT / "python"), **peers})

    libraries = {
        "`nmoku.Batch`": nmoku_steps(arguments.size),
        "PettingZoo, without its wrappers": pettingzoo_steps(),
        "OpenSpiel": open_spiel_steps(),
    }
    rounds = [
        [speed(steps, arguments.seconds) for steps in libraries.values()] for _ in range(arguments.rounds)
    ]
    print("| library | steps a second | nmoku's ratio (median) | lowest |\n| --- | --- | --- | --- |")
    for index, name in enumerate(libraries):
        ratios = [speeds[0] / speeds[index] for speeds in rounds]
        typical = median(speeds[index] for speeds in rounds)
        print(f"| {name} | {typical:,.0f} | {median(ratios):.0f} | {min(ratios):.0f} |")


if __name__ == "__main__":
    main()
