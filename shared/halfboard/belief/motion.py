"""What an unseen move does to a belief."""

import operator
from typing import NamedTuple

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, PieceType, Square

from halfboard.belief.belief import Belief, Suspect
from halfboard.belief.lines import RAYS, advancement, forward

# How readily each move is chosen. A failed pawn capture becomes a push, so pawns move a lot.
EAGERNESS = {PAWN: 3.0, KNIGHT: 1.0, BISHOP: 0.9, ROOK: 0.7, QUEEN: 0.8, KING: 0.6}
AFTER_A_STUMBLE = {PAWN: 2.0, KNIGHT: 0.1, BISHOP: 1.0, ROOK: 1.0, QUEEN: 1.0, KING: 0.5}
REVENGE = 12.0
IN_CHECK = 0.05
"""Few moves but the king's meet a check."""
NEGLIGIBLE = 1e-5


class Heard(NamedTuple):
    """What is known of the move."""

    captured_on: Square | None = None
    en_passant: bool = False
    promoted: bool = False
    was_in_check: bool = False
    stumbled: bool = False
    """It followed an `illegal_move`, so was made by the piece that had failed."""
    provoked_on: Square | None = None
    """Where that side had just lost a piece."""


class _Flow(NamedTuple):
    """One piece's moves, weighed as if it were alone."""

    choices: list[float]
    """By source, the weight of all its moves."""
    fitting: list[tuple[Square, Square, float]]
    """The source, target and weight of the moves that fit what was heard."""


def advance(belief: Belief, heard: Heard) -> None:
    """Update the belief, whose own pieces must be as they stood before the move."""
    suspects, king = belief.suspects, belief.king
    vacancy, shelter = belief.vacancy(), belief.shelter()
    king_vacancy = belief.vacancy(ignoring=king)
    flows = [
        _flow(belief, each, king_vacancy if each is king else vacancy, shelter, heard)
        for each in suspects
    ]
    choices = [
        sum(map(operator.mul, each.chances, flow.choices))
        for each, flow in zip(suspects, flows, strict=True)
    ]
    fits = [
        sum([each.chances[source] * weight for source, _, weight in flow.fitting])
        for each, flow in zip(suspects, flows, strict=True)
    ]
    all_choices, all_fits = sum(choices), sum(fits)
    belief.own = {
        square: kind for square, kind in belief.own.items() if square != heard.captured_on
    }
    for suspect, flow, choice, fit in zip(suspects, flows, choices, fits, strict=True):
        if not all_fits:
            # Nothing that was believed explains the move, so doubt all of it.
            pairs = zip(suspect.chances, belief.anywhere(suspect.kind), strict=True)
            belief.revise(suspect, [chance + doubt / 500 for chance, doubt in pairs])
            continue
        rivals, others_fit = all_choices - choice + 1e-12, all_fits - fit
        shares = [
            chance / (own + rivals)
            for chance, own in zip(suspect.chances, flow.choices, strict=True)
        ]
        weights = [share * others_fit for share in shares]
        for source, target, weight in flow.fitting:
            weights[target] += shares[source] * weight
        belief.revise(suspect, weights)
    if heard.promoted:
        crown(belief)


def crown(belief: Belief) -> None:
    """Make a queen of the pawn that is likeliest to have reached the last rank."""
    last_rank = range(56, 64) if belief.color else range(8)
    pawns = [suspect for suspect in belief.suspects if suspect.kind == PAWN]
    if not pawns:
        return
    arrivals = [sum(pawn.chances[square] for pawn in pawns) for square in chess.SQUARES]
    crowned = max(pawns, key=lambda pawn: pawn.share(dict.fromkeys(last_rank, 1.0)))
    crowned.kind = QUEEN
    for pawn in pawns:
        chances = arrivals if pawn is crowned else pawn.chances
        keeps = [(square in last_rank) == (pawn is crowned) for square in chess.SQUARES]
        belief.revise(pawn, [chance * kept for chance, kept in zip(chances, keeps, strict=True)])


def castle(belief: Belief, *, kingside: bool) -> None:
    home = chess.E1 if belief.color else chess.E8
    step, corner = (1, home + 3) if kingside else (-1, home - 4)
    belief.king.chances = Suspect.on(KING, home + 2 * step).chances
    if rooks := [suspect for suspect in belief.suspects if suspect.kind == ROOK]:
        rook = max(rooks, key=lambda each: each.chances[corner])
        rook.chances = Suspect.on(ROOK, home + step).chances


def _flow(
    belief: Belief, suspect: Suspect, vacancy: list[float], shelter: list[float], heard: Heard
) -> _Flow:
    kind, own = suspect.kind, belief.own
    eagerness = EAGERNESS[kind] * (AFTER_A_STUMBLE[kind] if heard.stumbled else 1)
    quiet = eagerness * (IN_CHECK if heard.was_in_check and kind != KING else 1)
    flow = _Flow([0.0] * 64, [])
    for source, chance in enumerate(suspect.chances):
        # No square is too unlikely for the king: hunting it needs every one.
        if not chance or (chance < NEGLIGIBLE and kind != KING and heard.captured_on is None):
            continue
        for target, ease in _moves(belief, kind, source, vacancy, heard):
            captures = target in own or (heard.en_passant and (target - source) % 8 != 0)
            weight = ease * (eagerness if captures else quiet)
            weight *= shelter[target] if kind == KING else 1
            weight *= REVENGE if target == heard.provoked_on else 1
            flow.choices[source] += weight
            if heard.en_passant:
                fits = (
                    kind == PAWN
                    and captures
                    and target - forward(belief.color) == heard.captured_on
                )
            else:
                fits = target == heard.captured_on if captures else heard.captured_on is None
            if fits and heard.promoted == (kind == PAWN and not 8 <= target < 56):
                flow.fitting.append((source, target, weight))
    return flow


def _moves(
    belief: Belief, kind: PieceType, source: Square, vacancy: list[float], heard: Heard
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
