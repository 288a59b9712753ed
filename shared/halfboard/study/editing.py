"""Deciding an edit of the tree: whether it still fits, and what it comes to."""

from dataclasses import replace

import chess

from halfboard.protocol import studies as edits
from halfboard.protocol.studies import MAX_DEPTH, MAX_SHAPES
from halfboard.refusal import Refusal
from halfboard.study import limits
from halfboard.study.events import Edited
from halfboard.study.merging import merge_shapes, merge_text
from halfboard.study.nags import for_mover, has_nag, with_nag
from halfboard.study.restoring import latest_at
from halfboard.study.state import (
    GAME_TAGS,
    SEAT_TAGS,
    Study,
    size_of_tags,
    spelling_of,
)
from halfboard.study.text import tidy_comment, tidy_tag
from halfboard.study.tree import NO_SHAPES, Node

_RESULTS = ("1-0", "0-1", "1/2-1/2", "*", None)


def decide_edit(study: Study, edit: edits.Edit) -> Edited | None:
    """Return None if the edit changes nothing. Raises `Refusal`."""
    if isinstance(edit, edits.SetTag):
        return _set_tag(study, edit)
    if isinstance(edit, edits.RestoreVariation):
        return _restore(study, edit.path)
    node = study.root.find(edit.path)
    if node is None:
        raise Refusal("node_gone", "That move is no longer in the study.")
    match edit:
        case edits.AddMove():
            return _add_move(study, node, edit)
        case edits.SetComment():
            return _set_comment(study, node, edit)
        case edits.ToggleNag():
            return _toggle_nag(study, node, edit)
        case edits.SetShapes():
            return _set_shapes(study, node, edit)
        case edits.DeleteVariation():
            return _delete(study, edit.path)
        case edits.PromoteVariation():
            return _promote(study, edit)


def _add_move(study: Study, node: Node, edit: edits.AddMove) -> Edited | None:
    board = study.start_board()
    for uci in edit.path:
        board.push(chess.Move.from_uci(uci))
    try:
        move = board.parse_uci(edit.move)
    except ValueError:
        move = None
    if move is None or (not move and board.is_check()):
        raise Refusal("illegal_move", "That move is not legal there.")
    if move.uci() in node.children:
        return None
    if len(edit.path) >= MAX_DEPTH:
        raise Refusal("study_full", f"A line has at most {MAX_DEPTH:,} plies.")
    if study.moves >= limits.MAX_MOVES:
        raise Refusal("study_full", limits.TOO_MANY_MOVES)
    return Edited(edits.AddMove(edit.path, move.uci()), board.san(move))


def _set_comment(study: Study, node: Node, edit: edits.SetComment) -> Edited | None:
    text = tidy_comment(edit.text or "")
    if edit.was is not None:
        text = merge_text(tidy_comment(edit.was), node.comment, text).strip()
    if text == node.comment:
        return None
    if len(text) > limits.MAX_COMMENT_LENGTH:
        most = f"{limits.MAX_COMMENT_LENGTH:,}"
        raise Refusal("body_too_large", f"A comment has at most {most} characters.")
    _require_room(study, replace(node, comment=text).size - node.size)
    return Edited(edits.SetComment(edit.path, text or None))


def _toggle_nag(study: Study, node: Node, edit: edits.ToggleNag) -> Edited | None:
    is_there = has_nag(node.nags, edit.nag)
    if edit.on == is_there:
        return None
    is_black = (study.start_board().ply() + len(edit.path)) % 2 == 0
    nag = for_mover(edit.nag, is_black=is_black)
    if not is_there:
        _require_room(study, replace(node, nags=with_nag(node.nags, nag)).size - node.size)
    return Edited(edits.ToggleNag(edit.path, nag, on=not is_there))


def _set_shapes(study: Study, node: Node, edit: edits.SetShapes) -> Edited | None:
    shapes = edit.shapes or NO_SHAPES
    if edit.was is not None and edit.was != node.shapes:
        shapes = merge_shapes(edit.was, node.shapes, shapes)
    if shapes == node.shapes:
        return None
    if max(len(shapes.arrows), len(shapes.squares)) > MAX_SHAPES:
        raise Refusal("study_full", f"A move has at most {MAX_SHAPES} arrows, and as many rings.")
    _require_room(study, replace(node, shapes=shapes).size - node.size)
    return Edited(edits.SetShapes(edit.path, shapes))


def _delete(study: Study, path: tuple[str, ...]) -> Edited | None:
    if not path:
        return None
    if study.game and path == study.played[: len(path)]:
        raise Refusal("forbidden", "A move that was played cannot be deleted.")
    return Edited(edits.DeleteVariation(path))


def _restore(study: Study, path: tuple[str, ...]) -> Edited | None:
    line = latest_at(study.deleted, path)
    if line is None and study.root.find(path):  # someone else was first
        return None
    if line is None or study.root.find(path[:-1]) is None:
        raise Refusal("node_gone", "That line can no longer be brought back.")
    sizes = [node.size for *_, node in line.node.walk()]
    if study.moves + len(sizes) > limits.MAX_MOVES:
        raise Refusal("study_full", limits.TOO_MANY_MOVES)
    _require_room(study, sum(sizes))
    return Edited(edits.RestoreVariation(path))


def _promote(study: Study, edit: edits.PromoteVariation) -> Edited | None:
    node, fork = study.root, 0
    for depth, move in enumerate(edit.path, 1):
        if move != next(iter(node.children)):
            fork = depth
        node = node.children[move]
    if not fork or (edit.exact and fork != len(edit.path)):
        return None
    return Edited(edits.PromoteVariation(edit.path[:fork], exact=True))


def _set_tag(study: Study, edit: edits.SetTag) -> Edited | None:
    name, value = spelling_of(edit.name, study.tags), edit.value and tidy_tag(edit.value)
    fixed = [*map(SEAT_TAGS.get, study.seats), *(GAME_TAGS if study.game else ())]
    if name.lower() in ("fen", "setup", "variant") or name in fixed:
        raise Refusal("forbidden", f"The {name} tag cannot be changed.")
    if value == study.tags.get(name):
        return None
    if name == "Result" and value not in _RESULTS:
        raise Refusal("bad_request", "A result is 1-0, 0-1, 1/2-1/2 or *.")
    if value is not None:
        if len(value) > limits.MAX_TAG_LENGTH:
            most = limits.MAX_TAG_LENGTH
            raise Refusal("body_too_large", f"A tag has at most {most} characters.")
        tags = study.tags | {name: value}
        if len(tags) > limits.MAX_TAGS:
            raise Refusal("study_full", limits.TOO_MANY_TAGS)
        _require_room(study, size_of_tags(tags) - size_of_tags(study.tags))
    return Edited(edits.SetTag(name, value))


def _require_room(study: Study, growth: int) -> None:
    if growth > 0 and study.size + growth > limits.MAX_SIZE:
        raise Refusal("study_full", limits.TOO_LARGE)
