import json
import subprocess

import generations
import move_order
import pytest
import safetensors.torch
import stream
import torch
import tune
from duel import Pairs, duel
from network import POLICY_UNIT, SCORE_UNIT, Network


@pytest.mark.parametrize("name", stream.NETWORKS)
def test_rust_and_pytorch_give_the_same_outputs(name, tmp_path):
    weights, games, network = stream.committed(name), tmp_path / "games", Network(name)
    games.write_bytes(stream.output("play", name, weights, "--games", 8, "--nodes", 20))
    network.load(weights)
    batch = next(stream.batches("batches", name, "--check", weights, games))
    with torch.no_grad():
        scores, priors = network(batch)
    tolerance = 1.5
    # Scores that hardly differ would agree whatever the network computed.
    assert len(scores) > 20 and (scores * SCORE_UNIT).std() > 10 * tolerance
    assert ((scores * SCORE_UNIT).clamp(-2000, 2000) - batch["scores"]).abs().max() < tolerance
    assert (priors * POLICY_UNIT - batch["priors"]).abs().max() < 3.5


def test_stacks_may_start_from_party_but_from_no_other_network():
    network = Network("stacks")
    network.load(stream.committed("party"))
    rows, start = network.rows.quantised(), safetensors.torch.load_file(stream.committed("party"))["rows"]
    assert torch.equal(rows[: len(start)], start) and not rows[len(start) :].any()
    for name, other in [("stacks", "five"), ("cube", "party")]:
        with pytest.raises(ValueError, match="rows"):
            Network(name).load(stream.committed(other))


def test_a_move_order_is_learned_and_ranks_as_in_rust(tmp_path):
    game, trust = "connect4", 22 / 16
    samples, weights = tmp_path / "samples", tmp_path / "weights"
    samples.write_bytes(stream.output("move-order", "label", game, "--nodes", 300_000, "--hardest", 3000))
    source, order = ["move-order", "batches", game, samples], move_order.MoveOrder(game)
    before = move_order.descent.validate(order, stream.batches(*source, "--held-out"))
    move_order.descent.fit(order, stream.batches(*source, "--epochs", 8), 0.03, decay=0.05, damping=1e-4)
    assert (
        move_order.descent.validate(order, stream.batches(*source, "--held-out"))["merit"]
        > before["merit"] + 0.05
    )
    order.save(weights)
    batch = next(stream.batches(*source, "--held-out", "--check", weights))
    assert (order(batch).detach() * move_order.NETWORK_UNIT * trust - batch["ranks"]).abs().max() < 3


def test_a_move_order_is_refused_for_a_board_of_over_64_cells(tmp_path, capfd):
    with pytest.raises(subprocess.CalledProcessError):
        move_order.main(["9x8,gravity", str(tmp_path), "1e4:1e3"])
    assert "up to 64 cells" in capfd.readouterr().err


def test_generations_learn_from_nothing_and_resume_on_dask(tmp_path, capsys):
    common = ["cube", "--folder", str(tmp_path), "--generations", "1", "--games", "300", "--nodes", "40"]
    common += ["--proof-nodes", "100", "--epochs", "3", "--rate", "0.02", "--pairs", "0"]
    generations.main([*common, "--start", "blank"])
    with generations.distributed.LocalCluster(
        processes=False, dashboard_address=None, protocol="tcp", host="127.0.0.1"
    ) as cluster:
        generations.main([*common, "--tasks", "2", "--scheduler", cluster.scheduler_address])
    assert [json.loads(line)["generation"] for line in capsys.readouterr().out.splitlines()] == [1, 2]
    assert (safetensors.torch.load_file(tmp_path / "2-1.games")["outcomes"].abs() == 1).any()
    assert duel("cube", (tmp_path / "2.safetensors", tmp_path / "0.safetensors"), 40, 100).score > 0.7


def five_games(*options):
    """Each game's moves, and how many of them came before its first search."""
    file = stream.output("play", "five", stream.committed("five"), "--games", 60, "--nodes", 100, *options)
    tensors = safetensors.torch.load(file)
    played, best = (tensors[name].split(tensors["lengths"].tolist()) for name in ["played", "best"])
    return [
        (moves.tolist(), int((found >= 0).int().argmax())) for moves, found in zip(played, best, strict=True)
    ]


def test_a_sequel_starts_with_the_moves_of_the_game_before():
    assert max(opening for _, opening in five_games()) < 14
    games = five_games("--sequels", 1, "--breadth", 8)
    late = [place for place, (_, opening) in enumerate(games) if opening >= 20]
    assert len(late) > 10
    assert all(games[place][0][:18] == games[place - 1][0][:18] for place in late)


def test_sprt_tells_a_gain_from_a_loss():
    assert tune.sprt(lambda *_: Pairs((5, 5, 15, 10, 15)), {}, {}, 15, 5000)[0] == "accepted"
    assert tune.sprt(lambda *_: Pairs((10, 10, 10, 10, 10)), {}, {}, 15, 5000)[0] == "rejected"


def test_spsa_finds_the_best_value():
    def match(pairs, _, settings):
        own, theirs = (abs(setting["margin"] - 140) for setting in settings)
        return Pairs((0, 0, pairs - 1, 0, 1) if own < theirs else (1, 0, pairs - 1, 0, 0))

    assert tune.spsa(match, {"margin": 100}, 800, 0.02)["margin"] == pytest.approx(140, abs=3)
