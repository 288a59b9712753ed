"""A node's remarks as a PGN comment, spelled as the web's game tree spells them."""

import re

from halfboard.protocol.studies import Shapes
from halfboard.study.text import tidy_comment
from halfboard.study.tree import Node

_COMMAND = re.compile(r"\[%([A-Za-z][A-Za-z0-9_]*)\s++([^\[\]}]*)\] ?")
_SHAPES = {"cal": re.compile(r"[GRBY]([a-h][1-8]){2}"), "csl": re.compile(r"[GRBY][a-h][1-8]")}
_NEEDS_REFERENCE = re.compile(r"\}|\[(?=%)|&(?=#(?:38|91|125);)")
_REFERENCE = re.compile(r"&#(38|91|125);")


def add_comment(node: Node, comment: str) -> None:
    """Take the commands out of the comment. One that is malformed stays as text."""
    shapes = {"cal": list(node.shapes.arrows), "csl": list(node.shapes.squares)}

    def take(command: re.Match[str]) -> str:
        name, words = command[1], command[2].split()
        if name in shapes:
            marks = command[2].replace(",", " ").split()
            if not all(map(_SHAPES[name].fullmatch, marks)):
                return command[0]
            shapes[name] += marks
        else:
            node.commands = f"{node.commands} [%{name} {' '.join(words)}]".lstrip()
        return ""

    rest = _COMMAND.sub(take, tidy_comment(comment))
    text = _REFERENCE.sub(lambda reference: chr(int(reference[1])), rest).strip()
    node.comment = f"{node.comment} {text}".strip()
    node.shapes = Shapes(*(tuple(dict.fromkeys(marks)) for marks in shapes.values()))


def commands_of(node: Node) -> list[tuple[str, str]]:
    """Return the name and the whole text of each."""
    return [(command[1], command[0].strip()) for command in _COMMAND.finditer(node.commands)]


def comment_of(node: Node) -> str:
    shapes = {"csl": node.shapes.squares, "cal": node.shapes.arrows}
    drawn = [f"[%{name} {','.join(marks)}]" for name, marks in shapes.items() if marks]
    text = _NEEDS_REFERENCE.sub(lambda character: f"&#{ord(character[0])};", node.comment)
    return " ".join(filter(None, [node.commands, *drawn, text]))
