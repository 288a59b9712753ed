"""The variant and the position that a game's tags start it with."""

import re
from contextlib import suppress

import chess

from halfboard.pgn.game import PgnFault, quoted
from halfboard.refusal import Refusal
from halfboard.rules.fen import MAX_FEN_LENGTH, read_fen
from halfboard.rules.variant import FOG_OF_WAR, STANDARD, Variant

FOG_NAME = "Fog of War"
KRIEGSPIEL = re.compile(r"kriegs?spiel|(?P<wild16>w(ild)?[ /]?16)", re.IGNORECASE)

_FOG = re.compile(r"fog([ _-]?of[ _-]?war)?|dark[ _-]?chess", re.IGNORECASE)
# Some programs put the time control into the Variant tag.
_STANDARD_CHESS = re.compile(
    r"(standard|normal|regular|orthodox|classic(al)?|rapid|blitz|bullet|correspondence)? ?(chess)?"
    r"|from ?position|\?",
    re.IGNORECASE,
)
_CHESS960 = re.compile("960|fischer|freestyle", re.IGNORECASE)


def read_variant(tag: str) -> Variant:
    """Return how the pieces move. In Kriegspiel they move as usual."""
    if _FOG.fullmatch(tag.strip()):
        return FOG_OF_WAR
    if _STANDARD_CHESS.fullmatch(tag.strip()) or KRIEGSPIEL.fullmatch(tag.strip()):
        return STANDARD
    name = "Chess960" if _CHESS960.search(tag) else f"The variant {quoted(tag)}"
    raise PgnFault(f"{name} is not supported, only standard chess, Kriegspiel and {FOG_NAME}.")


def read_start(fen: str) -> chess.Board:
    try:
        return read_fen(fen)
    except Refusal as refusal:
        if _fits_only_chess960(fen):
            raise PgnFault(
                "The FEN's castling rights fit only Chess960, which is not supported."
            ) from None
        raise PgnFault(refusal.message) from None


def _fits_only_chess960(fen: str) -> bool:
    with suppress(ValueError):
        fen = fen[:MAX_FEN_LENGTH]
        return chess.Board(fen, chess960=True).is_valid() and not chess.Board(fen).is_valid()
    return False
