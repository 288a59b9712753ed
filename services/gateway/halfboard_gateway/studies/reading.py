"""What a study begins with: a PGN, a game, or another study."""

import io
import itertools
import re

import chess
from msgspec.structs import replace

from halfboard.pgn.game import PgnGame, San, Unreadable
from halfboard.pgn.reader import read_games
from halfboard.protocol.studies import MAX_DEPTH, MAX_SHAPES
from halfboard.records.archived_game import ArchivedGame
from halfboard.records.pgn import to_pgn
from halfboard.refusal import Refusal
from halfboard.rules.types import Color
from halfboard.rules.variant import STANDARD
from halfboard.study import limits
from halfboard.study.events import Created, StoredNode
from halfboard.study.played import played_line
from halfboard.study.state import (
    NAME_TAG,
    SEAT_TAGS,
    Study,
    game_tags_in,
    size_of_tags,
    spelling_of,
    with_game_tags,
)
from halfboard.study.text import tidy_tag
from halfboard.study.tree import Node
from halfboard_gateway.studies.comments import commands_of
from halfboard_gateway.studies.pgn_tree import main_line_of, tree_of

_GAMES_OWN_COMMANDS = ("call", "try", "clk")


def read_study(pgn: str) -> Created:
    """Raises `Refusal` unless the text is one game that fits into a study. It can take a second."""
    game = _only_game(pgn)
    created = _created(game.start_fen, _tags_of(game), _tree_of(game))
    return created if game.result == "*" else replace(created, played=game.moves)


def read_study_of_game(game: ArchivedGame, seats: dict[Color, str], notes: str | None) -> Created:
    """Begin with the game, or with someone's notes on it. Raises `Refusal`.

    The result, the rules, the clocks and the calls are the game's, whatever the notes say.
    """
    record, original = game.record, _only_game(game.pgn or to_pgn(game.record, game.details))
    noted = _only_game(notes) if notes else original
    root = _tree_of(noted)
    is_same_start = chess.Board(noted.start_fen).epd() == chess.Board(record.start_fen).epd()
    is_same_variant = noted.variant in (STANDARD, original.variant)
    if not (is_same_start and is_same_variant and root.find(record.moves)):
        raise Refusal("bad_pgn", "That PGN lacks the moves of that game.")
    # An earlier release may have read fewer moves from the same text.
    for node, played in zip(played_line(root, record.moves), main_line_of(original), strict=False):
        _take_commands(node, played)
    tags = with_game_tags(_tags_of(noted), game_tags_in(_tags_of(original)))
    # Names stay out of the log, which is never rewritten.
    seat_tags = [SEAT_TAGS[color] for color in seats]
    tags = {name: value for name, value in tags.items() if name not in seat_tags}
    created = _created(noted.start_fen, tags, root)
    return replace(created, game=record.id, played=record.moves, seats=seats)


def copy_of(study: Study) -> Created:
    tags, nodes = with_game_tags(study.tags, study.game_tags), _stored(study.root)
    return Created(study.start_fen, dict(tags), nodes, study.game, study.played, study.seats)


def named(created: Created, name: str) -> Created:
    """Raises `Refusal` if the study has no room for its name. A blank one removes any it had."""
    tags = {tag: value for tag, value in created.tags.items() if tag != NAME_TAG}
    if name := tidy_tag(name).strip():
        tags[NAME_TAG] = name
    if len(tags) > limits.MAX_TAGS:
        raise Refusal("body_too_large", limits.TOO_MANY_TAGS)
    return replace(created, tags=tags)


def _take_commands(node: Node, played: Node) -> None:
    games = commands_of(played)
    replaced = {*_GAMES_OWN_COMMANDS, *(name for name, _ in games)}
    others = [command for command in commands_of(node) if command[0] not in replaced]
    node.commands = " ".join(text for _, text in (*games, *others))


def _tree_of(game: PgnGame) -> Node:
    if sum(isinstance(item, San) for item in game.movetext) > limits.MAX_MOVES:
        raise Refusal("body_too_large", limits.TOO_MANY_MOVES)
    return tree_of(game)


def _created(start_fen: str, tags: dict[str, str], root: Node) -> Created:
    nodes = list(root.walk())
    if size_of_tags(tags) + sum(node.size for *_, node in nodes) > limits.MAX_SIZE:
        raise Refusal("body_too_large", limits.TOO_LARGE)
    for depth, _, node in nodes:
        if depth > MAX_DEPTH:
            raise Refusal("body_too_large", f"A line has at most {MAX_DEPTH:,} plies.")
        if max(len(node.shapes.arrows), len(node.shapes.squares)) > MAX_SHAPES:
            raise Refusal("body_too_large", f"A move has at most {MAX_SHAPES} arrows or rings.")
    return Created(start_fen, tags, _stored(root))


def _stored(root: Node) -> tuple[StoredNode, ...]:
    return tuple(
        StoredNode(depth, move, node.san, node.comment, node.nags, node.shapes, node.commands)
        for depth, move, node in root.walk()
    )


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
