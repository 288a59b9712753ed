"""The log entries in a backup of format 1 or 2, which had a kind of line for each feature."""

import msgspec

from halfboard.game.events import Entry
from halfboard_cli.migrations.nameless_log import upgraded


class OldGameEntry(msgspec.Struct, tag="entry"):
    entry: Entry


class OldTournamentEntry(msgspec.Struct, tag="tournament"):
    id: str
    entry: msgspec.Raw


class OldStudyEntry(msgspec.Struct, tag="study"):
    id: str
    entry: msgspec.Raw


OldEntry = OldGameEntry | OldTournamentEntry | OldStudyEntry


def in_its_log(line: OldEntry) -> tuple[str, str, msgspec.Raw]:
    """Return the stream's name, the log's id and the entry."""
    if isinstance(line, OldGameEntry):
        return "GAMES", line.entry.game, msgspec.Raw(upgraded(line.entry))
    return "STUDIES" if isinstance(line, OldStudyEntry) else "TOURNAMENTS", line.id, line.entry
