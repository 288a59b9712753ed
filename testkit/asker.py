"""Bots that ask "any?"."""

from halfboard.client import ASK_ANY, Bot, tries


class Asker(Bot):
    """Asks whenever it may, and then makes the first try that has not failed."""

    def choose(self, frame):
        if frame.can_ask_any:
            return ASK_ANY
        return next(it for it in tries(frame) if it.uci()[:4] not in frame.failed_tries)


class Pest(Bot):
    def choose(self, frame):
        return ASK_ANY
