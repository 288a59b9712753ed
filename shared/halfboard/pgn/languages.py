"""The letters that other languages use for the pieces."""

_ENGLISH = "KQRBN"
_OTHERS = {"German": "KDTLS", "Dutch": "KDTLP", "French": "RDTFC", "Spanish or Italian": "RDTAC"}
_PIECE_LETTERS = frozenset(_ENGLISH).union(*_OTHERS.values())


class Language:
    def __init__(self, name: str, letters: str, *, also: str = "") -> None:
        """`letters` stand for the king, queen, rook, bishop and knight."""
        self.name = name
        self._to_english = str.maketrans(letters, _ENGLISH)
        self._foreign = _PIECE_LETTERS.difference(letters, also)

    def to_english(self, move: str) -> str | None:
        """Return None if the move has a letter of another language."""
        return move.translate(self._to_english) if self._foreign.isdisjoint(move) else None


ENGLISH = Language("English", _ENGLISH, also="P")
OTHER_LANGUAGES = [Language(name, letters) for name, letters in _OTHERS.items()]
