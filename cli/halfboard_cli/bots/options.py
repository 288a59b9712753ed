"""What the bot commands have in common on the command line."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from halfboard.rules.rulesets import RulesName
from halfboard.rules.types import Mode

Patience = Annotated[
    int, typer.Option(min=1, max=86_400, help="Seconds for one try, after which a bot has lost.")
]
Rules = Annotated[RulesName, typer.Option(help="What the moderator says in a blind game.")]


def require_mode(bot: str, mode: Mode, *, option: str = "--mode") -> None:
    from halfboard.protocol.house_bots import HOUSE_BOTS

    if bot in HOUSE_BOTS and mode not in HOUSE_BOTS[bot].modes:
        raise typer.BadParameter(f"{bot} does not play {mode} games", param_hint=option)


def find_modules_here() -> None:
    """Let `module:Class` name a file in the working directory, as `python -m` would."""
    sys.path.insert(0, str(Path.cwd()))
