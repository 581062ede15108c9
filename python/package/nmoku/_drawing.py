"""A position as text and as SVG. A board of three axes or more is a grid of flat slices."""

import math
from collections.abc import Iterator
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

LETTERS = ".XOAHSTUVWYEKLMNP"
COLOURS = ["#b3261e", "#ffd23f", "#0b5cad", "#8fd694", "#6a1b9a", "#ffb4a2"]
MOST_CELLS = 5000
CELL = 26


class Position(Protocol):
    """What is drawn of a `nmoku.Position`, which itself imports this module."""

    game: str
    size: tuple[int, ...]
    winner: int | None
    to_move: int | None
    winning_lines: list[list[list[int]]]
    forbidden: dict[str, str]

    def to_numpy(self) -> NDArray[np.int8]: ...


def _slices(position: Position) -> Iterator[tuple[tuple[int, ...], NDArray[np.int8]]]:
    """Yield each slice's further coordinates from 1, and its stones by column and row."""
    stones = position.to_numpy()
    stones = stones[:, None] if stones.ndim == 1 else stones
    for backwards in np.ndindex(stones.shape[:1:-1]):
        place = backwards[::-1]
        yield tuple(at + 1 for at in place), stones[:, :, *place]


def _title(place: tuple[int, ...]) -> str:
    return f"{'layer' if len(place) == 1 else 'slice'} {','.join(map(str, place))}" if place else ""


def _status(position: Position) -> str:
    if position.winner:
        return f"Player {position.winner} wins ({LETTERS[position.winner]})"
    return f"Player {position.to_move} ({LETTERS[position.to_move]}) to move" if position.to_move else "Draw"


def text(position: Position) -> str:
    if math.prod(position.size) > MOST_CELLS:
        return f"{position!r}\n{_status(position)}"
    lines = []
    for place, stones in _slices(position):
        columns, rows = stones.shape
        table = [[row + 1, *(LETTERS[stone] for stone in stones[:, row])] for row in reversed(range(rows))]
        table.append(["", *range(1, columns + 1)])
        width = len(str(max(columns, rows)))
        lines += [_title(place)] if place else []
        lines += [" ".join(f"{entry:>{width}}" for entry in row) for row in table]
    lines += [f"Forbidden: {move} ({foul})" for move, foul in position.forbidden.items()]
    return "\n".join([*lines, _status(position)])


def _label(x: float, y: float, words: object, style: str = 'fill="#444" font-size="11"') -> str:
    return f'<text x="{x}" y="{y}" dy=".35em" {style}>{words}</text>'


def _cell(x: float, y: float, stone: int, is_winning: bool) -> str:
    if not stone:
        return f'<circle cx="{x}" cy="{y}" r="10" fill="#e4e7eb"/>'
    ring = 'stroke="#000" stroke-width="3.5"' if is_winning else 'stroke="#555"'
    disc = f'<circle cx="{x}" cy="{y}" r="11" fill="{COLOURS[(stone - 1) % len(COLOURS)]}" {ring}/>'
    return disc + _label(x, y, LETTERS[stone], f'fill="{"#fff" if stone % 2 else "#000"}" font-weight="bold"')


def svg(position: Position) -> str | None:
    """Return a picture, or None for a board too large for one."""
    if math.prod(position.size) > MOST_CELLS:
        return None
    columns, rows, across = (*position.size, 1, 1)[:3]
    winning = {
        (*cell, 1) if len(cell) == 1 else tuple(cell) for run in position.winning_lines for cell in run
    }
    slices = list(_slices(position))
    top_margin = CELL if len(position.size) > 2 else CELL // 4
    slice_width, slice_height = (columns + 1) * CELL + CELL // 2, (rows + 1) * CELL + top_margin
    width = max(across * slice_width, 7 * CELL)
    height = len(slices) // across * slice_height + CELL
    parts = [f'<rect width="{width}" height="{height}" fill="#fff"/>']
    for index, (place, stones) in enumerate(slices):
        left, top = index % across * slice_width + CELL / 2, index // across * slice_height + top_margin
        xs = [left + (column + 1) * CELL for column in range(columns)]
        ys = [top + (rows - row - 0.5) * CELL for row in range(rows)]
        parts.append(_label((xs[0] + xs[-1]) / 2, top - CELL / 3, _title(place)))
        parts += [_label(x, ys[0] + CELL * 0.85, column) for column, x in enumerate(xs, 1)]
        parts += [_label(left, y, row) for row, y in enumerate(ys, 1)]
        for (column, row), stone in np.ndenumerate(stones):
            parts.append(_cell(xs[column], ys[row], int(stone), (column + 1, row + 1, *place) in winning))
    for move in position.forbidden:
        column, row = map(int, move.split(","))
        parts.append(_label(xs[column - 1], ys[row - 1], "&#215;", 'fill="#b3261e" font-size="18"'))
    parts.append(_label(width / 2, height - CELL / 2, _status(position), 'fill="#000"'))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" '
        f'font-family="sans-serif" font-size="13" text-anchor="middle" role="img" '
        f'aria-label="{position.game}: {_status(position)}">{"".join(parts)}</svg>'
    )
