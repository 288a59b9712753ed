"""All that is true of a tournament.

`evolve` changes it in place, since copying an arena's thousands of games for each result would
make a replay quadratic. Nothing else changes it.
"""

from msgspec import Struct

from halfboard.protocol.tournaments import NewTournament, TournamentStatus
from halfboard.rules.types import DRAW, Result, win_for
from halfboard_tournament.model.events import Finished


class Encounter(Struct):
    """One game of the tournament."""

    id: str
    round: int
    white: str
    black: str
    result: Result | None = None
    forfeit: bool = False
    unplayed: bool = False

    def opponent_of(self, player: str) -> str:
        return self.black if player == self.white else self.white

    def share_of(self, player: str) -> float:
        """Return 1 for a win and a half for a draw."""
        own_win = win_for("w" if player == self.white else "b")
        return 0.5 if self.result == DRAW else float(self.result == own_win)


class Entrant(Struct):
    player: str
    rating: int | None
    automated: bool
    free_since: int
    withdrawn: bool = False
    games: list[Encounter] = []
    byes: list[int] = []
    """The rounds in which they had one."""

    @property
    def current_game(self) -> Encounter | None:
        return self.games[-1] if self.games and self.games[-1].result is None else None


class Tournament(Struct, kw_only=True):
    id: str
    version: int = 0
    organiser: str
    terms: NewTournament
    created_at: int
    started_at: int | None = None
    rounds: int | None = None
    round: int = 0
    entrants: dict[str, Entrant] = {}
    """In the order of joining and, from the start, of seeding."""
    games: dict[str, Encounter] = {}
    open_games: dict[str, Encounter] = {}
    finished: Finished | None = None

    @property
    def status(self) -> TournamentStatus:
        if self.finished:
            return "finished"
        return "waiting" if self.started_at is None else "active"

    @property
    def ends_at(self) -> int | None:
        """When an arena stops pairing."""
        if self.started_at is None or self.terms.minutes is None:
            return None
        return self.started_at + round(self.terms.minutes * 60_000)

    @property
    def present(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants.values() if not entrant.withdrawn]

    @property
    def overseer(self) -> str | None:
        """The organiser sees everything in every game, unless they play too."""
        return None if self.organiser in self.entrants else self.organiser

    def is_in(self, player: str) -> bool:
        return player in self.entrants and not self.entrants[player].withdrawn
