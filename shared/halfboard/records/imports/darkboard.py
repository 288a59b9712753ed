"""Rewriting Darkboard's comments, such as `{(Xd5,CF,P2:exf5,Qd1)}`, as our own commands.

Before the colon stand the calls for the move that the comment follows. After it stand the tries
that failed before that move, as they read on a board with only the mover's pieces.
"""

import dataclasses
import re

import chess

from halfboard.pgn import notation
from halfboard.pgn.blind_commands import WrittenCall, WrittenTry
from halfboard.pgn.game import Comment, Item, PgnFault, PgnGame, San, quoted, with_lines
from halfboard.rules.geometry import geometric_targets
from halfboard.rules.kriegspiel import Direction, check_directions

_NOTE = re.compile(r"\(\s*((?:[XCP][^():]*)?):([^()]*)\)")
_CALL = re.compile(r"X(?P<square>[a-h][1-8])|C(?P<checks>[FRLSN]{1,2})|P(?P<count>[0-9]{1,2})")
_TRY = re.compile(r"([KQRBN]?)([a-h]?)([1-8]?)[x-]?([a-h][1-8])(?:=?[QRBN])?")
_CASTLING_FILES = {"O-O": "g", "O-O-O": "c"}
_DIRECTIONS: dict[str, Direction] = {
    "F": "file",
    "R": "rank",
    "L": "long_diagonal",
    "S": "short_diagonal",
    "N": "knight",
}


def is_darkboards(game: PgnGame) -> bool:
    """Return whether most moves have such a comment, so that one `(:)` in prose does not count."""
    notes = sum(
        isinstance(item, Comment) and bool(_NOTE.match(item.text)) for item in game.movetext
    )
    return 2 * notes > len(game.moves)


def with_own_commands(game: PgnGame) -> PgnGame:
    """Raises `PgnFault` for a call or a try that cannot be read."""
    items: list[tuple[Item, int]] = []
    before, after, last_move = game.start_board(), game.start_board(), 0
    for item, line, is_main in with_lines(game):
        note = _NOTE.match(item.text) if is_main and isinstance(item, Comment) else None
        if is_main and isinstance(item, San):
            before, last_move = after.copy(stack=False), len(items)
            after.push_san(item.text)
        if not (note and after.move_stack):
            items.append((item, line))
            continue
        tries = [str(_try(before, written, line)) for written in _listed(note[2])]
        calls = [_call(before, after, written, line) for written in _listed(note[1])]
        said = [*map(str, filter(None, calls)), note.string[note.end() :].strip()]
        if tries:
            items.insert(last_move, (Comment(" ".join(tries)), line))
            last_move += 1
        if text := " ".join(filter(None, said)):
            items.append((Comment(text), line))
    return dataclasses.replace(
        game, movetext=[item for item, _ in items], lines=[line for _, line in items]
    )


def _listed(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _call(before: chess.Board, after: chess.Board, written: str, line: int) -> WrittenCall | None:
    call = _CALL.fullmatch(written)
    if call is None:
        raise PgnFault(f"{quoted(written)} is not a call such as Xd5, CF or P2.", line)
    mover, other = chess.COLOR_NAMES[before.turn], chess.COLOR_NAMES[after.turn]
    if square := call["square"]:
        move = after.peek()
        # Programs differ on which square they name for en passant. Ours is the lost pawn's.
        if before.is_en_passant(move) and square == move.uci()[2:]:
            square = square[0] + move.uci()[1]
        return WrittenCall(f"{mover}_moved_captured", (square,))
    if call["checks"]:
        directions = tuple(sorted(_DIRECTIONS[letter] for letter in call["checks"]))
        if after.is_checkmate() and directions == check_directions(after):
            return WrittenCall(f"{mover}_checkmate")
        return WrittenCall(f"{other}_in_check", directions)
    return WrittenCall("pawn_tries", (call["count"],)) if int(call["count"]) else None


def _try(board: chess.Board, written: str, line: int) -> WrittenTry:
    san = notation.standard_move(written).rstrip("+#")
    if san in _CASTLING_FILES:
        home = "1" if board.turn else "8"
        san = f"Ke{home}{_CASTLING_FILES[san]}{home}"
    moves = _possible_moves(board, *tried.groups()) if (tried := _TRY.fullmatch(san)) else []
    legal = {move.uci()[:4] for move in board.legal_moves} if len(moves) > 1 else set()
    moves = [move for move in moves if move not in legal] or moves
    if len(moves) != 1:
        fault = "ambiguous" if moves else "not possible with the mover's own pieces"
        raise PgnFault(f"The try {quoted(written)} is {fault}.", line)
    return WrittenTry(moves[0], "illegal_move")


def _possible_moves(board: chess.Board, piece: str, file: str, rank: str, target: str) -> list[str]:
    kind = chess.PIECE_SYMBOLS.index(piece.lower() or "p")
    # A pawn's file is left out only when it goes straight ahead.
    file = file or ("" if piece else target[0])
    return [
        name + target
        for source in board.pieces(kind, board.turn)
        if (name := chess.square_name(source)).startswith(file)
        and name.endswith(rank)
        and chess.parse_square(target) in geometric_targets(board, source)
    ]
