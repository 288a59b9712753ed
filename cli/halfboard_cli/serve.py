"""`halfboard serve` and `halfboard service`."""

from enum import StrEnum
from typing import Annotated

import typer

from halfboard_cli.options import DataDir, Host, Port

NoRateLimits = Annotated[
    bool, typer.Option("--no-rate-limits", help="Lift the limits on rates, for load tests.")
]


class ServiceName(StrEnum):
    GAME = "game"
    ARCHIVE = "archive"
    ANALYSIS = "analysis"
    BOTS = "bots"
    TOURNAMENT = "tournament"
    GATEWAY = "gateway"


def serve(
    host: Host = None,
    port: Port = None,
    data_dir: DataDir = None,
    no_rate_limits: NoRateLimits = False,
) -> None:
    """Run everything in one process, with a NATS server of its own."""
    from halfboard.runtime.settings import read_settings
    from halfboard_cli.single_process import run_in_one_process

    rate_limits = False if no_rate_limits else None
    settings = read_settings(host=host, port=port, data_dir=data_dir, rate_limits=rate_limits)
    run_in_one_process(settings)


def service(name: ServiceName, host: Host = None, port: Port = None) -> None:
    """Run one service, against the NATS server at HALFBOARD_NATS_URL."""
    from halfboard.runtime.settings import read_settings
    from halfboard_cli.hosting.disk import Disk
    from halfboard_cli.hosting.operations_port import observed
    from halfboard_cli.hosting.process import checked, run_until_stopped, service_named
    from halfboard_cli.hosting.releases import in_its_turn

    settings = read_settings(host=host, port=port)
    running = checked(service_named(name, settings), settings)
    if settings.ops_port is not None:
        running = observed(running, settings.host, settings.ops_port, Disk(settings.data_dir))
    if settings.release:  # outermost, since the release before it still has the ports
        running = in_its_turn(running, settings, needs_gateway=name is ServiceName.GAME)
    run_until_stopped(running, settings)
