"""Putting a deleted line back into the tree."""

from typing import NamedTuple

from halfboard.study.tree import NO_SHAPES, Node


class DeletedLine(NamedTuple):
    path: tuple[str, ...]
    place: int
    """Where it stood among its siblings."""
    node: Node


def latest_at(deleted: list[DeletedLine], path: tuple[str, ...]) -> DeletedLine | None:
    return next((line for line in reversed(deleted) if line.path == path), None)


def graft(parent: Node, line: DeletedLine) -> None:
    """Put the line back. A move that has been played again since is merged with its twin."""
    grafts = [(parent, line.path[-1], line.place, line.node)]
    while grafts:
        parent, move, place, old = grafts.pop()
        if twin := parent.children.get(move):
            _join_remarks(twin, old)
            below = [(twin, it, at, node) for at, (it, node) in enumerate(old.children.items())]
            grafts += reversed(below)
        else:
            siblings = list(parent.children.items())
            parent.children = dict([*siblings[:place], (move, old), *siblings[place:]])


def _join_remarks(newer: Node, old: Node) -> None:
    """Both comments stay. Of any other remark, the newer one does."""
    newer.comment = "\n".join(dict.fromkeys(filter(None, [old.comment, newer.comment])))
    newer.nags = newer.nags or old.nags
    newer.shapes = old.shapes if newer.shapes == NO_SHAPES else newer.shapes
    newer.commands = old.commands
