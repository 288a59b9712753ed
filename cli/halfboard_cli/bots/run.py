"""`halfboard bot run`."""

import re
from typing import Annotated

import typer

from halfboard.rules.types import Mode
from halfboard_cli.bots.options import Patience, Rules, find_modules_here, require_mode


def run(
    bot: Annotated[
        str, typer.Argument(help="module:Class, or a house bot for blind chess or fog.")
    ],
    server: Annotated[str, typer.Option(help="Its address.")] = "http://127.0.0.1:8000",
    token: Annotated[
        str | None,
        typer.Option(envvar="HALFBOARD_TOKEN", help="An API token.", show_default="a new guest"),
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="The guest's name.", show_default="the class's")
    ] = None,
    opponent: Annotated[
        str | None, typer.Option(help="Play this house bot.", show_default="wait in the lobby")
    ] = None,
    join: Annotated[
        str | None, typer.Option(help="Play just this game, by its id or link.")
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(min=1, help="Stop after so many.", show_default="1; in the lobby, never"),
    ] = None,
    mode: Mode = "blind",
    rules: Rules = "table",
    clock: Annotated[str | None, typer.Option(help="In seconds, such as 300+3.")] = None,
    per_move: Annotated[
        int | None, typer.Option(min=1, help="Seconds for each move, in place of --clock.")
    ] = None,
    rated: Annotated[bool, typer.Option("--rated", help="Needs an account's token.")] = False,
    patience: Patience = 60,
) -> None:
    """Wait in a server's lobby, marked as a bot, and play whoever comes, one game at a time."""
    import asyncio

    from halfboard.client import Client
    from halfboard_cli.bots.runner import BotRunner, ChallengeOptions

    if not re.match("https?://.", server):
        raise typer.BadParameter("begin it with http:// or https://", param_hint="--server")
    if join and (opponent or games or clock or per_move or rated):
        raise typer.BadParameter("that game has its terms already", param_hint="--join")
    if not join:
        require_mode(bot, mode)
    timing = _read_clock(clock) if clock else None
    options = ChallengeOptions(mode, opponent, timing, per_move, rated, rules)
    find_modules_here()
    runner = BotRunner(Client(server, token, name=name or bot.rpartition(":")[2]), bot, patience)
    if join:
        asyncio.run(runner.accept(join.rstrip("/").rpartition("/")[2]))
    else:
        asyncio.run(runner.offer(options, games or (1 if opponent else None)))
    raise typer.Exit(1 if runner.has_failed else 0)


def _read_clock(text: str) -> tuple[int, int]:
    if not (parts := re.fullmatch(r"([0-9]{1,6})(?:\+([0-9]{1,6}))?", text)):
        raise typer.BadParameter("write it in seconds, such as 300+3", param_hint="--clock")
    return int(parts[1]), int(parts[2] or 0)
