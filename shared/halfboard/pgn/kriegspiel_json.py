"""Reading a game that the `kriegspiel` package has saved, as the tokens of a blind game's PGN."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal, TypeVar

import chess
import msgspec
from msgspec import Meta, Raw, Struct

from halfboard.pgn.blind_commands import ANY, RULES_TAG, WrittenCall, WrittenTry
from halfboard.pgn.game import PgnFault, quoted
from halfboard.pgn.tokens import Token
from halfboard.rules.geometry import geometric_targets, needs_promotion
from halfboard.rules.rulesets import RulesName

MAX_JSON_BYTES = 30_000_000
BEGINNING = re.compile(r'\W*?\{\s*"(schema_version|library_version|game_type|game_state)"\s*:')

RULESET_IDS: dict[str, RulesName] = {
    "berkeley_any": "berkeley",
    "berkeley": "berkeley_plain",
    "cincinnati": "cincinnati",
    "english": "english",
    "rand": "rand",
    "wild16": "wild16",
}
_ENDINGS = {
    "CHECKMATE_WHITE_WINS": ("1-0", "white_checkmate"),
    "CHECKMATE_BLACK_WINS": ("0-1", "black_checkmate"),
    "STALEMATE_WHITE_WINS": ("1-0", "black_stalemated"),
    "STALEMATE_BLACK_WINS": ("0-1", "white_stalemated"),
    "DRAW_STALEMATE": ("1/2-1/2", "draw_stalemate"),
    "DRAW_INSUFFICIENT": ("1/2-1/2", None),
    "DRAW_TOOMANYREVERSIBLEMOVES": ("1/2-1/2", None),
}

T = TypeVar("T")
_Square = Annotated[int, Meta(ge=0, le=63)]
_Word = Annotated[str, Meta(pattern=r"^[A-Z_]{1,40}\Z")]


class _Question(Struct):
    question_type: Literal["COMMON", "ASK_ANY"]
    chess_move: Annotated[str, Meta(pattern=r"^([a-h][1-8]){2}[nbrq]?\Z")] | None = None


class _Answer(Struct):
    main_announcement: _Word
    special_announcement: _Word = "NONE"
    capture_at_square: _Square | None = None
    captured_piece_announcement: _Word | None = None
    check_1: _Word | None = None
    check_2: _Word | None = None
    en_passant_announced: bool | None = None
    promotion_announced: bool | None = None
    next_turn_pawn_tries: int | None = None
    next_turn_has_pawn_capture: bool | None = None
    next_turn_pawn_try_squares: list[_Square] | None = None


_Turn = Sequence[tuple[int, _Question, _Answer]]
"""Each question of a turn, with its line and its answer."""


class _Scoresheet(Struct):
    moves_own: Raw


class _State(Struct):
    white_scoresheet: _Scoresheet
    black_scoresheet: _Scoresheet
    ruleset_id: str | None = None
    any_rule: bool = True


class _SavedGame(Struct):
    game_state: _State


def tokens_of_json(pieces: Iterable[str]) -> Iterator[Token]:
    """Yield the tokens of the one game in the text. Raises `PgnFault`."""
    text = _joined(pieces)
    state = _decoded(text, _SavedGame, 1).game_state
    name = state.ruleset_id or ("berkeley_any" if state.any_rule else "berkeley")
    if name not in RULESET_IDS:
        raise PgnFault(f"The ruleset {quoted(name)} is not supported.", 1)
    yield Token("tag", "Kriegspiel", 1, "Event")
    yield Token("tag", RULESET_IDS[name], 1, RULES_TAG)

    board, result, line = chess.Board(), "*", 1
    sheets = _turns(text, state.white_scoresheet), _turns(text, state.black_scoresheet)
    for turn in itertools.chain.from_iterable(itertools.zip_longest(*sheets, fillvalue=())):
        for line, question, answer in _freed_once(turn) if name == "english" else turn:
            yield from _tokens(board, question, answer, line)
            result, _ = _ENDINGS.get(answer.special_announcement, (result, None))
    yield Token("result", result, line)


def _joined(pieces: Iterable[str]) -> bytes:
    text = bytearray()
    for piece in pieces:
        text += piece.removeprefix("\ufeff").encode(errors="replace")
        if len(text) > MAX_JSON_BYTES:
            raise PgnFault(f"A saved game has at most {MAX_JSON_BYTES:,} bytes.")
    return bytes(text)


def _decoded(text: bytes | Raw, kind: type[T], line: int) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise PgnFault(f"This saved Kriegspiel game cannot be read: {error}.", line) from None


def _turns(text: bytes, sheet: _Scoresheet) -> Iterator[_Turn]:
    at = text.index(bytes(sheet.moves_own))
    line = text.count(b"\n", 0, at) + 1
    for turn in _decoded(sheet.moves_own, list[list[Raw]], line):
        asked = []
        for pair in turn:
            start = text.index(bytes(pair), at)
            line += text.count(b"\n", at, start)
            asked.append((line, *_decoded(pair, tuple[_Question, _Answer], line)))
            at = start + 1
        yield asked


def _freed_once(turn: _Turn) -> _Turn:
    """Leave out a try that is made again, with another promotion, straight after a yes to "any?".

    For the package that is a new try, and frees the player. For us it would be a repeat.
    """
    for index, ((_, _, answer), (_, again, _)) in enumerate(itertools.pairwise(turn)):
        if answer.main_announcement == "HAS_ANY" and again.chess_move:
            squares = again.chess_move[:4]
            kept = [it for it in turn[:index] if not (it[1].chess_move or "").startswith(squares)]
            return [*kept, *turn[index:]]
    return turn


def _tokens(board: chess.Board, question: _Question, answer: _Answer, line: int) -> Iterator[Token]:
    """Yield what one question adds to the game, and make its move on the board."""
    uci, said = question.chess_move or "", answer.main_announcement
    if question.question_type == "ASK_ANY":
        yield Token("comment", str(WrittenTry(ANY, said.lower())), line)
    elif said in ("REGULAR_MOVE", "CAPTURE_DONE"):
        calls = " ".join(map(str, _calls(answer, board.turn)))
        try:
            san = board.san_and_push(board.parse_uci(uci))
        except ValueError:
            raise PgnFault(f"The move {quoted(uci)} is illegal.", line) from None
        yield Token("move", san, line)
        yield Token("comment", calls, line)
    elif said != "NONSENSE" and _is_a_try(board, uci):
        yield Token("comment", str(WrittenTry(uci[:4], said.lower())), line)


def _is_a_try(board: chess.Board, uci: str) -> bool:
    """The package also records what the player's own pieces rule out, which we never call."""
    if not uci:
        return False
    source, target = chess.parse_square(uci[:2]), chess.parse_square(uci[2:4])
    is_own = board.color_at(source) == board.turn
    is_whole = needs_promotion(board, source, target) == bool(uci[4:])
    return is_own and is_whole and target in geometric_targets(board, source)


