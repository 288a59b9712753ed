"""Which NAGs exclude each other, by the rules of `docs/game-tree.md`."""

_ABOUT_THE_MOVE = range(1, 10)
_ABOUT_THE_POSITION = range(10, 22)
_PAIRED = range(22, 140)
"""These NAGs come in pairs: an even number is for White, and the next for Black."""


def has_nag(nags: tuple[int, ...], nag: int) -> bool:
    return _for_white(nag) in map(_for_white, nags)


def for_mover(nag: int, *, is_black: bool) -> int:
    return _for_white(nag) + (is_black and nag in _PAIRED)


def with_nag(nags: tuple[int, ...], nag: int) -> tuple[int, ...]:
    return tuple(sorted([nag, *(other for other in nags if _class_of(other) != _class_of(nag))]))


def without_nag(nags: tuple[int, ...], nag: int) -> tuple[int, ...]:
    return tuple(other for other in nags if _for_white(other) != _for_white(nag))


def _for_white(nag: int) -> int:
    return nag - nag % 2 if nag in _PAIRED else nag


def _class_of(nag: int) -> range | int:
    classes = (each for each in (_ABOUT_THE_MOVE, _ABOUT_THE_POSITION) if nag in each)
    return next(classes, _for_white(nag))
