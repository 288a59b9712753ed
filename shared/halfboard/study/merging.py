"""Combining two changes that were made to one remark at the same time."""

import re
from itertools import takewhile

from halfboard.protocol.studies import Shapes

_WORDS_AND_SPACES = re.compile(r"\S+|\n|[^\S\n]+")


def merge_text(was: str, theirs: str, mine: str) -> str:
    """Apply both changes. Where they are to the same words, keep both wordings, theirs first."""
    lines = [text.split("\n") for text in (was, theirs, mine)]
    if len(set(map(len, lines))) == 1:
        return "\n".join(map(_merge_words, *lines))
    return _merge_words(was, theirs, mine)


def merge_shapes(was: Shapes, theirs: Shapes, mine: Shapes) -> Shapes:
    return Shapes(
        _merge_marks(was.arrows, theirs.arrows, mine.arrows),
        _merge_marks(was.squares, theirs.squares, mine.squares),
    )


def _merge_words(was: str, theirs: str, mine: str) -> str:
    if was == theirs or mine in (was, theirs):
        return mine if was == theirs else theirs
    base, their, my = (_WORDS_AND_SPACES.findall(text) for text in (was, theirs, mine))
    if merged := _one_after_other(base, their, my) or _one_after_other(base, my, their):
        return merged

    (their_head, their_tail), (my_head, my_tail) = _kept(base, their), _kept(base, my)
    head, tail = min(their_head, my_head), min(their_tail, my_tail)
    first, second = ("".join(words[head : len(words) - tail]) for words in (their, my))
    if first in second or second in first:
        both = max(first, second, key=len)
    else:
        both = f"{first.rstrip()}\n{second.lstrip()}"
    return "".join([*base[:head], both, *base[len(base) - tail :]])


def _one_after_other(base: list[str], first: list[str], second: list[str]) -> str | None:
    """Return both changes if the first ends before the second begins, or a new line parts them."""
    end, start = len(base) - _kept(base, first)[1], _kept(base, second)[0]
    before, after = first[: len(first) - len(base) + start], second[start:]
    is_parted = end < start or (end == start and "\n" in before[-1:] + after[:1])
    return "".join(before + after) if is_parted else None


def _kept(base: list[str], changed: list[str]) -> tuple[int, int]:
    """Return how many words are unchanged at the start, and how many of the rest at the end."""
    head = _alike(base, changed)
    return head, _alike(base[head:][::-1], changed[head:][::-1])


def _alike(one: list[str], other: list[str]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def _merge_marks(
    was: tuple[str, ...], theirs: tuple[str, ...], mine: tuple[str, ...]
) -> tuple[str, ...]:
    """A mark that I added replaces one of another colour in the same place."""
    kept = [mark for mark in theirs if mark in mine or mark not in was]
    added = [mark for mark in mine if mark not in was]
    return tuple({mark[1:]: mark for mark in (*kept, *added)}.values())
