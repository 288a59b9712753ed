"""The wall clock, read in one place. The rules are only ever handed its reading."""

import time


def now_ms() -> int:
    return time.time_ns() // 1_000_000
