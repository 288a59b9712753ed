"""An earlier release's bots as opponents, each in a process of that release's own Python.

Install the release anywhere, and name its interpreter in `YARDSTICK_PYTHON`.
"""

import os
import subprocess
from functools import cache
from pathlib import Path

import chess
import msgspec
from msgspec.structs import replace

from halfboard.bots.bot import Bot


@cache
def _process(side):
    program = Path(__file__).with_name("yardstick_process.py")
    command = [os.environ["YARDSTICK_PYTHON"], "-I", program]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


class General(Bot):
    name = "general"
    is_hurried = False

    def __init__(self, rng):
        super().__init__(rng)
        self._start = [self.name, rng.getrandbits(64), self.is_hurried]
        self._unseen = []

    def observe(self, frame):
        if frame.variant.draws == "move_limit":  # which 1242091 knows by its older name
            frame = replace(frame, variant=replace(frame.variant, draws="never"))
        self._unseen.append(frame)

    def choose(self, frame):
        process = _process(frame.you)
        process.stdin.write(msgspec.json.encode([self._start, self._unseen]) + b"\n")
        process.stdin.flush()
        self._start, self._unseen = None, []
        move = msgspec.json.decode(process.stdout.readline())
        return move and chess.Move.from_uci(move)


class HurriedGeneral(General):
    """At its least effort, which has the same style and costs a tenth."""

    is_hurried = True


class Recon(General):
    name = "recon"


class Scout(General):
    name = "scout"


class Sentry(General):
    name = "sentry"


class Lookout(General):
    name = "lookout"
