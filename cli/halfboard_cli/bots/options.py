"""What the bot commands have in common on the command line."""

import sys
from pathlib import Path
from typing import Annotated

import typer

Patience = Annotated[
    int, typer.Option(min=1, max=86_400, help="Seconds for one try, after which a bot has lost.")
]


def find_modules_here() -> None:
    """Let `module:Class` name a file in the working directory, as `python -m` would."""
    sys.path.insert(0, str(Path.cwd()))
