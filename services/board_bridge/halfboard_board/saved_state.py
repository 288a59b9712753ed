"""What the board keeps between runs, other than games and the pieces' places."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from halfboard.protocol.frames import Wire
from halfboard.protocol.names import DEFAULT_NAME
from halfboard_board.json_files import FORMAT, read_file, write_file


class SiteToken(Wire, frozen=True):
    site: str
    token: str


class UnsentMove(Wire, frozen=True):
    id: str
    """The command's, so that a move whose answer was lost is not tried twice."""
    game: str
    opponent: str
    uci: Annotated[str, Meta(pattern="^([a-h][1-8]){2}[qrbn]?$")]
    ply: int


class SavedValues(Wire, frozen=True):
    format: int = FORMAT
    name: str = DEFAULT_NAME
    game: str | None = None
    """The game whose pieces are on the board."""
    site: str | None = None
    token: str | None = None
    player: str | None = None
    """The id of the player whom the board is linked to."""
    to_revoke: tuple[SiteToken, ...] = ()
    """Tokens that the board has given up, or that still wait for their link code."""
    last_sent: str | None = None
    """The id of the latest position that came from the site."""
    unsent: tuple[UnsentMove, ...] = ()
    """Moves made by hand that the site has not answered."""


class SavedState:
    def __init__(self, path: Path) -> None:
        """Raises `OperatorError` if the file is unreadable, rather than overwriting it."""
        self.values = read_file(path, SavedValues) if path.exists() else SavedValues()
        self._path = path

    def update(self, **changes: object) -> None:
        """Change the values and save them.

        Raises `Refusal` if the file cannot be written. The new values then still apply until the
        bridge stops.
        """
        changed = replace(self.values, **changes)
        if changed != self.values:
            self.values = changed
            write_file(self._path, changed)
