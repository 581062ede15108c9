"""A bot that plays a match against level 3: `python bot_match.py [GAME] [GAMES]`. Change `choose`."""

import sys
from collections import Counter

import nmoku


def choose(position: nmoku.Position, seed: int) -> str:
    """Return the move after which random games most often end in a win for us."""
    us = (position.to_move or 1) - 1

    def wins_after(move: str) -> int:
        position.play(move)
        wins = nmoku.simulate(position, 2000, seed=seed, threads=1).wins[us]
        position.undo()
        return wins

    return max(position.legal_moves(), key=wins_after)


def main(game: str = "connect4", games: str = "10") -> None:
    results: Counter[str] = Counter()
    for seed in range(int(games)):
        position = nmoku.Position(game)
        us = seed % position.players + 1
        while position.to_move is not None:
            is_our_turn = position.to_move == us
            position.play(
                choose(position, seed) if is_our_turn else nmoku.best_move(position, level=3, seed=seed)
            )
        results["drawn" if position.winner is None else "won" if position.winner == us else "lost"] += 1
    print(f"won {results['won']}, drawn {results['drawn']}, lost {results['lost']}")


if __name__ == "__main__":
    main(*sys.argv[1:])
