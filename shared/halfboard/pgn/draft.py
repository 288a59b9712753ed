"""One game's tokens as they arrive: where the game ends, and which reading of it is right."""

from typing import Self

from halfboard.pgn import notation, prose, wide_board
from halfboard.pgn.builder import GameBuilder
from halfboard.pgn.game import MAX_GAME_BYTES, PgnFault, PgnGame, Unreadable, quoted
from halfboard.pgn.languages import ENGLISH, OTHER_LANGUAGES, Language
from halfboard.pgn.start import read_variant
from halfboard.pgn.tokens import Token
from halfboard.rules.variant import STANDARD

_TAGS = ("tag", "bad_tag")
_ONCE_A_GAME = ("Event", "White", "Black")


class Draft:
    def __init__(self, number: int) -> None:
        self.number = number
        self.has_begun = False
        self.has_ended = False
        self._tokens: list[Token] = []
        self._tags: dict[str, str] = {}
        self._last_tag = ""
        self._size = 0
        self._plies = 0
        self._depth = 0
        self._variant = STANDARD
        self._prose: Token | None = None
        """The latest text before the game that has something like a move in it."""
        self._fen_above_tags: Token | None = None

    @property
    def has_fault(self) -> bool:
        return any(token.kind == "fault" for token in self._tokens)

    def ends_before(self, token: Token) -> bool:
        if self.has_ended:
            return token.kind != "comment"
        if token.kind in _TAGS:
            return self._plies > 0 or self._is_another_games(token)
        if token.kind == "fen":
            # After a game that has no FEN above it, this might be that game's own.
            return self._plies > 0 and any(each.kind == "fen" for each in self._tokens)
        # In a game with tags, a second `1.` is a wrong move number and not a new game.
        return token.kind == "restart" and self._plies > 1 and not self._depth and not self._tags

    def start_next(self, token: Token) -> Self:
        """Return the next game's draft. If this one has only tags, those past a gap go with it."""
        following = type(self)(self.number + 1)
        if not self._plies and not self.has_ended:
            lines = [each.line for each in (*self._tokens, token)]
            gaps = [n for n in range(1, len(lines)) if lines[n] > lines[n - 1] + 1]
            kept = max(gaps, default=len(self._tokens))
            for each in self._tokens[kept:]:
                following.take(each)
            del self._tokens[kept:]
        return following

    def take(self, token: Token) -> None:
        kind = token.kind
        if kind == "prose":
            self._prose = token
            return
        if not self.has_begun:
            self._begin_with(token)
        if kind == "move":
            self._plies += 1
        elif kind in ("open", "close"):
            self._depth = max(0, self._depth + (1 if kind == "open" else -1))
        elif kind == "result" and not self._depth:
            self.has_ended = True
        if self._size <= MAX_GAME_BYTES:
            self._keep(token)

    def finish(self) -> PgnGame | Unreadable:
        for token in self._tokens:
            if token.name.lower() == "variant":
                try:
                    self._variant = read_variant(token.text)
                except PgnFault as fault:
                    return Unreadable(self.number, token.line, str(fault))
        self._mark_double_forfeit()
        self._narrow_wide_board()

        game, fen = self._read_in_any_language(self._tokens), self._fen_above_tags
        if fen is None or any(name.lower() == "fen" for name in self._tags):
            return game
        # Above the tags, a FEN may as well illustrate a title or the end of the game before.
        from_fen = self._read_in_any_language([fen, *self._tokens])
        if isinstance(from_fen, Unreadable):
            return game
        if isinstance(game, Unreadable) or game.start_fen == from_fen.start_fen:
            return from_fen
        cause = 'The game may or may not begin at this FEN. Write it as [FEN "…"], or remove it.'
        return Unreadable(self.number, fen.line, cause)

    def _begin_with(self, token: Token) -> None:
        if token.kind in _TAGS:
            fens = [each for each in self._tokens if each.kind == "fen"]
            self._fen_above_tags = fens[-1] if fens else None
            self._tokens, self._size = [], 0  # what came before was a preface
        elif token.kind == "fen":
            self._prose = None
        elif token.kind == "move" and self._prose:
            # With no move number, nothing shows that this move is the first.
            mention = quoted(prose.mention_in(self._prose.text) or "")
            cause = f"{mention} looks like a move, so the game may begin there. Number its moves."
            self._keep(Token("fault", cause, self._prose.line))
        self.has_begun = token.kind not in ("comment", "fen", "fault")

    def _read_in_any_language(self, tokens: list[Token]) -> PgnGame | Unreadable:
        english, progress = self._read(tokens, ENGLISH)
        # A `P` is not standard PGN: it is a pawn in English, but a knight in Dutch.
        has_p = any(token.kind == "move" and "P" in token.text for token in tokens)
        if isinstance(english, PgnGame) and not has_p:
            return english
        readings = {ENGLISH: (english, progress)}
        readings |= {language: self._read(tokens, language) for language in OTHER_LANGUAGES}
        legal = {it.name: game for it, (game, _) in readings.items() if isinstance(game, PgnGame)}
        if not legal:
            return max(readings.values(), key=lambda reading: reading[1])[0]
        first, *others = legal.values()
        if all(other == first for other in others):
            return first
        cause = f"The piece letters could be {' or '.join(legal)}. Write them as K, Q, R, B and N."
        return Unreadable(self.number, first.line, cause)

    def _is_another_games(self, tag: Token) -> bool:
        if tag.name == "Event" == next(iter(self._tags), None):
            return True
        # Some programs write one tag twice in a row.
        is_repeated = self._tags.get(tag.name, tag.text) != tag.text and tag.name != self._last_tag
        return is_repeated and tag.name in _ONCE_A_GAME

    def _keep(self, token: Token) -> None:
        self._size += token.size or 1
        if self._size > MAX_GAME_BYTES:
            token = Token("fault", f"The game is longer than {MAX_GAME_BYTES:,} bytes.", token.line)
        elif token.kind == "tag":
            self._tags[token.name], self._last_tag = token.text, token.name
        self._tokens.append(token)

    def _mark_double_forfeit(self) -> None:
        """A final `0-0` with no move number is the result, if the Result tag says the same."""
        if self.has_ended or notation.standard_result(self._tags.get("Result", "")) != "0-0":
            return
        *_, before, last = [0, *(n for n, t in enumerate(self._tokens) if t.kind != "comment")]
        is_score = notation.standard_result(self._tokens[last].text) == "0-0"
        if is_score and self._tokens[last].kind == "move" and self._tokens[before].kind != "number":
            self._tokens[last] = self._tokens[last]._replace(kind="result")

    def _narrow_wide_board(self) -> None:
        moves = (token.text for token in self._tokens if token.kind == "move")
        if self._variant is STANDARD or not any(map(wide_board.is_off_the_board, moves)):
            return
        for n, token in enumerate(self._tokens):
            if token.kind == "move":
                self._tokens[n] = token._replace(text=wide_board.on_the_usual_board(token.text))
            elif token.kind == "junk" and token.text in wide_board.ENDINGS:
                self._tokens[n] = token._replace(kind="comment", text="")
            elif token.name == wide_board.START_TAG and token.text != wide_board.USUAL_START:
                cause = "Chess.com's PGN4 can be read only from the usual starting position."
                self._tokens[n] = Token("fault", cause, token.line)

    def _read(self, tokens: list[Token], language: Language) -> tuple[PgnGame | Unreadable, int]:
        """Return the game in this language's piece letters, and how many tokens could be read."""
        is_lower_case = any(it.kind == "move" and it.text[0] in "kqrn" for it in tokens)
        builder, taken, line = GameBuilder(language, self._variant, is_lower_case), 0, 1
        try:
            for token in tokens:
                line = token.line
                builder.take(token)
                taken += 1
            return builder.finish(self.number, line), taken
        except PgnFault as fault:
            return Unreadable(self.number, fault.line or line, str(fault)), taken
