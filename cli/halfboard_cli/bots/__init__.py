"""`halfboard bot` and `halfboard arena`."""

import typer

from halfboard_cli.bots import run

app = typer.Typer(no_args_is_help=True, help="Put a bot of your own on a server.")
app.command()(run.run)
