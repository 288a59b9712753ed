"""Text between games, such as a title. It is skipped, but never a part of a game."""

import re
from collections.abc import Callable

from halfboard.pgn.notation import A_MOVE, BLANK, FEN, GLYPH, MOVE_NUMBER, RESULT

_MOVES_IN_A_TITLE = 2
_TITLE_LENGTH = 200

_SCORE = RESULT.replace(" ", "[ ]")
_STARTS_GAME = re.compile(
    rf"""{BLANK}(?:
        \[\s*\w[\w+#=:.-]*\s*["“”„] | \[(?:Event|Site|Date|White|Black|FEN)\b | [{{;]
      | [0-9]+\ ?[.…][\s.…*]*(?:\{{|{A_MOVE})
      | (?:1[\s;,]++)?{A_MOVE}(?:
          \S{{0,3}}?(?:\ (?:{GLYPH}))?
          (?:\s*+[{{$]|[\s,;(]++(?:{MOVE_NUMBER})?{A_MOVE}|\s++{_SCORE})
        | [+\#!?]*+\s*+$
      )
      | 1\.\s*$
      | {FEN}
    )""",
    re.VERBOSE,
)
_GAME_AFTER_PROSE = re.compile(rf'(?P<moves>(?<![\w.])1\ ?\.[\s*]*{A_MOVE})|\[Event "|{FEN}')
_NEXT_GAME = re.compile(rf'{BLANK}(?:\[\s*\w+\s*["“”„]|1 ?\.(?!\s*\.)|{FEN})')
_RESULT = re.compile(rf"\s{RESULT}")
# Not `0-0`, which prose uses for a score, nor a part of an address or a file's name.
_MOVE = rf"(?<![\w/=@#-])(?![0oO]){A_MOVE}(?![/@]|\.[a-z]{{2,4}}\b)"
_MENTION = re.compile(_MOVE)
_NUMBERED = re.compile(rf"[0-9] ?[.…]+ ?({_MOVE})")
_IN_A_ROW = re.compile(rf"({_MOVE})[+#!?]*(?:\s+(?:{MOVE_NUMBER})?{_MOVE}|(?:[,;]\s*{_MOVE}){{2}})")


def starts_game(text: str, at: int) -> bool:
    return _STARTS_GAME.match(text, at) is not None


def split(text: str, at: int, next_line: Callable[[], str]) -> tuple[str, int | None]:
    """Return the prose that begins here, and where on its line a game begins, if one does."""
    game = _GAME_AFTER_PROSE.search(text, at)
    if game is None:
        return text[at:], None
    is_short = len(text) - game.start() <= _TITLE_LENGTH
    is_title = game["moves"] and is_short and _names_an_opening(text[game.start() :], next_line)
    return text[at : game.start()], None if is_title else game.start()


def mention_in(prose: str) -> str | None:
    """Return the first word that could be a move."""
    mention = _MENTION.search(prose)
    return mention[0] if mention else None


def stray_move_in(prose: str, *, follows_a_game: bool) -> str | None:
    """Return the first move that reads as a piece of a game, and not as the name of a square."""
    stray = _IN_A_ROW.search(prose) or (_NUMBERED.search(prose) if follows_a_game else None)
    return stray[1] if stray else None


def _names_an_opening(moves: str, next_line: Callable[[], str]) -> bool:
    """As in "A repertoire with 1. e4", above the game itself."""
    if len(_MENTION.findall(moves)) > _MOVES_IN_A_TITLE:
        return False
    return not (_RESULT.search(moves) or "{" in moves) and bool(_NEXT_GAME.match(next_line()))
