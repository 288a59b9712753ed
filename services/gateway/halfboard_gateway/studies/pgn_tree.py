"""Turning a PGN's moves and remarks into a study's tree."""

from dataclasses import dataclass, field

import chess

from halfboard.pgn.game import Bracket, Comment, Nag, PgnGame, San
from halfboard.study.tree import Node
from halfboard_gateway.studies.comments import add_comment, commands_of


@dataclass(eq=False, repr=False)
class _Written:
    """A move where the PGN has it. Another variation may give the same move again."""

    move: str = ""
    san: str = ""
    remarks: list[Comment | Nag] = field(default_factory=list)
    children: list["_Written"] = field(default_factory=list)


def tree_of(game: PgnGame) -> Node:
    """A move that is given twice becomes one node, or its path would name two.

    What follows the first keeps its rank, so a variation cannot displace the main line.
    """
    root = Node()
    queue = [(root, [_as_written(game)])]
    for node, copies in queue:
        by_move: dict[str, list[_Written]] = {}
        for copy in copies:
            _annotate(node, copy.remarks)
            for child in copy.children:
                by_move.setdefault(child.move, []).append(child)
        node.children = {move: Node(alike[0].san) for move, alike in by_move.items()}
        queue += zip(node.children.values(), by_move.values(), strict=True)
    return root


def main_line_of(game: PgnGame) -> list[Node]:
    """Return the start and each move of the main line, without children."""
    line, written = [], [_as_written(game)]
    while written:
        line.append(Node(written[0].san))
        _annotate(line[-1], written[0].remarks)
        written = written[0].children
    return line


def _as_written(game: PgnGame) -> _Written:
    board, line = game.start_board(), [_Written()]
    resume: list[tuple[int, chess.Move, _Written]] = []
    # Remarks at the start of a variation wait for its first move.
    waiting: list[Comment | Nag] | None = None
    for item in game.movetext:
        if isinstance(item, San):
            line.append(_Written(board.push_san(item.text).uci(), item.text, waiting or []))
            line[-2].children.append(line[-1])
            waiting = None
        elif item is Bracket.OPEN:
            resume.append((len(line) - 1, board.pop(), line.pop()))
            waiting = []
        elif item is Bracket.CLOSE:
            length, move, written = resume.pop()
            while len(line) > length:
                board.pop()
                line.pop()
            board.push(move)
            line.append(written)
        else:
            (line[-1].remarks if waiting is None else waiting).append(item)
    return line[0]


def _annotate(node: Node, remarks: list[Comment | Nag]) -> None:
    """Commands that the node has from an earlier copy of its move are not added again."""
    earlier = commands_of(node)
    for remark in remarks:
        if isinstance(remark, Comment):
            add_comment(node, remark.text)
        elif remark.code not in node.nags:
            node.nags += (remark.code,)
    if earlier:
        added = [each for each in commands_of(node) if each not in earlier]
        node.commands = " ".join(text for _, text in (*earlier, *added))
