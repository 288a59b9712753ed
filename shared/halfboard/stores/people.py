"""What has happened to a person: a ban, its lifting, a moderator's renaming, or their deletion.

Such an act is done once it is in this log. Each feature then brings its own data into line.
"""

from collections.abc import Awaitable, Callable
from typing import Literal

import msgspec

from halfboard.bus.connection import Bus
from halfboard.eventstore.follower import follow
from halfboard.eventstore.log import Log
from halfboard.eventstore.replica import Decider
from halfboard.eventstore.writer import Writer
from halfboard.refusal import Refusal
from halfboard.runtime.tasks import Tasks
from halfboard.runtime.time import now_ms

AGAIN_AFTER_MS = (3000, 45_000)
"""A request that was under way may store something after the act, so it is settled again.

A new name, too, reaches the database only after its entry. The last delay is longer than a gateway
trusts a token that it has checked, and than a request's time limit.
"""

Change = Literal["ban", "unban", "rename", "delete"]


class Standing(msgspec.Struct, frozen=True):
    """Each entry says all that holds from then on."""

    at: int = 0
    is_banned: bool = False
    is_renamed: bool = False
    is_deleted: bool = False
    format: int = 1

    @property
    def is_removed(self) -> bool:
        return self.is_banned or self.is_deleted


class NoSuchPlayer(Refusal):
    def __init__(self) -> None:
        super().__init__("not_found", "There is no such player.")


def _entry(
    _: str, old: Standing | None, change: Change, __: str | None, now: int
) -> Standing | None:
    old = old or Standing()
    is_banned = change == "ban" or (old.is_banned and change != "unban")
    if old.is_deleted or (change in ("ban", "unban") and is_banned == old.is_banned):
        return None
    return Standing(now, is_banned, old.is_renamed or change == "rename", change == "delete")


PEOPLE = Log("PEOPLE", "person", Standing, 1, NoSuchPlayer)
_PERSON = Decider[Standing, Change, Standing](PEOPLE, _entry, lambda _, stored: stored.entry)

Settle = Callable[[str, Standing], Awaitable[None]]
"""Brings some data into line with a player's standing. It must be safe to repeat."""


async def record(bus: Bus, player: str, change: Change) -> bool:
    """Return False if things stood that way already."""
    return await Writer(bus, _PERSON, player).execute(change)


async def settle_latest(bus: Bus, player: str, settle: Settle) -> None:
    """Go on until the standing is the same afterwards, since two acts may be settled at once."""
    settled = None
    while (last := await PEOPLE.last(bus, player)) and last.entry != settled:
        await settle(player, settled := last.entry)


async def follow_people(bus: Bus, tasks: Tasks, name: str, settle: Settle) -> None:
    async def act(player: str, entry: Standing) -> float | None:
        age = now_ms() - entry.at
        await settle_latest(bus, player, settle)
        due = [after - age for after in AGAIN_AFTER_MS if age < after]
        return due[0] / 1000 if due else None

    await follow(bus, tasks, PEOPLE, name, act)
