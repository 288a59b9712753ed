"""Reading and writing games' logs behind the services' backs."""

import msgspec

from halfboard.stores.games import GAMES


async def entries_of(bus, game_id):
    part = GAMES.part_for(game_id)
    last = await part.last(bus, game_id)
    return [stored.entry for stored in await part.read(bus, last)] if last else []


async def store_entries(bus, entries):
    await GAMES.load(bus, ((entry.game, msgspec.json.encode(entry)) for entry in entries))
