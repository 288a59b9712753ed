"""Reading the PGN with which a study begins."""

import io
import itertools
import re

import chess
from msgspec.structs import replace

from halfboard.pgn.game import Bracket, Comment, Nag, PgnGame, San, Unreadable
from halfboard.pgn.reader import read_games
from halfboard.protocol.studies import MAX_DEPTH, MAX_SHAPES
from halfboard.records.archived_game import ArchivedGame
from halfboard.records.pgn import to_pgn
from halfboard.refusal import Refusal
from halfboard.rules.types import Color
from halfboard_gateway.studies.comments import add_comment
from halfboard_gateway.studies.model import limits
from halfboard_gateway.studies.model.events import Created, StoredNode
from halfboard_gateway.studies.model.evolve import initial
from halfboard_gateway.studies.model.state import SEAT_TAGS, size_of_tags, spelling_of
from halfboard_gateway.studies.model.text import tidy_tag
from halfboard_gateway.studies.model.tree import Node


def read_study(pgn: str) -> Created:
    """Raises `Refusal` unless the text is one game that fits into a study. It can take a second."""
    game = _only_game(pgn)
    if sum(isinstance(item, San) for item in game.movetext) > limits.MAX_MOVES:
        raise Refusal("body_too_large", limits.TOO_MANY_MOVES)
    tags, nodes = _tags_of(game), list(_tree_of(game).walk())
    if size_of_tags(tags) + sum(node.size for *_, node in nodes) > limits.MAX_SIZE:
        raise Refusal("body_too_large", limits.TOO_LARGE)
    for depth, _, node in nodes:
        if depth > MAX_DEPTH:
            raise Refusal("body_too_large", f"A line has at most {MAX_DEPTH:,} plies.")
        if max(len(node.shapes.arrows), len(node.shapes.squares)) > MAX_SHAPES:
            raise Refusal("body_too_large", f"A move has at most {MAX_SHAPES} arrows or rings.")
    stored = tuple(
        StoredNode(depth, move, node.san, node.comment, node.nags, node.shapes, node.commands)
        for depth, move, node in nodes
    )
    return Created(game.start_fen, tags, stored)


def read_study_of_game(game: ArchivedGame, seats: dict[Color, str], notes: str | None) -> Created:
    """Begin with the game, or with someone's notes on it. Raises `Refusal`."""
    record = game.record
    created = read_study(notes or game.pgn or to_pgn(record, game.details))
    is_same_start = chess.Board(created.start_fen).epd() == chess.Board(record.start_fen).epd()
    if not is_same_start or not initial("", "", created).root.find(record.moves):
        raise Refusal("bad_pgn", "That PGN lacks the moves of that game.")
    # Names stay out of the log, which is never rewritten.
    named = [SEAT_TAGS[color] for color in seats]
    tags = {name: value for name, value in created.tags.items() if name not in named}
    return replace(created, tags=tags, game=record.id, played=record.moves, seats=seats)


def _only_game(pgn: str) -> PgnGame:
    # The reader would also unpack a zip, which has this character.
    if "\0" in pgn:
        raise Refusal("bad_pgn", "PGN cannot hold the character NUL.")
    game, *more = itertools.islice(read_games(io.BytesIO(pgn.encode()), "utf-8"), 2)
    if isinstance(game, Unreadable):
        raise Refusal("bad_pgn", f"Line {game.line}: {game.message}")
    if more:
        raise Refusal("bad_pgn", "A study holds one game, and this text goes on after it.")
    return game


def _tags_of(game: PgnGame) -> dict[str, str]:
    tags: dict[str, str] = {}
    for name, value in game.tags:
        if name.lower() not in ("fen", "setup"):
            tags[spelling_of(re.sub(r"[^A-Za-z0-9+#=:-]", "_", name), tags)] = tidy_tag(value)
        if len(tags) >= limits.MAX_TAGS:
            raise Refusal("body_too_large", limits.TOO_MANY_TAGS)
    return tags | {"Result": game.result}


def _tree_of(game: PgnGame) -> Node:
    """A move that is given twice becomes one node, or its path would name two."""
    board, line = game.start_board(), [Node()]
    resume: list[tuple[int, chess.Move, Node]] = []
    # Remarks at the start of a variation wait for its first move.
    waiting: list[Comment | Nag] | None = None
    for item in game.movetext:
        if isinstance(item, San):
            move = board.push_san(item.text)
            line.append(line[-1].children.setdefault(move.uci(), Node(item.text)))
            _annotate(line[-1], waiting or [])
            waiting = None
        elif item is Bracket.OPEN:
            resume.append((len(line) - 1, board.pop(), line.pop()))
            waiting = []
        elif item is Bracket.CLOSE:
            length, move, node = resume.pop()
            while len(line) > length:
                board.pop()
                line.pop()
            board.push(move)
            line.append(node)
        elif waiting is None:
            _annotate(line[-1], [item])
        else:
            waiting.append(item)
    return line[0]


def _annotate(node: Node, remarks: list[Comment | Nag]) -> None:
    for remark in remarks:
        if isinstance(remark, Comment):
            add_comment(node, remark.text)
        elif remark.code not in node.nags:
            node.nags += (remark.code,)
