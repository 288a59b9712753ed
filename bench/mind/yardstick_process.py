"""Run by an earlier release's Python: reads frames from `yardstick.py`, and writes tries."""

import random
import sys

import msgspec

from halfboard.bots.loader import find_bot
from halfboard.client import Frame

for line in sys.stdin.buffer:
    start, frames = msgspec.json.decode(line, type=tuple[tuple[str, int, bool] | None, list[Frame]])
    if start:
        name, seed, is_hurried = start
        bot = find_bot(name)(random.Random(seed))
        if is_hurried:
            bot.efforts = bot.efforts[-1:]
    for frame in frames:
        bot.observe(frame)
        latest = frame
    move = bot.choose(latest)
    print(msgspec.json.encode(move and move.uci()).decode(), flush=True)
