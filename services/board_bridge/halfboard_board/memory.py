"""What the board remembers between runs, other than games and pieces."""

from pathlib import Path

from msgspec.structs import replace

from halfboard.protocol.frames import Wire
from halfboard.protocol.names import DEFAULT_NAME
from halfboard_board.files import FORMAT, read_file, write_file


class Remembered(Wire, frozen=True):
    format: int = FORMAT
    name: str = DEFAULT_NAME
    game: str | None = None
    """The game whose pieces are on the board."""
    site: str | None = None
    token: str | None = None
    last_sent: str | None = None
    """The id of the latest position that came from the site."""


class Memory:
    def __init__(self, path: Path) -> None:
        """Raises `OperatorError` for a file that it cannot read, and so must not overwrite."""
        self.now = read_file(path, Remembered) if path.exists() else Remembered()
        self._path = path

    def keep(self, **changes: str | None) -> None:
        """Raises `Refusal` if the disk does not take it. The changes hold until the end anyway."""
        changed = replace(self.now, **changes)
        if changed != self.now:
            self.now = changed
            write_file(self._path, changed)
