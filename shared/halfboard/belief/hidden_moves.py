"""What an unseen move does to a belief."""

import operator
from typing import NamedTuple

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, PieceType, Square

from halfboard.belief.belief import Belief, HiddenPiece
from halfboard.belief.lines import RAYS, advancement, forward

# How readily each move is chosen. A failed pawn capture becomes a push, so pawns move a lot.
MOVE_WEIGHTS = {PAWN: 3.0, KNIGHT: 1.0, BISHOP: 0.9, ROOK: 0.7, QUEEN: 0.8, KING: 0.6}
AFTER_ILLEGAL_MOVE = {PAWN: 2.0, KNIGHT: 0.1, BISHOP: 1.0, ROOK: 1.0, QUEEN: 1.0, KING: 0.5}
RECAPTURE_WEIGHT = 12.0
IN_CHECK = 0.05
"""In check, the weight of a quiet move by any piece but the king. Few of those are legal."""
NEGLIGIBLE = 1e-5


class HiddenMove(NamedTuple):
    """What is known of the move."""

    captured_on: Square | None = None
    en_passant: bool = False
    promoted: bool = False
    was_in_check: bool = False
    after_illegal_move: bool = False
    """The move followed an `illegal_move`, so it was made by the piece that had failed."""
    lost_piece_on: Square | None = None
    """Where that side had just lost a piece."""


class _WeightedMoves(NamedTuple):
    """One piece's moves, weighted as if no other piece could move."""

    choices: list[float]
    """For each source square, the total weight of the moves from it."""
    fitting: list[tuple[Square, Square, float]]
    """The source, target and weight of the moves that fit what was heard."""


def advance(belief: Belief, heard: HiddenMove) -> None:
    """Update the belief, whose own pieces must be as they stood before the move."""
    pieces, king = belief.pieces, belief.king
    vacancy, king_safety = belief.vacancy(), belief.king_safety()
    king_vacancy = belief.vacancy(ignoring=king)
    all_moves = [
        _weighted_moves(belief, each, king_vacancy if each is king else vacancy, king_safety, heard)
        for each in pieces
    ]
    choices = [
        sum(map(operator.mul, each.chances, moves.choices))
        for each, moves in zip(pieces, all_moves, strict=True)
    ]
    fits = [
        sum([each.chances[source] * weight for source, _, weight in moves.fitting])
        for each, moves in zip(pieces, all_moves, strict=True)
    ]
    all_choices, all_fits = sum(choices), sum(fits)
    belief.own = {
        square: kind for square, kind in belief.own.items() if square != heard.captured_on
    }
    for piece, moves, choice, fit in zip(pieces, all_moves, choices, fits, strict=True):
        if not all_fits:
            # No believed position explains the move, so give every square a little probability.
            pairs = zip(piece.chances, belief.anywhere(piece.kind), strict=True)
            belief.revise(piece, [chance + doubt / 500 for chance, doubt in pairs])
            continue
        rivals, others_fit = all_choices - choice + 1e-12, all_fits - fit
        shares = [
            chance / (own + rivals)
            for chance, own in zip(piece.chances, moves.choices, strict=True)
        ]
        weights = [share * others_fit for share in shares]
        for source, target, weight in moves.fitting:
            weights[target] += shares[source] * weight
        belief.revise(piece, weights)
    if heard.promoted:
        promote_likeliest(belief)


def promote_likeliest(belief: Belief) -> None:
    """Make a queen of the pawn that is likeliest to have reached the last rank."""
    last_rank = range(56, 64) if belief.color else range(8)
    pawns = [piece for piece in belief.pieces if piece.kind == PAWN]
    if not pawns:
        return
    arrivals = [sum(pawn.chances[square] for pawn in pawns) for square in chess.SQUARES]
    promoted = max(pawns, key=lambda pawn: pawn.share(dict.fromkeys(last_rank, 1.0)))
    promoted.kind = QUEEN
    for pawn in pawns:
        chances = arrivals if pawn is promoted else pawn.chances
        keeps = [(square in last_rank) == (pawn is promoted) for square in chess.SQUARES]
        belief.revise(pawn, [chance * kept for chance, kept in zip(chances, keeps, strict=True)])


def castle(belief: Belief, *, kingside: bool) -> None:
    home = chess.E1 if belief.color else chess.E8
    step, corner = (1, home + 3) if kingside else (-1, home - 4)
    belief.king.chances = HiddenPiece.on(KING, home + 2 * step).chances
    if rooks := [piece for piece in belief.pieces if piece.kind == ROOK]:
        rook = max(rooks, key=lambda each: each.chances[corner])
        rook.chances = HiddenPiece.on(ROOK, home + step).chances


def _weighted_moves(
    belief: Belief,
    piece: HiddenPiece,
    vacancy: list[float],
    king_safety: list[float],
    heard: HiddenMove,
) -> _WeightedMoves:
    kind, own = piece.kind, belief.own
    base_weight = MOVE_WEIGHTS[kind] * (AFTER_ILLEGAL_MOVE[kind] if heard.after_illegal_move else 1)
    quiet = base_weight * (IN_CHECK if heard.was_in_check and kind != KING else 1)
    moves = _WeightedMoves([0.0] * 64, [])
    for source, chance in enumerate(piece.chances):
        # Unlikely squares are skipped, except for the king: mating it needs all of its squares.
        if not chance or (chance < NEGLIGIBLE and kind != KING and heard.captured_on is None):
            continue
        for target, ease in _moves(belief, kind, source, vacancy, heard):
            captures = target in own or (heard.en_passant and (target - source) % 8 != 0)
            weight = ease * (base_weight if captures else quiet)
            weight *= king_safety[target] if kind == KING else 1
            weight *= RECAPTURE_WEIGHT if target == heard.lost_piece_on else 1
            moves.choices[source] += weight
            if heard.en_passant:
                fits = (
                    kind == PAWN
                    and captures
                    and target - forward(belief.color) == heard.captured_on
                )
            else:
                fits = target == heard.captured_on if captures else heard.captured_on is None
            if fits and heard.promoted == (kind == PAWN and not 8 <= target < 56):
                moves.fitting.append((source, target, weight))
    return moves


def _moves(
    belief: Belief, kind: PieceType, source: Square, vacancy: list[float], heard: HiddenMove
) -> list[tuple[Square, float]]:
    """Return each target with the chance that nothing of its own side is in the way."""
    rays, own = RAYS[belief.color][kind][source], belief.own
    if kind == PAWN:
        moves = [(ray[0], 1.0) for ray in rays if ray[0] in own or heard.en_passant]
        step = forward(belief.color)
        moves.append((source + step, single := vacancy[source + step]))
        if advancement(belief.color, source) == 1:
            moves.append((source + 2 * step, single * vacancy[source + 2 * step] * 0.7))
        return [move for move in moves if move[1]]
    moves = []
    for ray in rays:
        ease = 1.0
        for target in ray:
            if target in own:
                moves.append((target, ease))
                break
            ease *= vacancy[target]
            moves.append((target, ease))
    return moves
