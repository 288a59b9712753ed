"""The tournaments' logs. While there are none, a site need not run their service."""

from halfboard.eventstore.log import Log
from halfboard.eventstore.replica import Decider
from halfboard.refusal import Refusal
from halfboard.tournament.commands import Command
from halfboard.tournament.decide import decide
from halfboard.tournament.events import LOG_FORMAT, Created, Entry
from halfboard.tournament.evolve import apply
from halfboard.tournament.state import Tournament


class NoSuchTournament(Refusal):
    def __init__(self) -> None:
        super().__init__("not_found", "There is no such tournament. Check the link.")


def _entry(
    _: str, tournament: Tournament | None, command: Command | Created, __: str | None, now: int
) -> Entry | None:
    if isinstance(command, Created):
        return None if tournament else Entry(1, now, (command,))
    if tournament is None:
        raise NoSuchTournament
    events = decide(tournament, command, now)
    return Entry(tournament.version + 1, now, tuple(events)) if events else None


TOURNAMENTS = Log("TOURNAMENTS", "tournament", Entry, LOG_FORMAT, NoSuchTournament)
TOURNAMENT = Decider[Tournament, Command | Created, Entry](
    TOURNAMENTS,
    _entry,
    lambda tournament, stored: apply(tournament, stored.id, stored.entry),
    number_of=lambda entry: entry.version,
)
