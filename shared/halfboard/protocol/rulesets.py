"""The rulesets that a blind game can have, as they are offered to players and programs."""

from msgspec.structs import asdict

from halfboard.protocol.frames import Wire
from halfboard.rules.rulebooks import rulebook_for
from halfboard.rules.rulesets import Ruleset, RulesName


class OfferedRuleset(Ruleset, frozen=True, kw_only=True):
    id: RulesName
    name: str
    description: str
    common: bool
    """Whether a form shows it at once, and not only among further choices."""
    stalemate_loses: bool
    repetition_draws: bool
    """Whether repetition and fifty moves draw."""


class Rulesets(Wire, frozen=True):
    rulesets: list[OfferedRuleset]


def _offered(rules: RulesName, name: str, description: str, *, common: bool) -> OfferedRuleset:
    rulebook = rulebook_for("blind", rules)
    return OfferedRuleset(
        id=rules,
        name=name,
        description=description,
        common=common,
        stalemate_loses=rulebook.variant.stalemate_loses,
        repetition_draws=rulebook.variant.draws == "automatic",
        **asdict(rulebook.ruleset),
    )


OFFERED_RULESETS = Rulesets(
    [
        _offered(
            "table",
            "Table",
            "A touched piece must move. You learn what was taken, but never where.",
            common=True,
        ),
        _offered(
            "berkeley",
            "Berkeley",
            "Kriegspiel: hear where captures and checks are. You may ask “Any?”.",
            common=True,
        ),
        _offered(
            "wild16",
            "Wild 16",
            "Kriegspiel: your failed tries are private, and pawn captures are counted.",
            common=True,
        ),
        _offered(
            "berkeley_plain",
            "Plain Berkeley",
            "Berkeley without “Any?”: nothing is said about pawn captures.",
            common=False,
        ),
        _offered(
            "cincinnati",
            "Cincinnati",
            "You hear whether a pawn can capture, and whether a pawn or a piece fell.",
            common=False,
        ),
        _offered(
            "english",
            "English",
            "After a yes to “Any?” you owe only one pawn try. En passant is called.",
            common=False,
        ),
        _offered(
            "rand",
            "RAND",
            "The pawns that can capture are named, promotion is called, and stalemate loses.",
            common=False,
        ),
    ]
)
