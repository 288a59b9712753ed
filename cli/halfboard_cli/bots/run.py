"""`halfboard bot run`."""

import re
from functools import partial
from typing import Annotated

import typer

from halfboard.rules.types import Mode
from halfboard_cli.bots.options import Patience, Rules, find_modules_here, require_mode

MAX_TOURNAMENTS = 20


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
    challenges: Annotated[
        bool, typer.Option("--challenges", help="Answer challenges. Needs an account's token.")
    ] = False,
    tournament: Annotated[
        list[str] | None,
        typer.Option(help="Enter this tournament, by its id or link. May be repeated."),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(min=1, help="Stop after so many.", show_default="never; with --opponent, 1"),
    ] = None,
    at_once: Annotated[int, typer.Option(help="Games at once, besides tournament games.")] = 1,
    mode: Mode = "blind",
    rules: Rules = "table",
    clock: Annotated[str | None, typer.Option(help="In seconds, such as 300+3.")] = None,
    per_move: Annotated[
        int | None, typer.Option(min=1, help="Seconds for each move, in place of --clock.")
    ] = None,
    rated: Annotated[bool, typer.Option("--rated", help="Needs an account's token.")] = False,
    patience: Patience = 60,
) -> None:
    """Play on a server, marked as a bot: in the lobby, by challenge or in tournaments."""
    import asyncio

    from halfboard.client import Client
    from halfboard.client.concurrent_games import MAX_AT_ONCE
    from halfboard.rules.rulebooks import rulebook_for
    from halfboard_cli.bots.runner import BotRunner, Job
    from halfboard_cli.bots.terms import Terms

    tournaments = list(dict.fromkeys(map(_id_in, tournament or ())))
    has_terms = opponent or games or clock or per_move or rated or at_once > 1
    if not re.match("https?://.", server):
        raise typer.BadParameter("begin it with http:// or https://", param_hint="--server")
    if not 1 <= at_once <= MAX_AT_ONCE:
        raise typer.BadParameter(f"give 1 to {MAX_AT_ONCE}", param_hint="--at-once")
    if len(tournaments) > MAX_TOURNAMENTS:
        raise typer.BadParameter(f"give up to {MAX_TOURNAMENTS}", param_hint="--tournament")
    if join and has_terms:
        raise typer.BadParameter("that game has its terms already", param_hint="--join")
    if tournaments and has_terms and not challenges:
        raise typer.BadParameter("a tournament has its terms already", param_hint="--tournament")
    if (challenges or tournaments) and (join or opponent):
        raise typer.BadParameter("--challenges and --tournament go without --join and --opponent")
    if (challenges or tournaments) and not token:
        raise typer.BadParameter("challenges and tournaments need an account", param_hint="--token")
    if clock and per_move:
        raise typer.BadParameter("give it in place of --clock", param_hint="--per-move")

    find_modules_here()
    runner = BotRunner(Client(server, token, name=name or bot.rpartition(":")[2]), bot, patience)
    jobs: list[Job] = [partial(runner.enter, each) for each in tournaments]
    if join:
        jobs.append(partial(runner.join, _id_in(join)))
    elif challenges or not tournaments:
        require_mode(bot, mode)
        rulebook_for(mode, rules)  # refuses rules that the mode lacks
        terms = Terms(mode, rules, _read_clock(clock) if clock else None, per_move, rated)
        limit = games or (1 if opponent else None)
        jobs.append(
            partial(runner.answer_challenges, terms, at_once, limit)
            if challenges
            else partial(runner.offer, terms, opponent, at_once, limit)
        )
    asyncio.run(runner.run(jobs))
    raise typer.Exit(1 if runner.has_failed else 0)


def _id_in(link: str) -> str:
    return link.rstrip("/").rpartition("/")[2]


def _read_clock(text: str) -> tuple[int, int]:
    if not (parts := re.fullmatch(r"([0-9]{1,6})(?:\+([0-9]{1,6}))?", text)):
        raise typer.BadParameter("write it in seconds, such as 300+3", param_hint="--clock")
    return int(parts[1]), int(parts[2] or 0)
