"""A study as its log has left it."""

from dataclasses import dataclass, field

import chess

from halfboard.game.ids import derived_id
from halfboard.pgn.blind_commands import BOT_TAGS, ENDING_TAG, RULES_TAG
from halfboard.pgn.start import read_variant
from halfboard.refusal import Refusal
from halfboard.rules.types import Color
from halfboard.study.restoring import DeletedLine
from halfboard.study.tree import Node

SEAT_TAGS: dict[Color, str] = {"w": "White", "b": "Black"}
GAME_TAGS = ("Result", "Variant", RULES_TAG, ENDING_TAG, *BOT_TAGS.values())
"""These tags say how a game was played and how it ended, so its study cannot change them."""

NAME_TAG = "StudyName"
"""Lichess names its studies with the same tag."""

_KNOWN_TAGS = ("Event", "Site", "Date", "Round", "White", "Black", NAME_TAG, *GAME_TAGS)


class NoSuchStudy(Refusal):
    def __init__(self) -> None:
        super().__init__("not_found", "There is no such study. It may have been deleted.")


@dataclass(kw_only=True)
class Study:
    """`evolve` changes it in place, since a copy of the tree for each entry would slow a replay."""

    id: str
    owner: str
    game: str | None
    played: tuple[str, ...]
    seats: dict[Color, str]
    start_fen: str
    tags: dict[str, str]
    game_tags: dict[str, str] | None
    """Those of `GAME_TAGS` that its game has. In format 1 they could be edited in `tags`."""
    root: Node
    moves: int
    size: int
    """The bytes of all remarks and tags."""
    leader: str
    members: list[str]
    """The owner, everyone who has edited, and the game's players who have joined."""
    barred: set[str] = field(default_factory=set)
    """Those who may not edit, by the ids that `person` gives them."""
    is_read_only: bool = False
    deleted: list[DeletedLine] = field(default_factory=list)
    """The lines that can still be restored, the oldest first."""
    commands: set[tuple[str, str]] = field(default_factory=set)
    """Each stored command's sender and id."""
    entries: int = 0
    log_bytes: int = 0

    def person(self, player: str) -> str:
        """Return the id under which others know the player here."""
        return derived_id("study", self.id, player)

    def may_edit(self, player: str) -> bool:
        return player == self.owner or not (self.is_read_only or self.person(player) in self.barred)

    def start_board(self) -> chess.Board:
        return read_variant(self.tags.get("Variant", "")).board(self.start_fen)


def spelling_of(name: str, tags: dict[str, str]) -> str:
    """A tag's name matches in any case, and keeps the spelling that it first had."""
    return next((each for each in (*_KNOWN_TAGS, *tags) if each.lower() == name.lower()), name)


def name_in(tags: dict[str, str]) -> str:
    return tags.get(NAME_TAG, "").strip()


def game_tags_in(tags: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in tags.items() if name in GAME_TAGS}


def with_game_tags(tags: dict[str, str], game_tags: dict[str, str] | None) -> dict[str, str]:
    if game_tags is None:
        return tags
    kept = [name for name in tags if name in game_tags or name not in GAME_TAGS]
    return {name: tags[name] for name in kept} | game_tags


def size_of_tags(tags: dict[str, str]) -> int:
    return sum(len((name + value).encode()) for name, value in tags.items())
