"""Reading a PGN file game by game. This module decides where each game ends."""

from collections.abc import Iterator
from typing import BinaryIO

from halfboard.pgn.builder import GameBuilder
from halfboard.pgn.game import PgnFault, PgnGame, Unreadable
from halfboard.pgn.lines import read_lines
from halfboard.pgn.tokens import Token, Tokens

_TAGS = ("tag", "bad_tag")


def read_games(file: BinaryIO) -> Iterator[PgnGame | Unreadable]:
    """Yield each game of the file, or why it cannot be read. Memory stays flat."""
    tokens = Tokens(read_lines(file))
    draft = _Draft(1)
    try:
        for token in tokens:
            if draft.ends_before(token):
                yield draft.finish()
                draft = _Draft(draft.number + 1)
            elif token.kind in _TAGS and not draft.has_begun:
                draft = _Draft(draft.number)  # what came before was a preface
            draft.take(token)
            tokens.between_games = draft.has_ended or not draft.has_begun
    except PgnFault as fault:
        if draft.has_ended:
            yield draft.finish()
        yield Unreadable(draft.number + draft.has_ended, tokens.line, str(fault))
        return
    if draft.has_begun or draft.fault:
        yield draft.finish()
    elif draft.number == 1:
        yield Unreadable(1, 1, "There is no chess game here. A PGN has moves like 1. e4 e5.")


class _Draft:
    """A game being read. After a fault it still tracks the structure, to find the game's end."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.has_begun = False
        self.has_ended = False
        self.fault: Unreadable | None = None
        self._builder = GameBuilder()
        self._line = 0
        self._first_tag = ""
        self._plies = 0
        self._depth = 0

    def ends_before(self, token: Token) -> bool:
        if self.has_ended:
            return token.kind != "comment"
        if token.kind in _TAGS:
            return self._plies > 0 or token.name == self._first_tag == "Event"
        return token.kind == "restart" and self._plies > 1 and not self._depth

    def take(self, token: Token) -> None:
        kind, self._line = token.kind, token.line
        self.has_begun |= kind not in ("comment", "fault")
        if kind == "move":
            self._plies += 1
        elif kind == "tag":
            self._first_tag = self._first_tag or token.name
        elif kind in ("open", "close"):
            self._depth = max(0, self._depth + (1 if kind == "open" else -1))
        elif kind == "result" and not self._depth:
            self.has_ended = True
        if self.fault is None:
            try:
                self._builder.take(token)
            except PgnFault as fault:
                self.fault = Unreadable(self.number, token.line, str(fault))

    def finish(self) -> PgnGame | Unreadable:
        try:
            return self.fault or self._builder.finish(self._line)
        except PgnFault as fault:
            return Unreadable(self.number, self._line, str(fault))
