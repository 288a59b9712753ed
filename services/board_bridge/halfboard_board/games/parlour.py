"""The solo games under way, from their opening to their place in the store."""

import asyncio
import secrets
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

import chess
from msgspec.structs import replace

from halfboard.game.commands import Act, Commit, Create
from halfboard.game.decide.seating import rematch_of
from halfboard.game.events import Seat
from halfboard.game.ids import derived_id, new_id
from halfboard.protocol.games import NewGame, bot_seat
from halfboard.protocol.messages import ActionMessage, CommitMessage
from halfboard.records.details import details_of
from halfboard.records.record import record_of
from halfboard.refusal import Refusal
from halfboard.rules.types import COLORS, opponent
from halfboard.runtime.tasks import Tasks
from halfboard_board.games.store import Store, StoredGame
from halfboard_board.games.table import PERSON, Table
from halfboard_board.notices import Notices

MAX_UNFINISHED = 100
RETRY_SECONDS = 2

PlayHouse = Callable[[Table], Coroutine[Any, Any, None]]


class Parlour:
    def __init__(
        self,
        directory: Path,
        store: Store,
        play_house: PlayHouse,
        tasks: Tasks,
        notices: Notices,
    ) -> None:
        self.tables: dict[str, Table] = {}
        self._directory = directory
        self._store = store
        self._play_house = play_house
        self._tasks = tasks
        self._notices = notices

    def reopen(self, on_the_board: str | None) -> None:
        """Take up the last run's games. An ended one stays while its pieces are on the board."""
        for path in sorted(self._directory.glob("*.json")):
            with self._notices.about(path):
                table = Table.load(path)
                if table.game.is_over and table.game.id != on_the_board:
                    self._file(table)
                    path.unlink()
                else:
                    self._host(table)
                    table.repair_outage()

    def unfinished(self) -> list[Table]:
        tables = [table for table in self.tables.values() if not table.game.is_over]
        return sorted(tables, key=lambda table: -table.game.created_at)

    def open(self, wish: NewGame, name: str) -> Table:
        color = secrets.choice(COLORS) if wish.color == "random" else wish.color
        seats = {color: Seat(PERSON, name), opponent(color): bot_seat(wish.opponent, wish.mode)}
        start_fen = wish.start_fen or chess.STARTING_FEN
        return self._open(
            new_id(), Create(wish.mode, start_fen, wish.control, seats, rules=wish.rules)
        )

    def obey(self, table: Table, message: CommitMessage | ActionMessage) -> None:
        """Carry out the person's command, or raise `Refusal`."""
        by, game = table.person, table.game
        if isinstance(message, CommitMessage):
            table.execute(Commit(by, message.source, message.target, message.promotion), message.id)
            return
        # The new game must exist before a frame names it.
        rematch = derived_id("rematch", game.id)
        if message.type == "offer_rematch" and game.is_over and rematch not in self.tables:
            self._open(rematch, rematch_of(game))
        table.execute(Act(by, message.type), message.id)

    def _open(self, game_id: str, command: Create) -> Table:
        if len(self.unfinished()) >= MAX_UNFINISHED:
            raise Refusal("rate_limited", f"Finish one of the {MAX_UNFINISHED} open games first.")
        table = Table.create(self._directory / f"{game_id}.json", command)
        self._host(table)
        return table

    def _host(self, table: Table) -> None:
        self.tables[table.game.id] = table
        self._tasks.spawn(self._see_through(table))

    async def _see_through(self, table: Table) -> None:
        await self._play_house(table)
        while True:
            with self._notices.about(table):
                self._file(table)
                return
            await asyncio.sleep(RETRY_SECONDS)

    def _file(self, table: Table) -> None:
        if table.game.status == "finished" and table.game.id not in self._store.games:
            record = replace(record_of(table.game), source="solo")
            self._store.put(StoredGame(record=record, details=details_of(table.game)))
