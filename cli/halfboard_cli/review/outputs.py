"""The forms in which `halfboard analyse` gives its results."""

import sys
from collections import Counter
from pathlib import Path
from typing import Literal

import chess
import msgspec
from rich.console import Console
from rich.table import Table
from rich.text import Text

from halfboard.analysis.annotation import annotated, score_text
from halfboard.analysis.graph import eval_graph
from halfboard.pgn.game import PgnGame
from halfboard.pgn.writer import write_game
from halfboard.protocol.analysis import Artifact, Classification
from halfboard.rules.types import COLORS, Color, color_to_move

_STYLES: dict[Classification, str] = {"inaccuracy": "cyan", "mistake": "yellow", "blunder": "red"}
_SIDES: dict[Color, str] = {"w": "White", "b": "Black"}
_LINE_PLIES = 5


class Outputs:
    def __init__(self, form: Literal["report", "json", "pgn"], svg: Path | None) -> None:
        self._form = form
        self._svg = svg

    def write(self, game: PgnGame, artifact: Artifact) -> None:
        number = game.number
        if self._form == "json":
            sys.stdout.buffer.write(msgspec.json.encode(artifact) + b"\n")
        elif self._form == "pgn":
            sys.stdout.buffer.write(write_game(annotated(game, artifact)).encode() + b"\n")
        else:
            _report(number, game, artifact)
        sys.stdout.flush()
        if self._svg:
            path = self._svg if number == 1 else self._svg.with_stem(f"{self._svg.stem}-{number}")
            path.write_text(eval_graph(artifact, game.start_fen, title_of(game)), encoding="utf-8")


def title_of(game: PgnGame) -> str:
    white, black = (game.tag(side) or side for side in _SIDES.values())
    return f"{white} – {black}, {game.result}"


def _report(number: int, game: PgnGame, artifact: Artifact) -> None:
    faults = Table("Move", "Verdict", "Score", "Better was", box=None, header_style="dim")
    counts: Counter[tuple[Color, Classification]] = Counter()
    board = game.start_board()
    for ply in artifact.plies:
        move = chess.Move.from_uci(ply.move)
        if style := _STYLES.get(ply.classification):
            counts[color_to_move(board), ply.classification] += 1
            better = board.variation_san(map(chess.Move.from_uci, ply.pv[:_LINE_PLIES]))
            verdict = Text(ply.classification, style)
            faults.add_row(board.variation_san([move]), verdict, score_text(ply), better)
        board.push(move)

    headings = "", "Inaccuracies", "Mistakes", "Blunders", "Average centipawn loss"
    summary = Table(*headings, box=None, header_style="dim")
    for color in COLORS:
        figures = [*(counts[color, name] for name in _STYLES), artifact.acpl[color]]
        summary.add_row(_SIDES[color], *map(str, figures))

    console = Console()
    console.print(Text(f"Game {number}: {title_of(game)}", "bold"))
    console.print(Text(f"{artifact.engine}, {artifact.nodes:,} nodes a position\n", "dim"))
    console.print(summary, "", faults if counts else " The engine faults no move.", "")
