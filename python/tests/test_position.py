import copy
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

from nmoku import Position


def test_play_and_undo():
    position = Position("connect4", "4455")
    assert position.legal_moves() == list("1234567")
    assert (position.status, position.winner, position.to_move) == ("playing", None, 1)
    for move in "326":
        position.play(move)
    assert (position.status, position.winner, position.to_move, position.legal_moves()) == (
        "won",
        1,
        None,
        [],
    )
    assert sorted(position.winning_lines[0]) == [[3, 1], [4, 1], [5, 1], [6, 1]]
    assert position.undo() == "6"
    assert position == Position("7x6,gravity", ["5", "5", "4", "4", "3", "2"])


def test_arrays_are_indexed_by_coordinates_and_actions_by_the_first_axis_fastest():
    position = Position("4x3x2,k=3,gravity", "2,3 2,3")
    position.play_action(np.int64(3 + 4 * 1))
    stones = position.to_numpy()
    assert (stones.shape, stones[1, 2, 0], stones[1, 2, 1], stones[3, 1, 0], stones.sum()) == (
        (4, 3, 2),
        1,
        2,
        1,
        4,
    )
    assert (position.move_of(7), position.action_of("4,2"), 9 in position.legal_actions()) == (
        "4,2",
        7,
        False,
    )
    assert Position.from_numpy(position.game, stones.astype(float)) == position


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Position("chess"), "neither a preset"),
        (lambda: Position("2^13"), "limit is 12"),
        (lambda: Position("connect4", "4444444"), "move 7: column 4 is full"),
        (lambda: Position("connect4").play("8"), "no column 8"),
        (lambda: Position("connect4").play("4 4"), "more than one move"),
        (lambda: Position("connect4").play_action(-1), "no move number -1"),
        (lambda: Position("connect4").play_action(10**30), "from 0 to 6"),
        (lambda: Position("connect4").undo(), "no move to undo"),
        (lambda: Position.from_numpy("connect4", np.zeros((6, 7))), "shape"),
        (lambda: Position.from_numpy("3,k=3", [1, -1, 0]), "-1 is neither"),
        (lambda: Position.from_numpy("3,k=3", [1, 1, 0]), "counts"),
    ],
)
def test_bad_input_names_its_cause(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()


def test_a_number_is_never_guessed_to_be_a_column_or_an_action():
    with pytest.raises(TypeError, match="play_action"):
        Position("connect4").play(3)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, Position.copy, lambda p: pickle.loads(pickle.dumps(p))]
)
@pytest.mark.parametrize("moves", ["2,2 1,1", "board:x../.o./... 3,3 1,2"])
def test_a_copy_keeps_the_board_and_its_moves_apart(clone, moves):
    original = Position("tictactoe", moves)
    twin = clone(original)
    assert (twin, twin.moves, eval(repr(twin))) == (original, original.moves, original)
    twin.undo()
    assert original == Position("tictactoe", moves) != twin


def test_it_draws_itself():
    assert str(Position("3x2,k=3", "1,1 3,2")) == "2 . . O\n1 X . .\n  1 2 3\nPlayer 1 (X) to move"
    for game, moves, cells in [
        ("5,k=3", "1 5 2 4 3", 5),
        ("connect4", "1212121", 42),
        ("2^5", "1,1,1,1,1 2,1,1,1,1 2,2,1,2,2", 32),
    ]:
        circles = ElementTree.fromstring(Position(game, moves)._repr_svg_()).findall("{*}circle")
        marked = [circle for circle in circles if "stroke-width" in circle.attrib]
        assert (len(circles), len(marked)) == (cells, len(Position(game, moves).winning_lines[0]))
    assert Position("3^12")._repr_svg_() is None
