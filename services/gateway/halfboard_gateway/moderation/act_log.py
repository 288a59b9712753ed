"""The record of who did what."""

import re

import sqlalchemy as sa

from halfboard.game.ids import new_id
from halfboard.protocol.moderation import NewAct, RecordedAct, RecordedActs
from halfboard.records.record import to_datetime
from halfboard.refusal import Refusal
from halfboard.runtime.time import now_ms
from halfboard.storage.database import Database
from halfboard_gateway.core.identity.people import People
from halfboard_gateway.moderation.tables import moderator_acts

PAGE_SIZE = 50

_CURSOR = re.compile(r"([0-9]{1,15})-([a-z2-7]{24})")
_acts = moderator_acts.c


class ActLog:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._people = People(database)

    async def add(
        self,
        moderator: str | None,
        act: NewAct,
        *,
        player: str | None = None,
        game: str | None = None,
        former_name: str | None = None,
    ) -> None:
        row = {
            "id": new_id(),
            "at": now_ms(),
            "moderator_id": moderator,
            "action": act.action,
            "player_id": player,
            "game": game,
            "former_name": former_name,
            "note": act.note.strip(),
        }
        await self._database.execute(moderator_acts.insert(), row)

    async def page(self, cursor: str) -> RecordedActs:
        """Return the latest acts, or those before an earlier page's."""
        select = sa.select(moderator_acts).order_by(_acts.at.desc(), _acts.id.desc())
        if cursor:
            select = select.where(sa.tuple_(_acts.at, _acts.id) < _place(cursor))
        found = (await self._database.execute(select.limit(PAGE_SIZE + 1))).all()
        rows = found[:PAGE_SIZE]
        people = await self._people.with_ids(
            each for row in rows for each in (row.moderator_id, row.player_id)
        )
        acts = [
            RecordedAct(
                row.id,
                to_datetime(row.at),
                people.get(row.moderator_id),
                row.action,
                people.get(row.player_id),
                row.game,
                row.former_name,
                row.note,
            )
            for row in rows
        ]
        has_more = len(found) > len(rows)
        return RecordedActs(acts, f"{rows[-1].at}-{rows[-1].id}" if has_more else None)

    async def last_to_reset(self, player: str) -> str | None:
        """Return the moderator who issued the player's latest reset link, if one did."""
        select = sa.select(_acts.moderator_id).where(
            _acts.player_id == player, _acts.action == "reset_password"
        )
        moderator: str | None = await self._database.scalar(select.order_by(_acts.at.desc()))
        return moderator

    async def about(self, player: str) -> list[dict[str, object]]:
        """Return what was done to the player, for their export. Who did it is left out."""
        # A dismissal would tell them that they had been reported.
        theirs = sa.select(moderator_acts).where(
            _acts.player_id == player, _acts.action != "dismiss"
        )
        rows = await self._database.execute(theirs.order_by(_acts.at))
        return [
            {
                "at": to_datetime(r.at),
                "action": r.action,
                "formerName": r.former_name,
                "note": r.note,
            }
            for r in rows
        ]


def _place(cursor: str) -> sa.Tuple:
    if match := _CURSOR.fullmatch(cursor):
        return sa.tuple_(sa.literal(int(match[1]), sa.BigInteger), sa.literal(match[2]))
    raise Refusal("bad_request", "The cursor must be the `next` of an earlier page.")
