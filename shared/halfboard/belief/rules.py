"""What a variant and a ruleset mean to a player who cannot see, in a form for compiled code."""

from typing import NamedTuple

from halfboard.compiled.bitboards import KING, PAWN
from halfboard.rules.rulesets import Ruleset
from halfboard.rules.variant import Variant

FREE_TRIES, BINDING_TRIES, CALLED_TRIES = range(3)
FAMILIES = 3
ANY_NUMBER = 16
ALL_KINDS = (1 << KING) - 1
PIECE_KINDS = ALL_KINDS & ~(1 << PAWN)


class Rules(NamedTuple):
    has_check: bool
    touch_move: bool
    tells_directions: bool
    pawn_captures_told: int
    """How many of a turn's pawn captures are counted aloud: none, 1 or `ANY_NUMBER`."""
    family: int
    """How a pawn's capture is found: by tries that are free or that bind the pawn, or by a call."""
    unsure_kinds: int
    """A bit for each kind of hidden piece of which the calls do not give the number."""
    stalemate_wins: bool
    has_fifty_move_rule: bool


def rules_of(variant: Variant, ruleset: Ruleset) -> Rules:
    told = {"whether": 1, "count": ANY_NUMBER, "squares": ANY_NUMBER}.get(ruleset.pawn_captures, 0)
    unsure = ALL_KINDS
    if ruleset.tells_promotion and ruleset.tells_of_victim != "nothing":
        unsure = 0 if ruleset.tells_of_victim == "type" else PIECE_KINDS
    return Rules(
        variant.has_check,
        ruleset.touch_move,
        ruleset.tells_check_directions,
        told,
        CALLED_TRIES if told else BINDING_TRIES if ruleset.touch_move else FREE_TRIES,
        unsure,
        variant.stalemate_loses,
        variant.draws == "automatic",
    )
