"""What can be asked of a tournament that exists."""

from msgspec import Struct

from halfboard.protocol.tournaments import EarlyEnd, TournamentResult

Pairs = list[tuple[str, str]]
"""White and Black of each game."""


class Join(Struct, frozen=True):
    player: str
    rating: int | None = None
    automated: bool = False


class Withdraw(Struct, frozen=True):
    player: str


class Start(Struct, frozen=True):
    by: str


class Cancel(Struct, frozen=True):
    by: str
    cause: EarlyEnd = "called_off"


class Score(Struct, frozen=True):
    game: str
    result: TournamentResult
    is_no_show: bool = False
    was_never_created: bool = False


class Annul(Struct, frozen=True):
    game: str


class Advance(Struct, frozen=True):
    """Do what is due: start, pair or finish."""


class PairSwissRound(Struct, frozen=True):
    """The Swiss engine's pairs for this version of the state. If it found none, they are empty."""

    version: int
    pairs: Pairs


Command = Join | Withdraw | Start | Cancel | Score | Annul | Advance | PairSwissRound
