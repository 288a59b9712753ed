"""Which physical piece is which: following them through moves, and assigning them to a position."""

import math
from collections.abc import Sequence

import chess

from halfboard.rules.types import PieceType, piece_letter
from halfboard.runtime.errors import OperatorError
from halfboard_board.geometry import SQUARES, Geometry, Place
from halfboard_board.planning.arrangement import ALL_PIECES, Arrangement, PhysicalPiece


def is_standard_start(start_fen: str) -> bool:
    """Only from the standard start is it known which physical piece stands where."""
    return start_fen.partition(" ")[0] == chess.STARTING_BOARD_FEN


def track(start: Arrangement, moves: Sequence[str], geometry: Geometry) -> list[Arrangement]:
    """Return the arrangement at each ply, the start first."""
    plies = [start]
    for move in moves:
        plies.append(after_move(plies[-1], chess.Move.from_uci(move), geometry))
    return plies


def after_move(before: Arrangement, move: chess.Move, geometry: Geometry) -> Arrangement:
    """Return the arrangement after a legal move. The other side need not be on the board."""
    occupants = before.occupants
    source, target = move.from_square, move.to_square
    mover = occupants[source]
    files_crossed = chess.square_file(target) - chess.square_file(source)

    victim = occupants.get(target)
    if victim is None and files_crossed and before.roles.get(mover, mover.type) == "p":
        passed = occupants.get(source + files_crossed)
        victim = passed if passed and passed.color != mover.color else None
    after = before.storing([victim] if victim else [], geometry).moved(mover, target)

    if mover.type == "k" and abs(files_crossed) == 2:
        corner = source + 3 if files_crossed > 0 else source - 4
        return after.moved(occupants[corner], (source + target) // 2)
    if move.promotion:
        return Arrangement(after.places, {**after.roles, mover: piece_letter(move.promotion)})
    return after


def reassign_pieces(
    position: chess.BaseBoard, current: Arrangement, geometry: Geometry
) -> Arrangement:
    """Like `assign_pieces`, but a promotion or its takeback keeps the same physical pawn."""
    standing, wanted = current.board().piece_map().items(), position.piece_map().items()
    roles = dict(current.roles)
    for color in chess.COLORS:
        leaving = [at for at, piece in standing - wanted if piece.color == color]
        arriving = [piece for _, piece in wanted - standing if piece.color == color]
        if len(leaving) == len(arriving) == 1:
            piece = current.occupants[leaving[0]]
            if piece.type == "p":
                roles[piece] = piece_letter(arriving[0].piece_type)
    return assign_pieces(position, Arrangement(current.places, roles), geometry)


def assign_pieces(
    position: chess.BaseBoard, current: Arrangement, geometry: Geometry
) -> Arrangement:
    """Return an arrangement for a position with no history, disturbing as little as possible.

    A spare pawn stands in for a piece that the set lacks. Raises `OperatorError` if there is none.
    """
    roles_wanted = {
        square: ("w" if piece.color else "b", piece_letter(piece.piece_type))
        for square, piece in position.piece_map().items()
    }
    places: dict[PhysicalPiece, Place] = {}
    roles: dict[PhysicalPiece, PieceType] = {}

    def fill(candidates: list[tuple[PhysicalPiece, chess.Square]]) -> None:
        def effort(pair: tuple[PhysicalPiece, chess.Square]) -> tuple[bool, float]:
            # A piece that is on the board would have to be carried anyway.
            at = current.places[pair[0]]
            return at >= SQUARES, math.dist(geometry.points[at], geometry.points[pair[1]])

        for piece, square in sorted(candidates, key=effort):
            if piece not in places and square in roles_wanted:
                _, kind = roles_wanted.pop(square)
                places[piece] = square
                if kind != piece.type:
                    roles[piece] = kind

    def pairs() -> list[tuple[PhysicalPiece, chess.Square, PieceType]]:
        return [
            (piece, square, kind)
            for square, (color, kind) in sorted(roles_wanted.items())
            for piece in ALL_PIECES
            if piece.color == color
        ]

    # A promoted pawn keeps its role, and is not swapped for a queen from the slots.
    fill(
        [
            (piece, square)
            for piece, square, kind in pairs()
            if current.roles.get(piece, piece.type) == kind
        ]
    )
    fill([(piece, square) for piece, square, kind in pairs() if piece.type == kind])
    fill([(piece, square) for piece, square, _ in pairs() if piece.type == "p"])
    if roles_wanted:
        square = chess.square_name(min(roles_wanted))
        raise OperatorError(
            f"The set has no piece left for {square}, so this position cannot be built."
        )

    resting = {piece: place for piece, place in current.places.items() if piece not in places}
    leaving = [piece for piece, place in resting.items() if place < SQUARES]
    return Arrangement({**resting, **places}, roles).storing(leaving, geometry)
