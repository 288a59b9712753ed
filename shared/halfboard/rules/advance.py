"""Making a move on a board, quickly: this runs for every move of a live game."""

import chess


def advanced(board: chess.Board, move: chess.Move) -> chess.Board:
    """Return a new board with a legal move made, and no history."""
    after = board.copy(stack=False)
    source, target = 1 << move.from_square, 1 << move.to_square
    path = source | target
    is_plain = not (
        target & board.occupied
        or (board.castling_rights and source & (board.kings | board.rooks))
        or move.promotion
        or move.to_square == board.ep_square
    )
    if not is_plain:
        after.push(move)
        after.clear_stack()
        return after

    # Most moves only shift one piece. Doing that here is twice as fast as `push`.
    after.ep_square = None
    after.halfmove_clock += 1
    if source & board.pawns:
        after.pawns ^= path
        after.halfmove_clock = 0
        if abs(move.to_square - move.from_square) == 16:
            after.ep_square = (move.to_square + move.from_square) // 2
    elif source & board.knights:
        after.knights ^= path
    elif source & board.bishops:
        after.bishops ^= path
    elif source & board.rooks:
        after.rooks ^= path
    elif source & board.queens:
        after.queens ^= path
    else:
        after.kings ^= path
    if source & board.promoted:
        after.promoted ^= path
    after.occupied ^= path
    after.occupied_co[board.turn] ^= path
    after.turn = not board.turn
    after.fullmove_number += after.turn
    return after
