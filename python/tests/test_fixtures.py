"""What released versions stored. The fixtures are never rewritten."""

import pickle
import shutil
from pathlib import Path

import nmoku
from nmoku import Position

FIXTURES = Path(__file__).parents[2] / "tests" / "fixtures" / "v1"


def test_stored_results_answer_without_a_search(tmp_path):
    path = shutil.copy(FIXTURES / "results.sqlite", tmp_path)
    positions = [Position("5x4,gravity"), Position("connect4", "4455"), Position("4x4,k=3")]
    assert "unknown" in {each.outcome for each in nmoku.solve_many(positions, time=0)}
    stored = nmoku.solve_many(positions, time=0, results=path)
    assert [each.outcome for each in stored] == ["draw", "win", "win"]
    assert stored == nmoku.solve_many(positions, memory=16)


def test_pickles_open_whole():
    position, solution, batch = pickle.loads((FIXTURES / "python.pickle").read_bytes())
    assert position == Position("score4", "1,1 4,4 1,1")
    assert (solution.outcome, solution.plies) == ("win", 3)
    assert [batch.position(game) for game in range(2)] == [
        Position("connect4"),
        Position("connect4", "1234567"),
    ]
    assert batch.final_observations(1)[0, 0, :4, 0].all()
    assert batch.step(batch.random_actions()).observations.shape == (2, 7, 6, 2)
