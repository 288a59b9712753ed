"""`halfboard board`."""

import typer

from halfboard_cli.board import planning, running

app = typer.Typer(no_args_is_help=True, help="Play and review on a self-moving board.")
app.command()(running.run)
app.command()(running.calibrate)
app.command()(running.simulate)
app.command()(planning.gcode)
app.command()(planning.geometry)
