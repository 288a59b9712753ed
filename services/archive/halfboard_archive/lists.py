"""A player's games, a page at a time."""

import re
from collections.abc import Iterator

import sqlalchemy as sa

from halfboard.bus.contracts import PageQuery, PlayersGame
from halfboard.records.name_search import game_search_words, search_words
from halfboard.records.record import GameSummary, Page
from halfboard.refusal import Refusal
from halfboard.rules.types import COLORS, DRAW, opponent, win_for
from halfboard.storage.database import Database
from halfboard_archive.rows import HEADER_COLUMNS, header_of
from halfboard_archive.tables import game_notes, game_players, game_states, games

IDS_AT_A_TIME = 500

_CURSOR = re.compile(r"([0-9]{1,15})-([a-z2-7]{1,64})")
_listed = game_players.c


class GameLists:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(self, query: PageQuery) -> Page:
        select = (
            sa.select(*HEADER_COLUMNS, _listed.color, _listed.listed_at)
            .join_from(game_players, games)
            .where(*_conditions(query))
            .order_by(_listed.listed_at.desc(), _listed.game_id.desc())
            .limit(query.limit + 1)
        )
        if query.name:
            select = select.where(await self._search(query.player, query.name))
        found = (await self._database.execute(select)).mappings().all()
        rows = found[: query.limit]
        return Page(
            [_summary(row) for row in rows],
            f"{rows[-1]['listed_at']}-{rows[-1]['id']}" if len(found) > len(rows) else None,
        )

    async def owned_ids(self, after: PlayersGame) -> list[str]:
        """Return the next ids of games that the player has, or has notes on."""
        theirs = sa.union(
            *(
                sa.select(table.c.game_id).where(
                    table.c.player_id == after.player, table.c.game_id > after.game
                )
                for table in (game_players, game_notes)
            )
        )
        async with self._database.transaction() as connection:
            return list(await connection.scalars(theirs.order_by("game_id").limit(IDS_AT_A_TIME)))

    async def _search(self, player: str, text: str) -> sa.ColumnElement[bool]:
        """Take the words as one name if the player's games have it. So "Magnus Carlsen" does not
        find Magnus Smith against Henrik Carlsen, while "Smith Carlsen" does.
        """
        words = search_words(text)
        is_named = _has_words(games.c.white_key, words) | _has_words(games.c.black_key, words)
        theirs = sa.select(games.c.id).join(game_players).where(_listed.player_id == player)
        if (
            len(words) > 1
            and (await self._database.execute(theirs.where(is_named).limit(1))).first()
        ):
            return is_named
        keys = games.c.white_key + " " + games.c.black_key + " " + games.c.event_key
        return _has_words(keys, game_search_words(text))


def _summary(row: sa.RowMapping) -> GameSummary:
    return GameSummary(**header_of(row), you=row["color"], plies=row["plies"])


def _conditions(query: PageQuery) -> Iterator[sa.ColumnElement[bool]]:
    yield _listed.player_id == query.player
    if query.cursor:
        yield sa.tuple_(_listed.listed_at, _listed.game_id) < _place(query.cursor)
    if query.only_public:
        yield sa.exists().where(game_states.c.game_id == games.c.id, game_states.c.is_public)
    if query.mode:
        yield games.c.mode == query.mode
    if query.source:
        yield games.c.source == query.source
    if query.color:
        yield _listed.color == query.color
    if query.outcome == "drawn":
        yield games.c.result == DRAW
    elif query.outcome:
        results = {c: win_for(c if query.outcome == "won" else opponent(c)) for c in COLORS}
        yield games.c.result == sa.case(results, value=_listed.color)


def _has_words(key: sa.ColumnElement[str], words: list[str]) -> sa.ColumnElement[bool]:
    return sa.and_(*(key.contains(word, autoescape=True) for word in words))


def _place(cursor: str) -> sa.Tuple:
    if match := _CURSOR.fullmatch(cursor):
        return sa.tuple_(sa.literal(int(match[1]), sa.BigInteger), sa.literal(match[2]))
    raise Refusal("bad_request", "The cursor must be the `next` of an earlier page.")
