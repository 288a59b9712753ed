"""`halfboard arena`."""

import secrets
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Literal

import typer

from halfboard.runtime.programs import usable_cores
from halfboard_cli.bots.options import Patience, Rules, find_modules_here, require_mode

_BOT = "A house bot such as casual or general; random or sentry; or your own as module:Class."


def arena(
    first: Annotated[str, typer.Argument(metavar="A", help=_BOT)],
    second: Annotated[str, typer.Argument(metavar="B", help="Likewise.")],
    games: Annotated[int, typer.Option(min=1, help="A has White in the odd ones.")] = 100,
    seed: Annotated[
        int | None, typer.Option(help="The same seed gives the same games.", show_default="any")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Write the score as JSON.")] = False,
    pgn: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Write the games to this file.")
    ] = None,
    fen: Annotated[str | None, typer.Option(help="Start every game from this position.")] = None,
    mode: Literal["blind", "fog"] = "blind",
    rules: Rules = "table",
    workers: Annotated[
        int | None, typer.Option(min=1, max=256, help="Games at once.", show_default="one a core")
    ] = None,
    patience: Patience = 10,
) -> None:
    """Play bots against each other unseen, and score A. No server is needed."""
    import asyncio

    import chess

    from halfboard.arena.match import Match, alternating
    from halfboard.bots.loader import BUILT_IN
    from halfboard_cli.bots.scoreboard import Scoreboard

    for bot in {first, second} & BUILT_IN.keys():
        require_mode(bot, mode)
    find_modules_here()
    seed = secrets.randbelow(10**6) if seed is None else seed
    match = Match(first, second, seed, patience, rules, mode)
    schedule = alternating(games, chess.STARTING_FEN if fen is None else fen)
    with ExitStack() as stack:
        file = stack.enter_context(pgn.open("w", encoding="utf-8")) if pgn else None
        board = Scoreboard(match, games, file)
        with board.progress:
            asyncio.run(match.play(schedule, min(games, workers or usable_cores()), board.add))
    typer.echo(board.as_json() if as_json else board.as_text())