def _calls(answer: _Answer, turn: chess.Color) -> Iterator[WrittenCall]:
    mover, other = chess.COLOR_NAMES[turn], chess.COLOR_NAMES[not turn]
    if answer.capture_at_square is None:
        yield WrittenCall(f"{mover}_moved")
    else:
        facts = chess.square_name(answer.capture_at_square), answer.captured_piece_announcement
        action = "moved_captured_ep" if answer.en_passant_announced else "moved_captured"
        yield WrittenCall(f"{mover}_{action}", tuple(fact.lower() for fact in facts if fact))
    if answer.promotion_announced:
        yield WrittenCall(f"{mover}_promoted")

    special = answer.special_announcement
    if special.startswith("CHECK_"):
        checks = (answer.check_1, answer.check_2) if special == "CHECK_DOUBLE" else (special,)
        directions = tuple(check.removeprefix("CHECK_").lower() for check in checks if check)
        yield WrittenCall(f"{other}_in_check", directions)
    elif special in _ENDINGS and (ending := _ENDINGS[special][1]):
        yield WrittenCall(ending)

    if answer.next_turn_has_pawn_capture:
        yield WrittenCall("has_any")
    elif count := answer.next_turn_pawn_tries:
        yield WrittenCall("pawn_tries", (str(count),))
    elif squares := answer.next_turn_pawn_try_squares:
        yield WrittenCall("pawn_tries", tuple(map(chess.square_name, squares)))
