"""Scores as one player, the hero, sees them. With three players or more, 0 is "no forced win"."""

from ._native import Position, final_score
from ._search import Solution


def after(position: Position, move: str) -> Position:
    child = position.copy()
    child.play(move)
    return child


def is_solvable_for(position: Position, hero: int) -> bool:
    """Whether `solve` tells the hero's score. Among three or more, it speaks only of the player to move."""
    return position.players == 2 or position.to_move in (hero, None)


def hero_bounds(position: Position, solution: Solution, hero: int) -> tuple[int, int]:
    if (score := final_score(position, hero)) is not None:
        return score, score
    low, high = solution.bounds
    return (low, high) if position.to_move == hero else (-high, -low)
