"""Which of a game's players are connected, from the gateways' reports."""

from halfboard.game.decide.deadlines import bot_waits_for, tracks_presence
from halfboard.game.state import Game
from halfboard.rules.types import COLORS, Color


class Presence:
    __slots__ = ("_away_after", "last_seen")

    def __init__(self, away_after: int) -> None:
        self.last_seen = dict.fromkeys(COLORS, 0)
        self._away_after = away_after

    def reset(self, game: Game, now: int) -> None:
        """Treat players who are not marked away as seen just now, so that they can reconnect."""
        self.last_seen |= {color: now for color in _expected(game) if color not in game.away}

    def absent(self, game: Game, now: int) -> frozenset[Color]:
        seen = self.last_seen
        return frozenset(it for it in _expected(game) if self._absent_at(game, seen[it]) <= now)

    def next_absence(self, game: Game) -> int | None:
        seen = [self.last_seen[color] for color in _expected(game) if color not in game.away]
        return self._absent_at(game, min(seen)) if seen else None

    def _absent_at(self, game: Game, last_seen: int) -> int:
        return max(last_seen, game.started_at or 0) + self._away_after


def awaited_by_bot(game: Game) -> tuple[Color, ...]:
    """Return the player who is away from a slow game against a house bot, if there is one."""
    return tuple(color for color in game.away if bot_waits_for(game, color))


def _expected(game: Game) -> tuple[Color, ...]:
    if not tracks_presence(game):
        return ()
    return (awaited_by_bot(game) or COLORS) if game.away else COLORS
