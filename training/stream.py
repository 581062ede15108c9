"""Runs `train`, the Rust program that plays the games and turns them into batches."""

import functools
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

import safetensors.torch
import torch
from sparse import Message

ROOT = Path(__file__).resolve().parent.parent
NETWORKS = ["cube", "five", "renju", "caro", "lines", "shallow", "space", "turns", "party", "stacks"]


def committed(network: str) -> Path:
    return ROOT / "crates/nmoku/src/engine/weights" / f"{network}.safetensors"


@functools.cache
def program() -> str:
    """The program that NMOKU_TRAIN names, or else a fresh build."""
    if "NMOKU_TRAIN" in os.environ:
        return os.environ["NMOKU_TRAIN"]
    target = ROOT / "target"
    subprocess.run(
        ["cargo", "build", "--release", "-p", "nmoku-training", "--target-dir", target], cwd=ROOT, check=True
    )
    return str(target / "release" / "train")


def output(*arguments: object) -> bytes:
    return subprocess.run([program(), *map(str, arguments)], stdout=subprocess.PIPE, check=True).stdout


def messages(*arguments: object) -> Iterator[Message]:
    """What the program sends: each message is its length in eight bytes, and a file of tensors."""
    command = [program(), *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, pipesize=1 << 20) as process:
        assert process.stdout
        while length := process.stdout.read(8):
            yield safetensors.torch.load(process.stdout.read(int.from_bytes(length, "little")))
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)


def layout(*arguments: object) -> Message:
    (first,) = messages(*arguments)
    return first


def batches(*arguments: object) -> Iterator[Message]:
    """The messages after the layout, on the device that trains."""
    stream = messages(*arguments)
    next(stream)
    for message in stream:
        yield {name: tensor.to(device()) for name, tensor in message.items()}


@functools.cache
def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")
