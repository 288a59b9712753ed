"""Reading a file game by game: PGN, or a game saved by the `kriegspiel` package."""

import itertools
from collections.abc import Iterator
from typing import BinaryIO

from halfboard.pgn import kriegspiel_json, prose
from halfboard.pgn.draft import Draft
from halfboard.pgn.game import PgnFault, PgnGame, Unreadable, quoted
from halfboard.pgn.lines import read_lines
from halfboard.pgn.tokens import Tokens
from halfboard.pgn.unpacking import unpacked_files

_LINES_TO_TELL_JSON = 5


def read_games(file: BinaryIO, encoding: str | None = None) -> Iterator[PgnGame | Unreadable]:
    """Yield each game of the file, or why it cannot be read. Memory stays flat.

    Without an `encoding`, it is detected. The games of a zip are numbered through its files.
    """
    number = 1
    try:
        for name, content in unpacked_files(file):
            for game in _read_file(read_lines(content, encoding), number):
                if isinstance(game, PgnGame):
                    number = game.number + 1
                    yield game
                else:
                    number = game.game + 1
                    yield game._replace(message=f"In {name}: {game.message}") if name else game
    except PgnFault as fault:
        yield Unreadable(number, 1, str(fault))


def _read_file(lines: Iterator[tuple[int, str]], number: int) -> Iterator[PgnGame | Unreadable]:
    head, beginning = [], ""
    try:
        for line in itertools.islice(lines, _LINES_TO_TELL_JSON):
            head.append(line)
            if (beginning := beginning + line[1]).strip("\ufeff{ \t\n"):
                break
    except PgnFault as fault:
        yield Unreadable(number, 1, str(fault))
        return
    lines = itertools.chain(head, lines)
    if kriegspiel_json.BEGINNING.match(beginning):
        yield _read_json(lines, number)
    else:
        yield from _read_pgn(Tokens(lines), number)


def _read_json(lines: Iterator[tuple[int, str]], number: int) -> PgnGame | Unreadable:
    draft = Draft(number)
    try:
        for token in kriegspiel_json.tokens_of_json(text for _, text in lines):
            draft.take(token._replace(size=len(token.text)))
    except PgnFault as fault:
        return Unreadable(number, fault.line or 1, str(fault))
    return draft.finish()


def _read_pgn(tokens: Tokens, first_number: int) -> Iterator[PgnGame | Unreadable]:
    draft, is_empty = Draft(first_number), True
    try:
        for token in tokens:
            if draft.ends_before(token):
                following = draft.start_next(token)
                yield draft.finish()
                draft, is_empty = following, False
            follows_a_game = draft.number > first_number
            if token.kind == "prose" and (
                stray := prose.stray_move_in(token.text, follows_a_game=follows_a_game)
            ):
                cause = f"{quoted(stray)} looks like a move, but is in text outside any game."
                yield Unreadable(draft.number, token.line, cause)
                is_empty = False
            draft.take(token)
            tokens.between_games = draft.has_ended or not draft.has_begun
    except PgnFault as fault:
        if draft.has_ended:
            yield draft.finish()
        yield Unreadable(draft.number + draft.has_ended, tokens.line, str(fault))
        return
    if draft.has_begun or draft.has_fault:
        yield draft.finish()
    elif is_empty:
        yield Unreadable(
            first_number, 1, "There is no chess game here. A PGN has moves like 1. e4 e5."
        )
