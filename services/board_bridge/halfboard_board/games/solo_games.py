"""The solo games in progress: creating them, running them, and storing them when they end."""

import asyncio
import secrets
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

import chess
from msgspec.structs import replace

from halfboard.game.commands import Act, Create
from halfboard.game.decide.seating import rematch_of
from halfboard.game.events import Seat
from halfboard.game.ids import derived_id, new_id
from halfboard.protocol.games import NewGame, bot_seat
from halfboard.protocol.messages import ActionMessage, CommitMessage
from halfboard.records.details import details_of
from halfboard.records.record import record_of
from halfboard.refusal import Refusal
from halfboard.rules.rulebooks import rulebook_for
from halfboard.rules.types import COLORS, opponent
from halfboard.runtime.tasks import Tasks
from halfboard_board.games.local_game import PERSON, LocalGame
from halfboard_board.games.store import GameStore, StoredGame
from halfboard_board.notices import Notices
from halfboard_board.saved_state import SavedState
from halfboard_board.variants import require_playable

MAX_UNFINISHED = 100
RETRY_SECONDS = 2

PlayBot = Callable[[LocalGame], Coroutine[Any, Any, None]]


class SoloGames:
    def __init__(
        self,
        directory: Path,
        store: GameStore,
        saved_state: SavedState,
        play_bot: PlayBot,
        tasks: Tasks,
        notices: Notices,
    ) -> None:
        self.by_id: dict[str, LocalGame] = {}
        self._directory = directory
        self._store = store
        self._saved_state = saved_state
        self._play_bot = play_bot
        self._tasks = tasks
        self._notices = notices

    def load(self, on_the_board: str | None) -> None:
        """Load the last run's games. An ended game is kept while its pieces are on the board."""
        for path in sorted(self._directory.glob("*.json")):
            with self._notices.about(path):
                local_game = LocalGame.load(path)
                if local_game.game.is_over and local_game.game.id != on_the_board:
                    self._store_if_finished(local_game)
                    path.unlink()
                else:
                    self._start(local_game)
                    local_game.repair_outage()

    def unfinished(self) -> list[LocalGame]:
        by_id = [local_game for local_game in self.by_id.values() if not local_game.game.is_over]
        return sorted(by_id, key=lambda local_game: -local_game.game.created_at)

    def adopt(self, player: str) -> None:
        """Give the player the games, finished or not, that have no owner. Raises `Refusal`."""
        for local_game in self.by_id.values():
            if local_game.owner is None:
                local_game.give_to(player)
        self._store.adopt(player)

    def create(self, options: NewGame, name: str) -> LocalGame:
        require_playable(rulebook_for(options.mode, options.rules).variant)
        color = secrets.choice(COLORS) if options.color == "random" else options.color
        seats = {
            color: Seat(PERSON, name),
            opponent(color): bot_seat(options.opponent, options.mode),
        }
        start_fen = options.start_fen or chess.STARTING_FEN
        return self._create(
            new_id(), Create(options.mode, start_fen, options.control, seats, rules=options.rules)
        )

    def execute(self, local_game: LocalGame, message: CommitMessage | ActionMessage) -> None:
        """Execute the person's command, or raise `Refusal`."""
        by, game = local_game.person, local_game.game
        command = message.to_command(by)
        # The new game must exist before a frame names it.
        rematch = derived_id("rematch", game.id)
        is_offer = isinstance(command, Act) and command.action == "offer_rematch"
        if is_offer and game.is_over and rematch not in self.by_id:
            self._create(rematch, rematch_of(game))
        local_game.execute(command, message.id)

    def _create(self, game_id: str, command: Create) -> LocalGame:
        if len(self.unfinished()) >= MAX_UNFINISHED:
            raise Refusal("rate_limited", f"Finish one of the {MAX_UNFINISHED} open games first.")
        path = self._directory / f"{game_id}.json"
        local_game = LocalGame.create(path, command, self._saved_state.values.player)
        self._start(local_game)
        return local_game

    def _start(self, local_game: LocalGame) -> None:
        self.by_id[local_game.game.id] = local_game
        self._tasks.spawn(self._play_and_store(local_game))

    async def _play_and_store(self, local_game: LocalGame) -> None:
        await self._play_bot(local_game)
        while True:
            with self._notices.about(local_game):
                self._store_if_finished(local_game)
                return
            await asyncio.sleep(RETRY_SECONDS)

    def _store_if_finished(self, local_game: LocalGame) -> None:
        if local_game.game.status == "finished" and local_game.game.id not in self._store.games:
            record = replace(record_of(local_game.game), source="solo")
            details = details_of(local_game.game)
            self._store.put(StoredGame(record=record, details=details, owner=local_game.owner))
