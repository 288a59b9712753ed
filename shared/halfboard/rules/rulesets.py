"""The rulesets of blind chess. Each says what the moderator announces, and to whom."""

from dataclasses import dataclass
from typing import Literal

from halfboard.rules.types import Audience, Color, PieceType

RulesName = Literal["table", "berkeley", "wild16"]
Taken = PieceType | Literal["piece", "any"]
"""What a tally counts: a type; `piece` for all but pawns; or `any` where nothing is told."""


@dataclass(frozen=True)
class Ruleset:
    name: RulesName
    touch_move: bool
    """If false, players try whole moves, and one that their own pieces rule out is an error."""
    tries_are_heard: bool
    tells_special_moves: bool
    tells_capture_square: bool
    tells_check_directions: bool
    tells_of_victim: Literal["type", "pawn_or_piece", "nothing"]
    pawn_captures: Literal["untold", "on_asking", "counted"]

    def audience_of_try(self, by: Color, *, is_house_bot: bool) -> Audience:
        return "both" if self.tries_are_heard and not is_house_bot else by

    def tallied_as(self, victim: PieceType) -> Taken:
        if self.tells_of_victim == "pawn_or_piece":
            return "p" if victim == "p" else "piece"
        return victim if self.tells_of_victim == "type" else "any"


TABLE = Ruleset(
    "table",
    touch_move=True,
    tries_are_heard=True,
    tells_special_moves=True,
    tells_capture_square=False,
    tells_check_directions=False,
    tells_of_victim="type",
    pawn_captures="untold",
)
BERKELEY = Ruleset(
    "berkeley",
    touch_move=False,
    tries_are_heard=True,
    tells_special_moves=False,
    tells_capture_square=True,
    tells_check_directions=True,
    tells_of_victim="nothing",
    pawn_captures="on_asking",
)
WILD16 = Ruleset(
    "wild16",
    touch_move=False,
    tries_are_heard=False,
    tells_special_moves=False,
    tells_capture_square=True,
    tells_check_directions=True,
    tells_of_victim="pawn_or_piece",
    pawn_captures="counted",
)

RULESETS = {ruleset.name: ruleset for ruleset in (TABLE, BERKELEY, WILD16)}
