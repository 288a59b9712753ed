import asyncio

import pytest

from halfboard.protocol.moderation import NewAct
from halfboard.stores.people import follow_people
from halfboard_cli.migrations.steps import take_steps
from halfboard_gateway.core.identity.players import Players
from halfboard_gateway.core.identity.store import IdentityStore
from halfboard_gateway.moderation.actions import ModeratorActions
from testkit.client import TIMEOUT_SECONDS


class Killed(Exception):
    pass


async def test_followers_see_a_new_name_that_was_stored_just_before_a_crash(backend, monkeypatch):
    await take_steps(backend)
    guest = (await IdentityStore(backend.database, backend.bus).players.add_guest("Rude")).player
    seen, rename = asyncio.Queue(), Players.rename

    async def settle(player, _):
        seen.put_nowait((await backend.names([player]))[player].name)

    async def rename_late_and_die(*arguments):
        assert await seen.get() == "Rude"
        await rename(*arguments)
        raise Killed

    await follow_people(backend.bus, backend.tasks, "test", settle)
    monkeypatch.setattr(Players, "rename", rename_late_and_die)
    act = NewAct("rename", guest.id, name="Polite")
    async with asyncio.timeout(TIMEOUT_SECONDS):
        with pytest.raises(Killed):
            await ModeratorActions(backend, [], None).perform(None, act)

        assert await seen.get() == "Polite"
