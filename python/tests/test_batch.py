import copy
import pickle

import numpy as np
import pytest
from helpers import view

from nmoku import Batch, Position


def same(first, second):
    return all(np.array_equal(a, b) for a, b in zip(first, second, strict=True))


@pytest.mark.parametrize(
    "game",
    [
        "line",
        "connect4",
        "4x3x2,k=3,gravity,players=3",
        "3x3,misere",
        "6x4,k=3,exact,wrap",
        "6x6,renju",
        "5x5,k=3,caro",
        "4x4,stones=1:2",
        "5x4,gravity,players=3,stones=2",
    ],
)
def test_a_batch_plays_as_positions_do(game):
    batch = Batch(game, 5, seed=1)
    positions = [Position(game) for _ in range(len(batch))]
    players, ended = range(1, positions[0].players + 1), 0
    for _ in range(100):
        actions = batch.random_actions()
        step = batch.step(actions)
        for index, position in enumerate(positions):
            position.play_action(actions[index])
            assert step.ends[index] == (position.to_move is None)
            rewards = [1 if each == position.winner else -1 / (len(players) - 1) for each in players]
            assert step.rewards[index].tolist() == (rewards if position.winner else [0] * len(players))
            for player in players:
                assert np.array_equal(
                    batch.final_observations(player)[index], view(position, player) * step.ends[index]
                )
            if step.ends[index]:
                position = positions[index] = Position(game)
                ended += 1
            assert (batch.position(index).moves, step.to_move[index]) == (position.moves, position.to_move)
            assert np.array_equal(step.observations[index], view(position, position.to_move))
            assert np.array_equal(batch.observations(2)[index], view(position, 2))
            assert np.flatnonzero(step.masks[index]).tolist() == position.legal_actions()
    assert ended > 5


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([1, 1, 0], "game 2: cell 1,1 is taken"),
        ([1, -1, 1], "game 1: there is no move number -1"),
        (np.array([1, 1, 9], np.uint8), "game 2: there is no move number 9"),
        ([1, 1], "shape"),
        ([1.0, 1.5, 1.0], "integers"),
    ],
)
def test_an_illegal_action_names_its_game_and_changes_nothing(actions, message):
    batch = Batch("tictactoe", 3)
    batch.step([0, 0, 0])
    with pytest.raises(ValueError, match=message):
        batch.step(actions)
    assert [batch.position(index).moves for index in range(3)] == [["1,1"]] * 3


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda batch: pickle.loads(pickle.dumps(batch))])
def test_a_copy_goes_on_as_the_original_does(clone):
    batch = Batch("tictactoe", 16)
    for _ in range(7):
        batch.step(batch.random_actions())
    twin = clone(batch)
    assert np.array_equal(twin.final_observations(1), batch.final_observations(1))
    for _ in range(20):
        assert same(batch.step(batch.random_actions()), twin.step(twin.random_actions()))


def test_a_seed_repeats_the_games_and_steps_keep_their_arrays():
    batch = Batch("score4", 8, seed=3)
    first = [batch.step(batch.random_actions()) for _ in range(40)]
    assert not batch.reset(seed=3).observations.any()
    assert all(same(step, batch.step(batch.random_actions())) for step in first)


@pytest.mark.parametrize("size", [0, -1, 10**12])
def test_a_size_past_the_limits_is_refused(size):
    with pytest.raises(ValueError, match=r"size|limit"):
        Batch("connect4", size)


def test_a_forbidden_point_is_named_masked_and_refused():
    position, batch = Position("renju", "f8 a1 g8 c1 h6 e1 h7 g1"), Batch("renju", 1)
    assert position.forbidden == {"8,8": "double-three"}
    assert "8,8 (double-three)" in str(position) and position._repr_svg_().count("&#215;") == 1
    for move in position.moves:
        step = batch.step([position.action_of(move)])
    assert not step.masks[0, position.action_of("h8")]
    with pytest.raises(ValueError, match="forbid"):
        batch.step([position.action_of("h8")])
    assert batch.step([position.action_of("o15")]).masks[0, position.action_of("h8")]
