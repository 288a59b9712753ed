"""Building one game from its tokens, and checking every move."""

from dataclasses import dataclass

import chess

from halfboard.pgn import notation, punctuation
from halfboard.pgn.game import (
    MAX_NESTING,
    MAX_PLIES,
    Bracket,
    Comment,
    Item,
    Nag,
    PgnFault,
    PgnGame,
    PgnResult,
    San,
    quoted,
)
from halfboard.pgn.languages import Language
from halfboard.pgn.start import read_start
from halfboard.pgn.tokens import Token
from halfboard.rules.variant import Variant

_MAX_NAG = 255
_RESULTS: dict[str, PgnResult] = {"1-0": "1-0", "0-1": "0-1", "1/2-1/2": "1/2-1/2"}


@dataclass(frozen=True, slots=True)
class _Branch:
    replaced: chess.Move
    """The move that the variation stands in for."""
    depth: int
    opened_on: int
    first_item: int


class GameBuilder:
    """Each method raises `PgnFault` for what keeps the game from being read whole."""

    def __init__(self, language: Language, variant: Variant, is_lower_case: bool) -> None:
        """In a game whose piece letters are lower case, a `b` is as likely a bishop as a file."""
        self._is_lower_case = is_lower_case
        self._variant = variant
        self._language = language
        self._tags: list[tuple[str, str]] = []
        self._board = variant.board()
        self._start_fen = chess.STARTING_FEN
        self._items: list[Item] = []
        self._lines: list[int] = []
        self._branches: list[_Branch] = []
        self._marker: str | None = None
        self._number: str | None = None
        """The move number written before the next move."""
        self._numbers_ahead_by: int | None = 0
        self._fen: Token | None = None
        self._moves_in_comment: Token | None = None
        """A comment after `;` that reads like the rest of the game, until a move follows it."""

    def take(self, token: Token) -> None:
        match token.kind:
            case "move":
                self._check_number(token.text)
                self._play(self._parse(token.text))
                self._moves_in_comment = None
            case "number" | "restart":
                self._number = token.text
            case "comment":
                self._comment(token)
            case "tag" if token.name.lower() == "fen" and token.text.strip():
                self._start_at(token)
            case "tag":
                self._tags.append((token.name, token.text))
            case "fen":
                self._start_at(token)
            case "nag" | "glyph":
                self._judge(token.text)
            case "open":
                self._open(token.line)
            case "close":
                self._close()
            case "null":
                self._check_number(token.text)
                self._pass()
            case "result" if self._branches:
                self._items.append(Comment(token.text))
            case "result":
                self._marker = notation.standard_result(token.text)
            case "bad_tag":
                raise PgnFault(f'{quoted(token.text)} is not a tag of the form [Name "value"].')
            case "fault":
                raise PgnFault(token.text)
            case _:
                raise PgnFault(f"{quoted(token.text)} is not a move, a result or a comment.")
        self._lines += [token.line] * (len(self._items) - len(self._lines))

    def finish(self, number: int, line: int) -> PgnGame:
        if self._branches:
            raise PgnFault(f"The variation from line {self._branches[-1].opened_on} is not closed.")
        moves = tuple(move.uci() for move in self._board.move_stack)
        tags = dict(self._tags)
        if self._marker is None:
            if comment := self._moves_in_comment:
                raise PgnFault(
                    f"A ; makes a comment of {quoted(comment.text)}. Remove it if those moves "
                    "were played, or else end the game with its result.",
                    comment.line,
                )
            promised = tags.get("PlyCount", "")
            if not moves or (promised.isdecimal() and int(promised) > len(moves)):
                raise PgnFault("The game stops short, with no result. Is the file cut off?")
        result = self._result(tags.get("Result", ""))
        return PgnGame(
            self._tags,
            self._start_fen,
            moves,
            self._items,
            result,
            number,
            line,
            self._lines,
            self._variant,
        )

    def _result(self, tag: str) -> PgnResult:
        tagged = notation.standard_result(tag.strip())
        results = {result for result in (tagged, self._marker) if result and result != "*"}
        if len(results) > 1:
            raise PgnFault(f"The Result tag says {tagged}, but the moves end in {self._marker}.")
        result = next(iter(results), "*")
        if result != "*" and result not in _RESULTS:
            # An arbiter's score such as 0-1/2 names no winner, so only the tag can keep it.
            self._tags = [*(tag for tag in self._tags if tag[0] != "Result"), ("Result", result)]
        return _RESULTS.get(result, "*")

    def _comment(self, comment: Token) -> None:
        if comment.text:
            self._items.append(Comment(comment.text))
        follows_a_move = comment.name == ";" and self._board.move_stack
        if follows_a_move and punctuation.begins_with_moves(comment.text):
            self._moves_in_comment = comment

    def _start_at(self, fen: Token) -> None:
        if self._board.move_stack or self._branches:
            raise PgnFault("A FEN stands among the moves. Put it before them, or in { }.")
        start_fen = read_start(fen.text).fen()
        if self._fen and start_fen != self._start_fen:
            raise PgnFault(f"The game has another FEN on line {self._fen.line}. Remove one.")
        self._fen, self._start_fen, self._board = fen, start_fen, self._variant.board(start_fen)
        # A FEN's move number is often a placeholder, so the first written one sets the count.
        self._numbers_ahead_by = None
        self._tags.append(("FEN", fen.text))

    def _check_number(self, move: str) -> None:
        written, self._number = self._number, None
        if written is None:
            return
        number = int(written.rstrip(" .…"))
        if self._numbers_ahead_by is None:
            self._numbers_ahead_by = number - self._board.fullmove_number
        is_blacks = written.endswith(("..", "…"))
        if number != self._move_number() or (is_blacks and self._board.turn == chess.WHITE):
            side = "White" if self._board.turn else "Black"
            raise PgnFault(
                f"The move number in {quoted(f'{written} {move}')} does not fit: "
                f"it is {side}'s move {self._move_number()}. Is a move missing or repeated?"
            )

    def _move_number(self) -> int:
        return self._board.fullmove_number + (self._numbers_ahead_by or 0)

    def _parse(self, written: str) -> chess.Move:
        english = self._language.to_english(written)
        if english is None:
            raise PgnFault(f"{quoted(written)} is not a move in {self._language.name} letters.")
        moves, fault = {}, "illegal"
        for spelling in notation.standard_spellings(english):
            try:
                moves[spelling] = self._board.parse_san(spelling)
            except ValueError as error:
                fault = "ambiguous" if isinstance(error, chess.AmbiguousMoveError) else fault
        if len(moves) > 1 and self._is_lower_case:
            pawns, bishops = moves.values()
            fault = f"ambiguous: write {pawns} for the pawn, or {bishops} for the bishop"
        elif moves:
            spelling, move = next(iter(moves.items()))
            self._is_lower_case |= written[0] + spelling[0] == "bB"
            return move
        elif self._fen and self._fen.kind == "fen":
            fault += f" in a game from the FEN on line {self._fen.line}"
        number = f"{self._move_number()}{'.' if self._board.turn else '...'}"
        raise PgnFault(f"The move {number} {written} is {fault}.")

    def _play(self, move: chess.Move) -> None:
        if not self._branches and len(self._board.move_stack) >= MAX_PLIES:
            raise PgnFault(f"The game is longer than {MAX_PLIES:,} plies.")
        ply = self._board.ply()
        self._items.append(San(self._board.san_and_push(move), ply))

    def _pass(self) -> None:
        if not self._branches:
            raise PgnFault("A null move may stand in a variation, but not in the main line.")
        if self._board.is_check():
            raise PgnFault("A null move leaves the king in check.")
        self._play(chess.Move.null())

    def _judge(self, written: str) -> None:
        code = int(written[1:]) if written.startswith("$") else notation.glyph_code(written)
        if code > _MAX_NAG:
            raise PgnFault(f"{written} is not a NAG: they end at ${_MAX_NAG}.")
        self._items.append(Nag(code))

    def _open(self, line: int) -> None:
        if not self._line_has_move():
            raise PgnFault("A variation opens before any move that it could replace.")
        if len(self._branches) >= MAX_NESTING:
            raise PgnFault(f"Variations are nested more than {MAX_NESTING} deep.")
        self._number = None
        replaced = self._board.pop()
        self._branches.append(
            _Branch(replaced, len(self._board.move_stack), line, len(self._items))
        )
        self._items.append(Bracket.OPEN)

    def _close(self) -> None:
        if not self._branches:
            raise PgnFault("A ) closes no variation.")
        if self._line_has_move():
            self._items.append(Bracket.CLOSE)
        else:
            bracket = self._branches[-1].first_item
            del self._items[bracket], self._lines[bracket]
        self._number = None
        branch = self._branches.pop()
        while len(self._board.move_stack) > branch.depth:
            self._board.pop()
        self._board.push(branch.replaced)

    def _line_has_move(self) -> bool:
        return len(self._board.move_stack) > (self._branches[-1].depth if self._branches else 0)
