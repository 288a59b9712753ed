"""The wall clock. The rules never read it: they are passed the time."""

import time


def now_ms() -> int:
    return time.time_ns() // 1_000_000
