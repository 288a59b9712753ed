"""Creating the game that a rematch agrees on."""

import asyncio

from msgspec.structs import replace

from halfboard.bus import commands
from halfboard.bus.connection import Bus
from halfboard.bus.ratings import with_rating
from halfboard.game.decide.seating import rematch_of
from halfboard.game.state import Game


async def create_rematch(bus: Bus, game: Game, rematch_id: str) -> None:
    create = rematch_of(game)
    rated_game = game.id if game.rated and game.result else None
    seats = await asyncio.gather(
        *(
            with_rating(bus, seat, game.mode, after_game=rated_game)
            for seat in create.seats.values()
        )
    )
    create = replace(create, seats=dict(zip(create.seats, seats, strict=True)))
    await commands.send(bus, rematch_id, create, "create")
