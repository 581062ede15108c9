"""The words for how a game turns out, which the native module and the result types share."""

from typing import Literal

Outcome = Literal["win", "draw", "loss", "no-forced-win", "unknown"]
