"""Finished solo games, one JSON file each. All are read at start, so there is no index file."""

from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from halfboard.protocol.analysis import Artifact, Puzzle
from halfboard.protocol.fair_review import FairReview
from halfboard.protocol.frames import Wire
from halfboard.protocol.review import Notes
from halfboard.records.archived_game import ArchivedGame
from halfboard.records.details import Details
from halfboard.records.record import GameSummary, Record, to_milliseconds
from halfboard.records.solo import SoloGame
from halfboard.records.solo_validation import archived_id, validated
from halfboard.refusal import Refusal
from halfboard_board.json_files import FORMAT, read_file, unreadable, write_file
from halfboard_board.notices import Notices


class NotesRevisions(Wire, frozen=True):
    board: int = 0
    site: int = 0


class StoredGame(Wire, frozen=True, kw_only=True):
    format: int = FORMAT
    record: Record
    details: Details
    artifact: Artifact | None = None
    fair: FairReview | None = None
    puzzles: tuple[Puzzle, ...] = ()
    notes: Notes = Notes(None, 0)
    pending_upload: bool = True
    uploaded_as: str | None = None
    owner: str | None = None
    """The only player it may be uploaded to. None until the board has been linked."""
    notes_in_step: NotesRevisions = NotesRevisions()
    """The revisions at which the notes here and on the site were last the same."""

    @property
    def has_unsent_notes(self) -> bool:
        return self.notes.revision != self.notes_in_step.board

    @property
    def solo(self) -> SoloGame:
        return SoloGame(self.record, self.details, self.artifact)

    @property
    def archived(self) -> ArchivedGame:
        return ArchivedGame(self.record, self.details)

    @property
    def listing(self) -> GameSummary:
        facts = asdict(self.record)
        del facts["start_fen"]
        plies = len(facts.pop("moves"))
        return GameSummary(**facts, you=self.solo.human_color, plies=plies)


class GameStore:
    def __init__(self, directory: Path, notices: Notices) -> None:
        self.games: dict[str, StoredGame] = {}
        self._directory = directory
        self._paths: dict[str, Path] = {}
        for path in sorted(directory.glob("*.json")):
            with notices.about(path):
                game = _read(path)
                self.games[game.record.id], self._paths[game.record.id] = game, path

    def newest_first(self) -> list[StoredGame]:
        return sorted(
            self.games.values(), key=lambda game: -(to_milliseconds(game.record.ended_at) or 0)
        )

    def put(self, game: StoredGame) -> None:
        """Raises `Refusal` if the file cannot be written, as does `change`."""
        game_id = game.record.id
        write_file(self._paths.get(game_id) or self._directory / f"{game_id}.json", game)
        self.games[game_id] = game

    def change(self, game_id: str, **changes: Any) -> None:
        self.put(replace(self.games[game_id], **changes))

    def adopt(self, player: str) -> None:
        """Give the player the games that have no owner, except those uploaded to someone else."""
        for game_id, game in list(self.games.items()):
            if game.owner is None and game.uploaded_as in (None, archived_id(player, game_id)):
                self.change(game_id, owner=player)


def _read(path: Path) -> StoredGame:
    game = read_file(path, StoredGame)
    try:
        # This is the check that a site runs on an upload. A file that fails it has been damaged.
        validated(SoloGame(game.record, game.details), "", "", "")
    except Refusal as refusal:
        raise unreadable(path, refusal) from None
    if game.artifact and tuple(ply.move for ply in game.artifact.plies) != game.record.moves:
        game = replace(game, artifact=None, fair=None, puzzles=())
    if game.fair and tuple(ply.move for ply in game.fair.plies) != game.record.moves:
        game = replace(game, fair=None, puzzles=())
    return game
