"""The game as it was played, however a study has rearranged its moves.

A review's export follows the same rule, and `testkit/export_cases.json` holds both to it.
"""

from collections.abc import Sequence
from dataclasses import replace

from halfboard.study.tree import Node


def played_line(root: Node, played: Sequence[str]) -> list[Node]:
    """Return the root and the node of each move, all of which must be in the tree."""
    line = [root]
    for move in played:
        line.append(line[-1].children[move])
    return line


def as_played(root: Node, played: Sequence[str]) -> Node:
    """Return a tree to be written out, in which every move that was not played is a variation."""
    line = played_line(root, played)
    copies = [replace(node, children={}) for node in line]
    for ply, move in enumerate(played, 1):
        node, children = line[ply], copies[ply - 1].children
        children[move] = copies[ply]
        if ply == len(played) and node.children:
            # A variation replaces a move, so one that goes on from the end repeats the last.
            children[f"{move} again"] = Node(node.san, children=node.children)
        children |= {key: it for key, it in line[ply - 1].children.items() if key != move}
    return copies[0]
