import copy
import pickle

import numpy as np
import pytest
from helpers import view
from pettingzoo.test import api_test, seed_test

from nmoku.pettingzoo import env

GAMES = ["line", "connect4", "score4", "9x7,gravity,players=3", "7x7,renju", "7x7,k=6,stones=1:2"]


def episode(environment):
    """Each agent's turns to the end, as (agent, observation, reward, is_over)."""
    turns = []
    for agent in environment.agent_iter():
        observation, reward, is_over, _, _ = environment.last()
        turns.append((agent, observation["observation"].tolist(), reward, is_over))
        environment.step(
            None if is_over else environment.action_space(agent).sample(observation["action_mask"])
        )
    return turns


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("opening_plies", [0, 2])
@pytest.mark.parametrize("game", GAMES)
def test_pettingzoos_own_tests_pass(game, opening_plies):
    api_test(env(game, opening_plies=opening_plies), num_cycles=200)
    seed_test(lambda: env(game, opening_plies=opening_plies))


@pytest.mark.parametrize("game", GAMES)
def test_every_agent_sees_every_move_from_its_own_side(game):
    environment = env(game)
    environment.reset()
    for stones, action in enumerate([0, 1, 3], 1):
        environment.step(action)
        position = environment.unwrapped.position
        for player, agent in enumerate(environment.agents, 1):
            observation = environment.observe(agent)
            assert np.array_equal(observation["observation"], view(position, player))
            assert observation["observation"].sum() == stones
            assert observation["action_mask"].any() == (player == position.to_move)


@pytest.mark.parametrize(
    ("game", "actions", "rewards"),
    [
        ("7,k=2,players=3", [0, 2, 6, 4, 3], [-0.5, 1, -0.5]),
        ("4,k=2,misere", [0, 3, 1], [-1, 1]),
        ("3,k=3", [0, 1, 2], [0, 0]),
    ],
)
def test_at_the_end_every_agent_gets_its_reward_and_its_own_view(game, actions, rewards):
    environment = env(game)
    environment.reset()
    for action in actions:
        environment.step(action)
    position = environment.unwrapped.position
    expected = [
        (f"player_{index}", view(position, index + 1).tolist(), reward, True)
        for index, reward in enumerate(rewards)
    ]
    assert sorted(episode(environment)) == expected


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_copy_keeps_the_board_and_a_seed_repeats_the_episode(clone):
    environment = env("score4", opening_plies=5)
    environment.reset(seed=1)
    twin = clone(environment)
    turns = episode(environment)
    assert episode(twin) == turns
    environment.reset(seed=1)
    assert episode(environment) == turns
    environment.reset(seed=2)
    assert episode(environment) != turns


def test_an_illegal_action_changes_nothing():
    environment = env("tictactoe", render_mode="ansi")
    environment.reset()
    environment.step(4)
    with pytest.raises(ValueError, match="cell 2,2 is taken"):
        environment.step(4)
    assert (environment.agent_selection, environment.render().count("X")) == ("player_1", 1)


@pytest.mark.parametrize("game", GAMES)
def test_every_state_is_in_the_state_space(game):
    environment = env(game)
    environment.reset(seed=1)
    episode(environment)
    assert environment.state().any() and environment.state_space.contains(environment.state())


def test_an_agent_is_selected_for_each_stone_of_its_turn():
    environment = env("connect6")
    environment.reset(seed=1)
    assert "".join(agent[-1] for agent, *_ in episode(environment)[:7]) == "0110011"
