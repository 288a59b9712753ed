import asyncio

import pytest

from halfboard.game.ids import new_id
from halfboard.protocol.games import ClockChoice
from halfboard.protocol.tournaments import NewTournament
from halfboard.stores import people
from halfboard.stores.games import GAMES
from halfboard.tournament.commands import Advance, Join, Start
from halfboard.tournament.events import Created
from halfboard_tournament.director import Director
from halfboard_tournament.games import TournamentGames
from halfboard_tournament.removed import RemovedPlayers


@pytest.mark.parametrize(
    ("removed", "result"), [(["white"], "0-1"), (["black"], "1-0"), (["white", "black"], "0-0")]
)
async def test_a_player_who_is_banned_between_pairing_and_creation_forfeits(bus, removed, result):
    director = Director(bus, new_id(), TournamentGames(bus, 1000), RemovedPlayers(bus))
    host, guest = new_id(), new_id()
    terms = NewTournament("blind", ClockChoice(60), name="Cup", format="round_robin")
    for command in (Created(host, terms), Join(host), Join(guest), Start(host), Advance()):
        await director.writer.execute(command)
    [game] = director.writer.state.open_games.values()
    for side in removed:
        await people.record(bus, getattr(game, side), "ban")

    await asyncio.wait_for(director.run(), 10)

    assert (game.result, game.forfeit, game.unplayed) == (result, True, True)
    assert await GAMES.is_empty(bus)
