"""Turning a player's frames into evidence, seen from their side of the board."""

from collections import Counter
from collections.abc import Sequence
from typing import get_args

import chess
import numpy as np

from halfboard.belief.evidence import EVERY_SQUARE, UNTOLD, Evidence, OwnMove
from halfboard.belief.hidden_move import HeardMove
from halfboard.belief.population import Viewer
from halfboard.belief.rules import ALL_KINDS, ANY_NUMBER, PIECE_KINDS, rules_of
from halfboard.compiled.army import Army, army_of, squares_of
from halfboard.compiled.bitboards import UP, ahead_of, beside, signed, stepped
from halfboard.compiled.position import DIRECTION_BITS
from halfboard.protocol.frames import Announcement, Frame
from halfboard.rules.geometry import needs_promotion
from halfboard.rules.rulesets import Taken
from halfboard.rules.types import PieceType
from halfboard.views.board import visible_board

KINDS_TALLIED_AS: dict[Taken, int] = {
    **{name: 1 << kind for kind, name in enumerate(get_args(PieceType))},
    "piece": PIECE_KINDS,
    "any": ALL_KINDS,
}


def own_square(frame: Frame, square: chess.Square) -> int:
    """Mirror a square for Black. Doing it again undoes it."""
    return square if frame.you == "w" else chess.square_mirror(square)


def encoded(frame: Frame, move: chess.Move) -> int:
    return own_square(frame, move.from_square) << 6 | own_square(frame, move.to_square)


def decoded(frame: Frame, move: int) -> chess.Move:
    """A pawn becomes a queen."""
    source, target = own_square(frame, move >> 6), own_square(frame, move & 63)
    promotes = needs_promotion(visible_board(frame), source, target)
    return chess.Move(source, target, chess.QUEEN if promotes else None)


def own_board(frame: Frame) -> chess.Board:
    board = visible_board(frame)
    return board if frame.you == "w" else board.mirror()


def starting_army(frame: Frame) -> Army:
    """Return the hidden side's."""
    board = chess.BaseBoard(frame.start_board or chess.STARTING_BOARD_FEN)
    return army_of(board if frame.you == "w" else board.mirror(), chess.BLACK)


def evidence_in(frame: Frame, calls: Sequence[Announcement], stuck: int = 0) -> Evidence:
    """`calls` are those since the last move began, and `stuck` the pieces that would not help."""
    board, is_own_turn = own_board(frame), frame.view.to_move == frame.you
    army, seen = army_of(board, chess.WHITE), army_of(board, chess.BLACK)
    rules = rules_of(frame.variant, frame.ruleset)
    viewer = Viewer(army, _own_rights(frame, board), is_own_turn, rules)
    clear, taken_up = squares_of(army), 0
    if frame.view.visible is not None:
        clear = _mask(frame, frame.view.visible)
        # A pawn sees ahead only if it can step there, and aslant only if it can capture.
        taken_up = ahead_of(army.pawns, ~clear | squares_of(army)) & ~clear
        clear |= beside(stepped(army.pawns, UP))
    directions = {DIRECTION_BITS[each] for call in calls for each in call.directions}
    this_turn = [call for call in calls if call.ply == frame.view.ply]
    # Not read as UCI, since under touch-move a try may end on the square that it starts from.
    failed = [_named(frame, it[:2]) << 6 | _named(frame, it[2:4]) for it in frame.failed_tries]
    return Evidence(
        viewer,
        clear,
        seen,
        taken_up,
        (sum(directions) or UNTOLD) if frame.view.check else 0,
        *_pawn_captures(frame, this_turn),
        stuck,
        _mask(frame, [frame.touched]) if frame.touched else EVERY_SQUARE,
        np.array([each for each in failed if squares_of(army) >> (each >> 6) & 1], np.int64),
    )


def own_move(before: Frame, frame: Frame, calls: Sequence[Announcement]) -> OwnMove:
    move = chess.Move.from_uci(frame.view.last_move or "")
    source, target = (own_square(frame, each) for each in (move.from_square, move.to_square))
    taken = Counter(frame.captures.by_you) - Counter(before.captures.by_you)
    square = next((_named(frame, call.square) for call in calls if call.square), UNTOLD)
    if frame.ruleset.tells_en_passant:
        square = target ^ 8 if any(call.text.endswith("_ep") for call in calls) else target
    return OwnMove(source, target, sum(KINDS_TALLIED_AS[name] for name in taken), square)


def heard_move(before: Frame, frame: Frame, calls: Sequence[Announcement]) -> HeardMove:
    had, has = (own_board(each).occupied_co[chess.WHITE] for each in (before, frame))
    words, rules = {call.text.partition("_")[2] for call in calls}, frame.ruleset
    castling = 2 * (("castled_kingside" in words) - ("castled_queenside" in words))
    return HeardMove(
        signed(had & ~has),
        castling if rules.tells_castling else UNTOLD,
        int("promoted" in words) if rules.tells_promotion else UNTOLD,
    )


def _own_rights(frame: Frame, board: chess.Board) -> int:
    passed = board.ep_square
    if frame.view.to_move != frame.you and frame.view.last_move:
        source, target = (_named(frame, frame.view.last_move[at : at + 2]) for at in (0, 2))
        if target - source == 16 and board.piece_type_at(target) == chess.PAWN:
            passed = source + 8
    return board.castling_rights & chess.BB_RANK_1 | (1 << passed if passed else 0)


def _pawn_captures(frame: Frame, calls: Sequence[Announcement]) -> tuple[int, int, int]:
    for call in calls:
        if call.text in ("has_any", "pawn_tries"):
            pawns = _mask(frame, call.squares) if call.squares else UNTOLD
            return call.count or 1, call.count or ANY_NUMBER, pawns
    is_denied = frame.ruleset.announces_pawn_captures or any(it.text == "no_any" for it in calls)
    return 0, 0 if is_denied else ANY_NUMBER, UNTOLD


def _named(frame: Frame, name: str) -> int:
    return own_square(frame, chess.parse_square(name))


def _mask(frame: Frame, names: Sequence[str]) -> int:
    return signed(sum({1 << _named(frame, name) for name in names}))
