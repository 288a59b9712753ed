"""Writing a game as standard PGN."""

from collections.abc import Iterator

import chess

from halfboard.pgn.game import Bracket, Comment, Item, Nag, PgnGame, San
from halfboard.pgn.notation import standard_result
from halfboard.pgn.punctuation import begins_with_moves

COLUMNS = 80

_ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
}


def write_game(game: PgnGame) -> str:
    """Return the text, which ends in one line break."""
    tags = [f'[{name} "{_escaped(value)}"]' for name, value in _tags(game)]
    return "\n".join([*tags, "", *_wrapped([*_words(game.movetext), game.result]), ""])


def _tags(game: PgnGame) -> Iterator[tuple[str, str]]:
    for name, unknown in _ROSTER.items():
        yield from [tag for tag in game.tags if tag[0] == name] or [(name, unknown)]
    yield "Result", _result_tag(game)
    if game.start_fen != chess.STARTING_FEN:
        yield from (("SetUp", "1"), ("FEN", game.start_fen))
    yield from (tag for tag in game.tags if tag[0] not in (*_ROSTER, "Result", "SetUp", "FEN"))


def _result_tag(game: PgnGame) -> str:
    """Keep a score that names no winner, such as 0-1/2."""
    tagged = standard_result(game.tag("Result") or "")
    return tagged if tagged and game.result == "*" else game.result


def _escaped(value: str) -> str:
    # A tag cannot hold a line break, and readers disagree on which characters are one.
    return " ".join(value.splitlines()).replace("\\", "\\\\").replace('"', '\\"')


def _words(movetext: list[Item]) -> Iterator[str]:
    follows_move = False
    for item in movetext:
        if isinstance(item, San):
            number, is_black = divmod(item.ply, 2)
            if is_black and follows_move:
                yield item.text
            else:
                yield f"{number + 1}{'...' if is_black else '.'} {item.text}"
            follows_move = True
        elif isinstance(item, Nag):
            yield f"${item.code}"
        else:
            yield item.value if isinstance(item, Bracket) else _comment(item)
            follows_move = False


def _comment(comment: Comment) -> str:
    # Only a comment that runs to the end of its line can hold a closing brace.
    if "}" in comment.text:
        # Behind a move, one that begins with moves could be read as a list of them.
        start = "\n" if begins_with_moves(comment.text) else ""
        return start + "".join(f"; {line}\n" for line in comment.text.splitlines())
    return f"{{ {comment.text} }}"


def _wrapped(words: list[str]) -> Iterator[str]:
    line = ""
    for word in words:
        if line.endswith("\n") or (line and len(line) + len(word) >= COLUMNS):
            yield line.rstrip("\n")
            line = ""
        line = f"{line} {word}" if line else word
    yield line
