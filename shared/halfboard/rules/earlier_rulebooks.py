"""The rulebooks of games that earlier releases stored. These must never change."""

from msgspec.structs import replace

from halfboard.rules.rulebooks import Rulebook, rulebook_for
from halfboard.rules.rulesets import Ruleset, RulesName
from halfboard.rules.types import Mode
from halfboard.rules.variant import Variant

_OPEN_CHESS = Variant(has_check=True, draws="claimed", stalemate_loses=False)
_BLIND_CHESS = replace(_OPEN_CHESS, draws="automatic")

_BERKELEY = Ruleset(
    sight="own",
    touch_move=False,
    failed_tries="heard",
    tells_capture=True,
    tells_capture_square=True,
    tells_of_victim="nothing",
    tells_check_directions=True,
    tells_castling=False,
    tells_en_passant=False,
    tells_promotion=False,
    pawn_captures="on_asking",
    one_try_frees=False,
)
_WILD16 = replace(
    _BERKELEY, failed_tries="private", tells_of_victim="pawn_or_piece", pawn_captures="count"
)
_TABLE = replace(
    _BERKELEY,
    touch_move=True,
    tells_capture_square=False,
    tells_of_victim="type",
    tells_check_directions=False,
    tells_castling=True,
    tells_en_passant=True,
    tells_promotion=True,
    pawn_captures="untold",
)

_EARLIER: dict[tuple[Mode, RulesName], Rulebook] = {
    ("vanilla", "table"): Rulebook(_OPEN_CHESS, replace(_TABLE, sight="all")),
    ("blind", "table"): Rulebook(_BLIND_CHESS, _TABLE),
    ("blind", "berkeley"): Rulebook(_BLIND_CHESS, _BERKELEY),
    ("blind", "wild16"): Rulebook(_BLIND_CHESS, _WILD16),
}


def stored_rulebook(stored: Rulebook | None, mode: Mode, rules: RulesName) -> Rulebook:
    return stored or _EARLIER.get((mode, rules)) or rulebook_for(mode, rules)


def before_nonsense(rulebook: Rulebook) -> Rulebook:
    """Return the rulebook of that name in games that were stored before log format 3."""
    variant = _BLIND_CHESS if rulebook.variant.draws == "move_limit" else rulebook.variant
    return Rulebook(variant, replace(rulebook.ruleset, nonsense=()))
