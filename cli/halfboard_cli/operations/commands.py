"""`halfboard migrate`, `backup`, `restore`, `rebuild-archive` and `dump`."""

import asyncio
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from halfboard.rules.rulesets import RulesName
from halfboard.rules.types import Mode
from halfboard_cli.options import DataDir

BackupPath = Annotated[Path, typer.Argument(metavar="FILE", help="A backup, or - for a pipe.")]
AcceptLoss = Annotated[
    bool, typer.Option("--accept-loss", help="Go on with this database in place of a lost one.")
]


def migrate(data_dir: DataDir = None) -> None:
    """Set up the event log and the database, or bring them up to date. `serve` does so itself."""
    from halfboard_cli.operations import installation

    asyncio.run(installation.migrate(installation.settings_for(data_dir)))


def backup(file: BackupPath, data_dir: DataDir = None) -> None:
    """Save every game and account to a file. The server may be running."""
    from halfboard_cli.operations import installation, saving

    contents = asyncio.run(saving.save(installation.settings_for(data_dir), file))
    typer.echo(f"Saved {contents}.", err=True)


def restore(file: BackupPath, data_dir: DataDir = None) -> None:
    """Load a backup into a stopped installation that is empty, or has lost its database."""
    from halfboard_cli.operations import installation, restoring

    contents = asyncio.run(restoring.restore(installation.settings_for(data_dir), file))
    typer.echo(f"Restored {contents}.")


def rebuild_archive(data_dir: DataDir = None, accept_loss: AcceptLoss = False) -> None:
    """Archive every finished game of the event log that the database lacks. It removes nothing."""
    from halfboard_cli.operations import installation

    settings = installation.settings_for(data_dir)
    finished, added = asyncio.run(installation.rebuild_archive(settings, accept_loss=accept_loss))
    typer.echo(f"The log has {finished:,} finished games. The archive lacked {added:,}.")


def dump(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Compressed if it ends in .gz; - for a pipe.")
    ],
    data_dir: DataDir = None,
    mode: Annotated[Mode | None, typer.Option(show_default="all")] = None,
    rules: Annotated[RulesName | None, typer.Option(show_default="all")] = None,
    since: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], help="Only games that ended from this day on, in UTC."),
    ] = None,
) -> None:
    """Write the finished public games as JSON Lines, with their tries and what each side knew."""
    from halfboard_archive.public_games import Selection
    from halfboard_cli.operations import dumping, installation

    selection = Selection(mode, rules, since.replace(tzinfo=UTC) if since else None)
    count = asyncio.run(dumping.dump(installation.settings_for(data_dir), selection, file))
    typer.echo(f"Wrote {count:,} {'game' if count == 1 else 'games'}.", err=True)
