"""What the site has answered, and must therefore still hold."""

import copy
import time
from dataclasses import dataclass, field


@dataclass
class Person:
    id: str
    name: str
    token: str
    has_account: bool
    former_names: list = field(default_factory=list)
    is_banned: bool = False
    is_deleted: bool = False
    removed_at: float = 0

    @property
    def is_removed(self):
        return self.is_banned or self.is_deleted


@dataclass
class Game:
    players: tuple
    ply: int | None
    """None while it is an open challenge."""
    is_cut_short: bool = False
    is_archived: bool = False


@dataclass(frozen=True)
class Row:
    """Something in the database, which shows as `text` under `key` in its owner's export."""

    owner: str
    key: str
    text: str | None
    """None for the present name of the player whom it is about."""
    about: str | None = None


@dataclass
class Study:
    members: set
    comment: str = ""


@dataclass
class Tournament:
    organiser: str
    entrants: set = field(default_factory=set)


@dataclass
class Model:
    people: dict = field(default_factory=dict)
    rows: set = field(default_factory=set)
    games: dict = field(default_factory=dict)
    studies: dict = field(default_factory=dict)
    tournaments: dict = field(default_factory=dict)
    has_lost_people: bool = False

    def copy(self):
        return copy.deepcopy(self)

    def active(self):
        return [person for person in self.people.values() if not person.is_removed]

    def deleted_names(self):
        deleted = (person for person in self.people.values() if person.is_deleted)
        return [name for person in deleted for name in (person.name, *person.former_names)]

    def ban(self, player):
        self.people[player].is_banned = True
        self.rows -= {row for row in self.rows if row.key == "reports" and row.about == player}
        self._remove(player)

    def unban(self, player):
        self.people[player].is_banned = False

    def rename(self, player, name):
        person = self.people[player]
        person.former_names.append(person.name)
        person.name = name

    def delete(self, player):
        self.people[player].is_deleted = True
        self.rows -= {row for row in self.rows if player in (row.owner, row.about)}
        for study in self.studies.values():
            study.members.discard(player)
        self._remove(player)

    def lose_database(self, saved):
        """Go back to a backup's people and rows. Bans and deletions are in the log, and stay."""
        latest, saved = self.people, saved.copy()
        self.people, self.rows = saved.people, saved.rows
        for player, person in latest.items():
            if player not in self.people:
                self._forget(player)
                continue
            self.unban(player)
            if person.is_banned:
                self.ban(player)
            if person.is_deleted:
                self.delete(player)
            self.people[player].removed_at = person.removed_at

    def _remove(self, player):
        self.people[player].removed_at = time.time()
        for game in self.games.values():
            game.is_cut_short |= player in game.players
        for tournament in self.tournaments.values():
            tournament.entrants.discard(player)

    def _forget(self, player):
        """Nothing is promised of what belonged to someone who was only in the lost database."""
        self.has_lost_people = True
        self.games = {key: it for key, it in self.games.items() if player not in it.players}
        self.studies = {key: it for key, it in self.studies.items() if player not in it.members}
        self.tournaments = {
            key: it
            for key, it in self.tournaments.items()
            if player not in (it.organiser, *it.entrants)
        }
