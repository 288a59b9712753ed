"""A ruleset: what each viewer sees, and what the moderator tells them."""

from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from halfboard.rules.types import Audience, Color, PieceType

RulesName = Literal[
    "table", "berkeley", "wild16", "berkeley_plain", "cincinnati", "english", "rand"
]
RULES_NAMES: tuple[RulesName, ...] = get_args(RulesName)
Taken = PieceType | Literal["piece", "any"]
"""What a tally counts: a type; `piece` for all but pawns; or `any` where nothing is told."""


class Ruleset(Struct, frozen=True, kw_only=True, rename="camel", omit_defaults=True, gc=False):
    """A stored format: a new switch needs a default that leaves earlier games as they were."""

    sight: Literal["all", "own", "reach"]
    """What a player sees: every piece, their own, or also the squares that those can move to."""
    touch_move: bool
    """If false, players try whole moves, and one that their own pieces rule out is an error."""
    failed_tries: Literal["heard", "private", "refused"]
    """Called to everyone, called to the mover alone, or an error that is never called."""
    tells_capture: bool
    tells_capture_square: bool
    tells_of_victim: Literal["type", "pawn_or_piece", "nothing"]
    tells_check_directions: bool
    tells_castling: bool
    tells_en_passant: bool
    tells_promotion: bool
    pawn_captures: Literal["untold", "on_asking", "whether", "count", "squares"]
    """The last three are called before each turn that has a pawn capture."""
    one_try_frees: bool
    """Whether one failed pawn try ends the duty to capture that a yes to "any?" brings."""
    nonsense: tuple[Literal["repeat", "pawn_capture", "check"], ...] = ()
    """The failed tries that are called `nonsense`: one made before in this turn, a pawn's capture
    that a call has ruled out, and one that cannot answer the check that was called."""

    @property
    def announces_pawn_captures(self) -> bool:
        return self.pawn_captures not in ("untold", "on_asking")

    def audience_of_try(self, by: Color, *, is_house_bot: bool) -> Audience:
        return "both" if self.failed_tries == "heard" and not is_house_bot else by

    def tallied_as(self, victim: PieceType) -> Taken:
        if self.tells_of_victim == "pawn_or_piece":
            return "p" if victim == "p" else "piece"
        return victim if self.tells_of_victim == "type" else "any"


TABLE = Ruleset(
    sight="own",
    touch_move=True,
    failed_tries="heard",
    tells_capture=True,
    tells_capture_square=False,
    tells_of_victim="type",
    tells_check_directions=False,
    tells_castling=True,
    tells_en_passant=True,
    tells_promotion=True,
    pawn_captures="untold",
    one_try_frees=False,
)
OPEN = replace(TABLE, sight="all")
_KRIEGSPIEL = replace(
    TABLE,
    touch_move=False,
    tells_capture_square=True,
    tells_of_victim="nothing",
    tells_check_directions=True,
    tells_castling=False,
    tells_en_passant=False,
    tells_promotion=False,
)
BERKELEY_PLAIN = replace(_KRIEGSPIEL, nonsense=("repeat",))
BERKELEY = replace(_KRIEGSPIEL, pawn_captures="on_asking", nonsense=("repeat", "pawn_capture"))
"""Its referee ignores what a player knows, but a no to "any?" stands for every pawn's try."""
ENGLISH = replace(BERKELEY, tells_en_passant=True, one_try_frees=True, nonsense=())
CINCINNATI = replace(
    _KRIEGSPIEL,
    tells_of_victim="pawn_or_piece",
    pawn_captures="whether",
    nonsense=("repeat", "pawn_capture", "check"),
)
WILD16 = replace(CINCINNATI, failed_tries="private", pawn_captures="count", nonsense=())
RAND = replace(CINCINNATI, tells_promotion=True, pawn_captures="squares")
FOG = replace(
    _KRIEGSPIEL,
    sight="reach",
    failed_tries="refused",
    tells_capture=False,
    tells_capture_square=False,
    tells_of_victim="type",
    tells_check_directions=False,
)
