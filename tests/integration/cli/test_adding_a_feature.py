"""The feature in the contributors' guide works as it is written there."""

import re
from pathlib import Path

import msgspec
from fastapi import APIRouter, Response

from halfboard.eventstore.log import Log
from halfboard.eventstore.replica import Decider, replay
from halfboard.eventstore.writer import Writer
from halfboard.game.ids import is_id, new_id
from halfboard.http.bodies import no_content
from halfboard.refusal import NoSuchGame
from halfboard.stores import feature, people
from halfboard_gateway.core.callers import Caller
from halfboard_gateway.core.context import Gateway, GatewayFeature
from halfboard_gateway.core.identity.types import Player
from halfboard_gateway.core.routing import documented

GUIDE = Path(__file__).parents[3] / "docs/contributing.md"
USED = (APIRouter, Response, Log, Decider, replay, Writer, is_id, no_content, NoSuchGame)


async def test_it_stores_exports_and_erases(bus, backend):
    names = {
        it.__name__: it for it in (*USED, msgspec, documented, GatewayFeature, feature.Backend)
    }
    names |= {"Caller": Caller, "Gateway": Gateway, **vars(people)}
    exec(re.search(r"```python\n(class Marked.*?)```", GUIDE.read_text(), re.DOTALL)[1], names)
    bookmarks, player, game = names["FEATURE"], Player(new_id(), "Guest"), new_id()
    await bookmarks.logs[0].declare(bus)

    for _ in range(2):
        await names["mark"](game, player, backend)
    assert await bookmarks.export(backend, player.id) == {"bookmarks": [game]}
    await people.record(bus, player.id, "delete")
    await feature.settle(backend, [bookmarks], player.id)
    assert await bookmarks.export(backend, player.id) == {"bookmarks": []}
