"""Carrying out an act, whether it comes from a moderator's page or from the command line."""

import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

import sqlalchemy as sa

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.game.ids import is_id
from halfboard.protocol.house_bots import HOUSE_PLAYER
from halfboard.protocol.moderation import ActOutcome, NewAct, Person
from halfboard.protocol.names import read_name
from halfboard.refusal import NoSuchGame, Refusal, Unavailable
from halfboard.storage.database import Database
from halfboard_gateway.identity.recovery import cancel_link
from halfboard_gateway.identity.store import IdentityStore
from halfboard_gateway.identity.tables import accounts, players, reports
from halfboard_gateway.identity.types import Player
from halfboard_gateway.moderation.act_log import ActLog

RESET_PAGE = "/reset-password"

DeleteStudy = Callable[[str], Awaitable[str]]
"""Takes the study's id, and returns its owner's."""


class ArchiveCorrections(NamedTuple):
    """The gateway asks the archive service. The command line, which needs none, does the work."""

    annul: Callable[[str], Awaitable[bool]]
    rename: Callable[[contracts.NewName], Awaitable[None]]


class Acts:
    """Every act is safe to repeat, which also finishes one that was interrupted."""

    def __init__(
        self,
        database: Database,
        bus: Bus,
        identity: IdentityStore,
        archive: ArchiveCorrections,
        delete_study: DeleteStudy,
    ) -> None:
        self.log = ActLog(database)
        self._database = database
        self._bus = bus
        self._identity = identity
        self._archive = archive
        self._delete_study = delete_study

    async def perform(self, moderator: str | None, act: NewAct) -> ActOutcome:
        """`moderator` is None for the operator, who alone may act on moderators."""
        match act.action:
            case "annul":
                outcome = ActOutcome(await self._annul(moderator, act))
            case "delete_study":
                owner = await self._delete_study(id_in(act.target))
                await self.log.add(moderator, act, player=owner)
                outcome = ActOutcome(True)
            case "dismiss":
                outcome = ActOutcome(await self._dismiss(moderator, act))
            case _:
                outcome = await self._act_on_player(moderator, act)
        if act.report:
            await self._settle(moderator, act.report)
        return outcome

    async def _annul(self, moderator: str | None, act: NewAct) -> bool:
        if not is_id(game := id_in(act.target)):
            raise NoSuchGame
        try:
            changed = await self._archive.annul(game)
        except Refusal as refusal:
            if refusal.code == "not_archived":
                raise Refusal("not_found", "No finished game has that id.") from None
            raise
        if changed:
            await self.log.add(moderator, act, game=game)
        return changed

    async def _dismiss(self, moderator: str | None, act: NewAct) -> bool:
        if player := await self._settle(moderator, act.target):
            await self.log.add(moderator, act, player=player)
        return player is not None

    async def _settle(self, moderator: str | None, report: str) -> str | None:
        """Delete the report and return whom it named. Nobody settles a report on themselves."""
        if not is_id(report):
            return None
        delete = reports.delete().where(reports.c.id == report, reports.c.player_id != moderator)
        async with self._database.transaction() as connection:
            player: str | None = await connection.scalar(delete.returning(reports.c.player_id))
        return player

    async def _act_on_player(self, moderator: str | None, act: NewAct) -> ActOutcome:
        before = await self._identity.people.find(act.target)
        _require_allowed(moderator, act, before)
        reset_path = None
        match act.action:
            case "grant" | "revoke":
                update = accounts.update().where(accounts.c.player_id == before.id)
                await self._execute(update.values(is_moderator=act.action == "grant"))
            case "ban" | "unban":
                update = players.update().where(players.c.id == before.id)
                await self._execute(update.values(is_banned=act.action == "ban"))
            case "rename":
                await self._rename(before, act.name or f"player-{secrets.token_hex(3)}")
            case _:
                # After the #, the secret reaches no proxy's log.
                reset_path = f"{RESET_PAGE}#{await self._identity.recovery.issue_link(before.id)}"

        after = await self._identity.people.find(before.id)
        if changed := after != before or reset_path is not None:
            former_name = before.name if after.name != before.name else None
            await self.log.add(moderator, act, player=after.id, former_name=former_name)
        if act.action == "ban":
            await self._shut_out(after)
        elif act.action == "unban":
            await self._identity.token_store.refresh(after.id)
        elif act.action == "rename":
            await self._archive.rename(contracts.NewName(after.id, after.name))
        return ActOutcome(changed, after, reset_path)

    async def _rename(self, person: Person, name: str) -> None:
        if person.username:
            await self._identity.accounts.rename(person.id, name)
        else:
            await self._identity.players.rename(Player(person.id, person.name), read_name(name))

    async def _shut_out(self, person: Person) -> None:
        player = person.id
        # A guest has no password, so their session stays as their way to export or delete.
        await self._identity.token_store.revoke(
            player, lambda _, kind: kind != "session" or person.username is not None
        )
        await self._identity.token_store.refresh(player, disconnect=True)
        async with self._database.transaction() as connection:
            await cancel_link(connection, player)
            await connection.execute(reports.delete().where(reports.c.player_id == player))
        await contracts.PLAYER_BANNED.publish(self._bus, player)
        # With no gateway running, their games are lost by absence or on time instead.
        with suppress(Unavailable):
            await contracts.END_GAMES_OF.call(self._bus, player)

    async def _execute(self, statement: sa.Executable) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(statement)


def id_in(id_or_address: str) -> str:
    path = id_or_address.strip().partition("#")[0].partition("?")[0]
    return path.rstrip("/").rpartition("/")[2]


def _require_allowed(moderator: str | None, act: NewAct, person: Person) -> None:
    if person.id == HOUSE_PLAYER:
        raise Refusal("forbidden", "That is the player of the house bots.")
    if moderator and person.moderator and act.action != "grant":
        raise Refusal("forbidden", "Only the operator can do that to a moderator.")
    if not person.username and act.action in ("grant", "revoke", "reset_password"):
        raise Refusal("account_needed", "That player is a guest, and has no account.")
    if person.banned and act.action in ("grant", "reset_password"):
        raise Refusal("banned", "That player is banned. Lift the ban first.")
