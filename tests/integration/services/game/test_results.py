import chess

from halfboard.bus import commands
from halfboard.game.commands import Act, Create
from halfboard.game.events import InTournament, Seat
from halfboard.game.ids import new_id
from halfboard.stores.queues import ARCHIVE_RESULTS, TOURNAMENT_RESULTS
from halfboard_game import service
from testkit.client import eventually

SEATS = {"w": Seat("white"), "b": Seat("black")}


async def test_only_a_tournaments_games_wait_for_the_tournament_service(bus, nats_settings):
    games = {new_id(): None, new_id(): InTournament(new_id(), 60_000)}

    async def waiting(queue):
        return {it.rpartition(".")[2] for it in await bus.subjects(queue.name, queue.everything)}

    async def are_published():
        return await waiting(ARCHIVE_RESULTS) == set(games) and await waiting(TOURNAMENT_RESULTS)

    async with service.running(nats_settings):
        for game, tournament in games.items():
            create = Create("blind", chess.STARTING_FEN, None, SEATS, tournament=tournament)
            await commands.send(bus, game, create, "create")
            await commands.send(bus, game, Act("w", "resign"), "resign")
        assert await eventually(are_published) == {list(games)[1]}
