"""The board's commands that need no machine."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from halfboard.runtime.errors import OperatorError
from halfboard_cli.review.pgn_input import PgnFile, PgnInput

GeometryFile = Annotated[
    Path | None,
    typer.Option("--geometry", help="The board's TOML file.", show_default="the reference board"),
]


class SeatOption(StrEnum):
    WHITE = "w"
    BLACK = "b"


def gcode(
    file: PgnFile,
    from_ply: Annotated[int, typer.Option(min=0)] = 0,
    to_ply: Annotated[int | None, typer.Option(min=0, show_default="the end")] = None,
    step: Annotated[bool, typer.Option("--step", help="Play every move between.")] = False,
    seat: Annotated[
        SeatOption | None, typer.Option(help="Make it this player's blind board.")
    ] = None,
    svg: Annotated[Path | None, typer.Option(help="Also draw the plan to this file.")] = None,
    geometry_file: GeometryFile = None,
) -> None:
    """Write the G-code that takes the board between two plies of a file's first game."""
    from halfboard_board.geometry_file import load_geometry
    from halfboard_board.planning.arrangement import Arrangement
    from halfboard_board.planning.drawing import draw_plan
    from halfboard_board.planning.gcode import GcodeWriter
    from halfboard_board.planning.piece_identity import is_standard_start, track
    from halfboard_board.planning.planner import Planner
    from halfboard_board.variants import require_playable

    measures = load_geometry(geometry_file)
    game = PgnInput(file).first()
    require_playable(game.variant)
    if not is_standard_start(game.start_fen):
        raise OperatorError("The board can follow only a game from the standard start position.")
    to_ply = len(game.moves) if to_ply is None else to_ply
    if max(from_ply, to_ply) > len(game.moves):
        raise OperatorError(
            f"The game has {len(game.moves)} plies, so no ply {max(from_ply, to_ply)}."
        )

    plies = track(Arrangement.start(), game.moves, measures)
    if seat:
        plies = [ply.seen_by("w" if seat == SeatOption.WHITE else "b", measures) for ply in plies]
    planner = Planner(measures)
    plan = (planner.walk if step else planner.jump)(plies, from_ply, to_ply)
    if svg:
        svg.write_text(draw_plan(plan, plies[from_ply], measures), encoding="utf-8")
    typer.echo("\n".join(GcodeWriter(measures.controller).program(plan)))


def geometry(geometry_file: GeometryFile = None) -> None:
    """Write the board's measures as JSON."""
    from halfboard_board.geometry_file import load_geometry

    typer.echo(msgspec.json.encode(load_geometry(geometry_file).measures()))
