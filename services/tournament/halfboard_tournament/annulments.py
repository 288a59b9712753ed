"""Carrying the annulment of a game into its tournament."""

from contextlib import suppress

from halfboard.bus import annulments, contracts
from halfboard.bus.connection import Bus
from halfboard.refusal import Refusal, Unavailable
from halfboard_tournament.model.commands import Annul
from halfboard_tournament.registry import Registry
from halfboard_tournament.writer import NoSuchTournament


class AnnulmentFollower:
    """It reads the stored annulments, so that one made while the service was down counts too."""

    def __init__(self, bus: Bus, registry: Registry) -> None:
        self._bus = bus
        self._registry = registry
        self._done: set[str] = set()
        self._position = 0

    async def catch_up(self) -> None:
        info = await self._bus.stream_info(annulments.STREAM)
        if info is None or info.state.last_seq == self._position:
            return
        for annulment in await annulments.read_annulments(self._bus):
            if annulment.game not in self._done:
                await self._carry(annulment.game)
                self._done.add(annulment.game)
        self._position = info.state.last_seq

    async def _carry(self, game: str) -> None:
        try:
            fixture = (await contracts.GET_FINAL_STATE.call(self._bus, game)).fixture
        except Unavailable:
            raise
        except Refusal:  # as after a restore from before the game
            return
        if fixture:
            with suppress(NoSuchTournament):
                await self._registry.execute(fixture.tournament, Annul(game))
