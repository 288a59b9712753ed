"""The board's commands that drive a machine, or stand in for one."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated

import typer

from halfboard.runtime.errors import OperatorError
from halfboard_cli.board.planning import GeometryFile
from halfboard_cli.options import DataDir, Host

DEFAULT_PORT = 8100

_DEVICE_HELP = "The GRBL controller's serial port."

Speed = Annotated[
    float, typer.Option(min=0.1, max=1000, help="How much faster than life the simulator runs.")
]


def run(
    device: Annotated[str | None, typer.Option(help=_DEVICE_HELP)] = None,
    sensors: Annotated[str | None, typer.Option(help="The sensor board's serial port.")] = None,
    simulate: Annotated[bool, typer.Option("--simulate", help="Use a simulated board.")] = False,
    speed: Speed = 4,
    host: Host = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = DEFAULT_PORT,
    data_dir: DataDir = None,
    geometry_file: GeometryFile = None,
) -> None:
    """Drive a board, and serve its screen."""
    from halfboard.runtime.settings import read_settings
    from halfboard.runtime.webserver import listen
    from halfboard_board.geometry_file import load_geometry
    from halfboard_board.service import Devices, Simulation, running, state_directory
    from halfboard_cli.hosting.data_dir import claim
    from halfboard_cli.hosting.process import run_until_stopped

    if simulate == bool(device) or (simulate and sensors):
        raise OperatorError(
            "Give either --device, with --sensors if the board has them, or --simulate."
        )
    for path in filter(None, (device, sensors)):
        if not Path(path).is_char_device():
            raise OperatorError(f"There is no serial port at {path}. Check the path and the cable.")
    machine = Devices(device, sensors) if device else Simulation(speed)
    geometry = load_geometry(geometry_file)
    settings = read_settings(host=host, port=port, data_dir=data_dir)

    @asynccontextmanager
    async def bridge() -> AsyncIterator[None]:
        async with running(settings, geometry, machine, listener, typer.echo):
            yield

    with claim(state_directory(settings)), listen(settings.host, settings.port) as listener:
        run_until_stopped(bridge(), settings)


def simulate(speed: Speed = 4, geometry_file: GeometryFile = None) -> None:
    """Run a simulated board alone, set up for a game, and name its two serial ports."""
    from tempfile import TemporaryDirectory

    from halfboard.runtime.settings import read_settings
    from halfboard_board.geometry_file import load_geometry
    from halfboard_board.planning.arrangement import Arrangement
    from halfboard_board.simulator.board import SimulatedBoard
    from halfboard_cli.hosting.process import run_until_stopped

    geometry = load_geometry(geometry_file)

    @asynccontextmanager
    async def simulator(ports: Path) -> AsyncIterator[None]:
        board = SimulatedBoard(geometry, Arrangement.start(), ports, speed)
        async with board.running():
            typer.echo(f"--device {board.controller_port.path} --sensors {board.sensor_port.path}")
            yield

    with TemporaryDirectory(prefix="halfboard-") as ports:
        run_until_stopped(simulator(Path(ports)), read_settings())


def calibrate(
    device: Annotated[str, typer.Option(help=_DEVICE_HELP)],
    file: Annotated[
        Path, typer.Option("--geometry", help="The TOML file to write, and to start from if any.")
    ] = Path("board.toml"),
) -> None:
    """Measure where the squares and slots lie, step by step, and write the geometry file."""
    import asyncio
    import signal

    from halfboard_board.calibration import Calibration
    from halfboard_board.geometry_file import load_geometry, save_geometry

    def ask(question: str) -> str:
        return str(typer.prompt(question, default="", show_default=False))

    # asyncio would hold Ctrl-C back until the question was answered.
    signal.signal(signal.SIGINT, lambda *interrupt: signal.default_int_handler(*interrupt))
    start = load_geometry(file if file.exists() else None)
    measured = asyncio.run(Calibration(start, ask).run(device, typer.echo))
    save_geometry(measured, file)
    typer.echo(f"Squares are {measured.square_mm:g} mm. Run the board with --geometry {file}")
