"""Making typed text fit for PGN, so that every program reads back the same."""

import re

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff]")


def tidy_comment(text: str) -> str:
    return _CONTROLS.sub(" ", re.sub(r"\r\n?", "\n", text)).strip()


def tidy_tag(value: str) -> str:
    return _CONTROLS.sub(" ", re.sub(r"[\r\n\t]+", " ", value))
