"""The variant and ruleset that each mode and name of rules stands for."""

from msgspec import Struct

from halfboard.refusal import Refusal
from halfboard.rules import rulesets
from halfboard.rules.rulesets import Ruleset, RulesName
from halfboard.rules.types import Mode
from halfboard.rules.variant import (
    FOG_OF_WAR,
    NO_REPETITION_RULE,
    STALEMATE_LOSES,
    STANDARD,
    UNSEEN,
    Variant,
)


class Rulebook(Struct, frozen=True, gc=False):
    """Each game stores its own, so that a later change here cannot alter it."""

    variant: Variant
    ruleset: Ruleset


_RULEBOOKS: dict[tuple[Mode, RulesName], Rulebook] = {
    ("vanilla", "table"): Rulebook(STANDARD, rulesets.OPEN),
    ("fog", "table"): Rulebook(FOG_OF_WAR, rulesets.FOG),
    ("blind", "table"): Rulebook(UNSEEN, rulesets.TABLE),
    ("blind", "berkeley"): Rulebook(NO_REPETITION_RULE, rulesets.BERKELEY),
    ("blind", "wild16"): Rulebook(UNSEEN, rulesets.WILD16),
    ("blind", "berkeley_plain"): Rulebook(NO_REPETITION_RULE, rulesets.BERKELEY_PLAIN),
    ("blind", "cincinnati"): Rulebook(UNSEEN, rulesets.CINCINNATI),
    ("blind", "english"): Rulebook(UNSEEN, rulesets.ENGLISH),
    ("blind", "rand"): Rulebook(STALEMATE_LOSES, rulesets.RAND),
}


def rulebook_for(mode: Mode, rules: RulesName = "table") -> Rulebook:
    """Return the rulebook of a new game. Raises `Refusal` if the mode has no such rules."""
    if (mode, rules) not in _RULEBOOKS:
        raise Refusal("bad_request", f"The rules {rules} are for blind games.")
    return _RULEBOOKS[mode, rules]
