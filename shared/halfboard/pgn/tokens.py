"""Splitting lines into tokens. Only prose between games is skipped."""

import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from halfboard.pgn import notation, prose, punctuation, wide_board
from halfboard.pgn.game import MAX_GAME_BYTES

MAX_TAG_LENGTH = 4000

_MAX_BLANK_LINES = 20
_TAG_NAME = r"\[\s*(\w[\w+#=:.-]{0,100})\s*"
_TAG = re.compile(rf'{_TAG_NAME}"((?:[^"\\]|\\.){{0,{MAX_TAG_LENGTH}}})"\s*\]')
_SLOPPY_TAG = re.compile(rf'{_TAG_NAME}["“”„](.{{0,{MAX_TAG_LENGTH}}}?)["“”]\s*\]')
_TOKEN = re.compile(
    rf"""{notation.BLANK}(?:
      (?=\w{{1,9}}/)(?P<fen>{notation.FEN})
    | (?P<move>{wide_board.MOVE}|{notation.MOVE})(?:\ ?e\.?p\.?)?(?:\+\+|[#†‡]|\+(?![-–−=/])|(?!\w))
    | (?P<emphasis>\*{{2,}}|\*(?={notation.A_MOVE}))
    | (?P<result>{notation.RESULT.replace(" ", "[ ]")})
    | (?P<null>{notation.NULL_MOVE})(?![\w+/])
    | (?P<number>[0-9]{{1,5}}(?:\ ?[.…]+|(?![-0-9])))
    | (?P<filler>[.…]+|\(e\.p\.\)|e\.?\ ?p\b\.?[+#]?)
    | (?P<brace>\{{)
    | (?P<open>\()
    | (?P<close>\))
    | (?P<nag>\$[0-9]{{1,3}})(?![0-9])
    | (?P<glyph>{notation.GLYPH})
    | (?P<semicolon>;)
    | (?P<tag>\[(?=\s*\w))
    | (?P<junk>[^\s(){{;]+)
    )""",
    re.VERBOSE,
)
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029]")


class Token(NamedTuple):
    kind: str
    """A group of `_TOKEN`, or else `comment`, `restart`, `bad_tag`, `prose` or `fault`."""
    text: str
    line: int
    name: str = ""
    """A tag's name, or the `;` that began a comment."""
    size: int = 0
    """The bytes that it takes up as UTF-8, with the space before it."""


class Tokens:
    def __init__(self, lines: Iterator[tuple[int, str]]) -> None:
        self.line = 1
        self.between_games = True
        """The reader sets this between games, where prose is allowed."""
        self._lines = lines
        self._put_back: deque[tuple[int, str]] = deque()

    def __iter__(self) -> Iterator[Token]:
        while (text := self._next_line()) is not None:
            if not text.startswith("%"):
                yield from self._tokens_of(text)

    def _next_line(self) -> str | None:
        numbered = self._put_back.popleft() if self._put_back else next(self._lines, None)
        if numbered is None:
            return None
        self.line, text = numbered
        return text

    def _line_below(self) -> str:
        """Look at the next line that is not blank, without taking it."""
        while not (below := next((text for _, text in self._put_back if text.strip()), "")):
            if len(self._put_back) > _MAX_BLANK_LINES or not (line := next(self._lines, None)):
                break
            self._put_back.append(line)
        return below

    def _tokens_of(self, text: str) -> Iterator[Token]:
        at, is_a_list = 0, False
        while True:
            if self.between_games and not prose.starts_game(text, at):
                skipped, game_at = prose.split(text, at, self._line_below)
                if prose.mention_in(skipped):
                    yield Token("prose", skipped, self.line)
                if game_at is None:
                    return
                at = game_at
            match = _TOKEN.match(text, at)
            if match is None or (kind := match.lastgroup) is None:
                return
            is_first, at = at == 0, match.end()
            size = len(match[0].encode()) + (is_first and not self.between_games)
            if kind == "brace":
                token, text, at = self._comment(text, at)
                yield token._replace(size=size + token.size)
            elif kind == "tag":
                token, end = self._tag(text, at - 1)
                yield token._replace(size=size + len(text[at:end].encode()))
                at = end
            elif kind == "number" and is_first and match[kind] == "1.":
                yield Token("restart", match[kind], self.line, "", size)
            elif kind == "semicolon":
                is_a_list = is_a_list or punctuation.parts_moves(text, at - 1)
                if not is_a_list:
                    rest = text[at:].removesuffix("\n")
                    yield Token("comment", _tidy(rest), self.line, ";", size + len(rest.encode()))
                    return
            elif match[kind] == "*" and self._is_footnote(text, at - 1):
                continue
            elif kind not in ("filler", "emphasis"):
                yield Token(kind, match[kind], self.line, "", size)

    def _is_footnote(self, text: str, at: int) -> bool:
        return punctuation.marks_a_footnote(text, at, self._line_below)

    def _tag(self, text: str, at: int) -> tuple[Token, int]:
        if match := _TAG.match(text, at) or _SLOPPY_TAG.match(text, at):
            value = re.sub(r'\\(["\\])', r"\1", _CONTROLS.sub(" ", match[2]))
            return Token("tag", value, self.line, match[1]), match.end()
        return Token("bad_tag", text[at:].strip(), self.line), len(text)

    def _comment(self, text: str, at: int) -> tuple[Token, str, int]:
        """Return the comment that opens before `at`, and the line and place where it ends."""
        opened = self.line
        if (end := text.find("}", at)) >= 0:
            size = len(text[at : end + 1].encode())
            return Token("comment", _tidy(text[at:end]), opened, "", size), text, end + 1

        lines: list[tuple[int, str]] = []
        size = 0
        while size <= MAX_GAME_BYTES and (line := self._next_line()) is not None:
            lines.append((self.line, line))
            size += len(line)
            if "}" in line:
                break
        tags_from = next(
            (n for n, (_, line) in enumerate(lines) if _TAG.match(line.lstrip())), None
        )
        last = lines[-1][1] if lines else ""
        inside = [line for _, line in lines[:-1]] + [last.partition("}")[0]]
        # A comment may quote tags. But if another comment opens after them, this one was never
        # closed, and the tags begin the next game.
        if "}" in last and (tags_from is None or not any("{" in s for s in inside[tags_from:])):
            comment = "\n".join(map(_tidy, [text[at:], *inside])).strip()
            size = len("".join([text[at:], *inside, "}"]).encode())
            return Token("comment", comment, opened, "", size), last, last.index("}") + 1
        if tags_from is not None:
            self._put_back.extendleft(reversed(lines[tags_from:]))
        cause = f"A comment is not closed by }} within {MAX_GAME_BYTES:,} bytes or its game."
        return Token("fault", cause, opened), "", 0


def _tidy(text: str) -> str:
    return _CONTROLS.sub(" ", text).strip()
