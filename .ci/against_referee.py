"""Holds nmoku against a second implementation of the rules: against_referee.py BINARY FOLDER RULE_SETS.

FOLDER has `referee.py`. The rule sets are random, and each has `renju`, `caro` or `stones=`.
"""

import importlib
import json
import random
import subprocess
import sys
from collections import Counter
from typing import Any

LATE = 6


def random_game(rng: random.Random) -> str:
    if rng.random() < 0.2:
        return f"{rng.randint(5, 10)}x{rng.randint(4, 9)},k=5,renju"
    size = rng.choice(
        [[rng.randint(7, 14)], [rng.randint(4, 7), rng.randint(3, 6)], [4, 3, rng.randint(2, 3)]]
    )
    words = ["x".join(map(str, size)), f"k={rng.randint(3, 4)}"]
    words += [word for word in ["gravity"] * (len(size) > 1) + ["exact", "wrap=1"] if rng.random() < 0.3]
    words += rng.choice([[], [], [], ["misere"], ["players=3"]])
    stones = f"stones={rng.randint(1, 3)}:{rng.randint(2, 3)}"
    return ",".join(words + rng.choice([["caro"], [stones], ["caro", stones]]))


def text(moves: list[tuple[int, ...]]) -> list[str]:
    return [",".join(map(str, move)) for move in moves]


def expectations(referee: Any, game: str, rng: random.Random) -> tuple[dict[str, Any], dict[str, int]]:
    """Play a random game that puts its end off, and return what `show` and `solve` must say along it."""
    state = referee.Game(referee.Rules.parse(game))
    played: list[tuple[int, ...]] = []
    shown: dict[str, Any] = {}
    scores: dict[str, int] = {}
    while True:
        moves, legal = " ".join(text(played)) or "-", state.legal()
        empty = [move for move in state.rules.moves if state.landing(move) and not state.winner]
        shown[moves] = {
            "status": state.status,
            "winner": state.winner,
            "to_move": state.to_move if legal else None,
            "legal": text(legal),
            "forbidden": text([move for move in empty if move not in legal]),
        }
        if not legal:
            return shown, scores
        if state.rules.players == 2 and state.rules.cells - len(played) <= LATE:
            scores[moves] = state.score({})
        for move in rng.sample(legal, len(legal)):
            state.play(move)
            is_quiet = not state.winner
            state.undo()
            if is_quiet:
                break
        state.play(move)
        played.append(move)


def answers(binary: str, command: str, game: str, positions: list[str]) -> list[Any]:
    arguments = [binary, command, game, "--file", "-", "--json"]
    lines = "".join(f"{position}\n" for position in positions)
    output = subprocess.run(arguments, input=lines, text=True, check=True, stdout=subprocess.PIPE).stdout
    return [json.loads(line) for line in output.splitlines()]


def main(binary: str, folder: str, count: str) -> None:
    sys.path.insert(0, folder)
    sys.dont_write_bytecode = True
    referee, rng = importlib.import_module("referee"), random.Random(1)
    games: set[str] = set()
    seen: Counter[str] = Counter()
    while len(games) < int(count):
        games.add(game := random_game(rng))
        shown, scores = expectations(referee, game, rng)
        for (moves, wanted), found in zip(
            shown.items(), answers(binary, "show", game, list(shown)), strict=True
        ):
            if {key: found[key] for key in wanted} != wanted:
                sys.exit(f"{game} {moves}: {found}, but the referee says {wanted}")
            seen.update({"positions": 1, "forbidden points": len(wanted["forbidden"])})
        solved = answers(binary, "solve", game, list(scores)) if scores else []
        for (moves, score), found in zip(scores.items(), solved, strict=True):
            if found["score"] != score:
                sys.exit(f"{game} {moves}: {found}, but the referee scores it {score}")
            seen["scores"] += 1
    print(f"{len(games)} rule sets agree:", ", ".join(f"{number} {name}" for name, number in seen.items()))


if __name__ == "__main__":
    main(*sys.argv[1:])
