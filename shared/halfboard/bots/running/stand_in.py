"""Playing at once after an install, when the mind still has minutes of compiling to do."""

from collections.abc import Callable

from halfboard.bots.bot import Choice
from halfboard.bots.running.player import Player
from halfboard.protocol.frames import Frame


class WithStandIn:
    """A plain bot moves for the real one, which hears every frame and takes over when it can."""

    def __init__(
        self, real: Player, player_named: Callable[[str], Player], is_away: Callable[[], bool]
    ) -> None:
        self._real = real
        self._player_named = player_named
        self._is_away = is_away
        self._stand_in: Player | None = None

    def observe(self, frame: Frame) -> None:
        self._real.observe(frame)
        if self._is_away():
            name = "casual" if frame.mode == "fog" else "sentry"
            self._stand_in = self._stand_in or self._player_named(name)
            self._stand_in.observe(frame)

    async def choose(self, frame: Frame) -> Choice:
        return await self._present.choose(frame)

    async def accepts_draw(self, frame: Frame) -> bool:
        return await self._present.accepts_draw(frame)

    @property
    def _present(self) -> Player:
        return self._stand_in if self._stand_in and self._is_away() else self._real
