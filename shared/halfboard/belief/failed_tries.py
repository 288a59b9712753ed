"""What failed tries reveal: the player's own, and those heard from the other side."""

import chess
from chess import BISHOP, KING, PAWN, QUEEN, ROOK, Square

from halfboard.belief.belief import Belief, standing_on
from halfboard.belief.lines import RAYS, forward, king_of, reach

UNLESS_PINNED = 0.98


def learn_from_own(belief: Belief, move: chess.Move, call: str, *, in_check: bool) -> None:
    source, target = move.from_square, move.to_square
    kind = belief.own.get(source)
    if kind is None or call not in ("illegal_move", "wont_help"):
        return
    if kind == KING:
        if call == "illegal_move" and chess.square_distance(source, target) == 1:
            belief.confirm(belief.attacking(target, through=source))
    elif in_check:
        _learn_of_checker(belief, move, call)
    elif kind == PAWN:
        _learn_from_pawn(belief, source, target, call)
    elif call == "illegal_move" and (path := chess.between(source, target)):
        belief.confirm(standing_on(chess.scan_forward(path)))
    else:
        _learn_of_pin(belief, source)


def learn_from_theirs(belief: Belief, call: str, *, in_check: bool) -> None:
    """A try may be a slip or a bluff, so this only makes squares less likely, never impossible."""
    if call == "illegal_move" and belief.is_lone_king:
        king_safety = belief.king_safety()
        unrestricted = {
            square: 1.0
            for square, rays in enumerate(RAYS[belief.color][KING])
            if all(king_safety[ray[0]] for ray in rays)
        }
        belief.refute({KING: unrestricted}, certainty=0.9)
    elif call == "wont_help" and not in_check:
        # Most often it is a pawn that has run into one of ours.
        blocked = {square - forward(belief.color) for square in belief.own}
        free = {square: 1.0 for square in chess.SQUARES if square not in blocked}
        belief.refute({PAWN: free}, certainty=0.25)


def _learn_from_pawn(belief: Belief, source: Square, target: Square, call: str) -> None:
    ahead = source + forward(not belief.color)
    if call == "wont_help":
        beside = [ray[0] for ray in RAYS[not belief.color][PAWN][source]]
        belief.refute(standing_on(beside), UNLESS_PINNED)
        if ahead not in belief.own:
            belief.confirm(standing_on([ahead]))
    elif (target - source) % 8:
        belief.refute(standing_on([target]), UNLESS_PINNED)
    else:
        belief.confirm(standing_on([ahead, target]))


def _learn_of_pin(belief: Belief, pinned: Square) -> None:
    king = king_of(belief.own)
    beyond = [
        ray
        for ray in RAYS[belief.color][QUEEN][pinned]
        if chess.between(king, ray[0]) & chess.BB_SQUARES[pinned]
    ]
    is_straight = king % 8 == pinned % 8 or king // 8 == pinned // 8
    pinners = (QUEEN, ROOK if is_straight else BISHOP)
    belief.confirm(dict.fromkeys(pinners, reach(beyond, belief.vacancy())))


def _learn_of_checker(belief: Belief, move: chess.Move, call: str) -> None:
    """The check is probably not one that the failed try would have blocked or captured."""
    king, mover = king_of(belief.own), belief.own[move.from_square]
    failed = {move.to_square: 1.0}
    if mover == PAWN:
        return
    if call == "wont_help":
        failed = reach(RAYS[not belief.color][mover][move.from_square], belief.vacancy())
    checks = belief.attacking(king)

    def met(checker: Square) -> float:
        line = chess.between(king, checker) | chess.BB_SQUARES[checker]
        return max(failed.get(square, 0) for square in chess.scan_forward(line))

    would_be_met = {kind: {each: met(each) for each in fits} for kind, fits in checks.items()}
    belief.refute(would_be_met, certainty=0.9)
    belief.confirm(checks)
