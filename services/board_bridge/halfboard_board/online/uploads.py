"""Uploading solo games to the player they belong to, and keeping their notes in step."""

import asyncio

from halfboard.protocol.frames import Wire
from halfboard.protocol.review import Notes
from halfboard.refusal import Refusal
from halfboard_board.games.store import GameStore, NotesRevisions, StoredGame
from halfboard_board.notices import Notices
from halfboard_board.online.site_client import SiteClient

_REJECTIONS = ("bad_request", "bad_fen", "body_too_large", "not_found")


class _Uploaded(Wire, frozen=True):
    id: str


class Uploads:
    """Both methods raise `Refusal` for a failure that is worth trying again."""

    def __init__(self, store: GameStore, notices: Notices) -> None:
        self._store = store
        self._notices = notices
        self._given_up: dict[str, int] = {}
        """Games that are not tried again until their notes are past this revision."""
        self._exchanging = asyncio.Lock()

    async def send_pending(self, site: SiteClient, player: str) -> None:
        for game_id, game in list(self._store.games.items()):
            if game.owner != player or self._given_up.get(game_id) == game.notes.revision:
                continue
            try:
                if game.pending_upload and game.artifact:
                    uploaded = await site.ask("/board/games", _Uploaded, game.solo)
                    self._store.change(game_id, pending_upload=False, uploaded_as=uploaded.id)
                if game.has_unsent_notes:
                    await self.exchange_notes(site, player, game_id)
            except Refusal as refusal:
                if refusal.code not in _REJECTIONS:
                    raise
                what = "Game" if self._store.games[game_id].pending_upload else "A note on game"
                self._give_up(game, f"{what} {game_id} stays here. {refusal.message}")

    async def exchange_notes(self, site: SiteClient, player: str, game_id: str) -> None:
        """Copy a game's notes from the side that changed them. If both did, neither is lost."""
        game = self._store.games[game_id]
        if game.owner != player or game.uploaded_as is None:
            return
        path = f"/games/{game.uploaded_as}/notes"
        async with self._exchanging:
            theirs = await site.ask(path, Notes)
            game = self._store.games[game_id]
            ours, changes = game.notes, {}
            are_theirs_new = theirs.pgn and theirs.revision != game.notes_in_step.site
            if ours.pgn == theirs.pgn:
                pass
            elif game.has_unsent_notes and not are_theirs_new:
                theirs = await site.ask(path, Notes, Notes(ours.pgn, theirs.revision), "PUT")
            elif game.has_unsent_notes and ours.pgn:
                self._give_up(game, _conflict(game_id))
                return
            else:
                ours = changes["notes"] = Notes(theirs.pgn, ours.revision + 1)
            in_step = NotesRevisions(ours.revision, theirs.revision)
            if in_step != game.notes_in_step:
                self._store.change(game_id, notes_in_step=in_step, **changes)
            self._notices.withdraw(game_id)

    def _give_up(self, game: StoredGame, notice: str) -> None:
        self._given_up[game.record.id] = game.notes.revision
        self._notices.post(game.record.id, notice)


def _conflict(game_id: str) -> str:
    return (
        f"The notes on game {game_id} were changed both here and on the site, so each keeps its "
        "own. Remove them in one place, and open the review here to get the other's everywhere."
    )
