"""n-in-a-row in any number of dimensions, for any number of players.

>>> import nmoku
>>> nmoku.solve(nmoku.Position("connect4", "4455")).score
18

`nmoku.pettingzoo` and `nmoku.kaggle` are imported separately.
"""

from ._batch import Batch, Step
from ._grading import Grade, grade
from ._many import solve_many
from ._native import Position, __version__, free_memory
from ._search import MoveValue, Simulation, Solution, analyze, best_move, simulate, solve
from ._split import solve_split

__all__ = [
    "Batch",
    "Grade",
    "MoveValue",
    "Position",
    "Simulation",
    "Solution",
    "Step",
    "__version__",
    "analyze",
    "best_move",
    "free_memory",
    "grade",
    "simulate",
    "solve",
    "solve_many",
    "solve_split",
]

# Pickles and help name the public place, so that private modules can move.
for _class in (Batch, Grade, MoveValue, Simulation, Solution, Step):
    _class.__module__ = __name__
