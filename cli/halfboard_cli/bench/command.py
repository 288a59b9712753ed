"""The command, and its report."""

from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

if TYPE_CHECKING:
    from halfboard_cli.bench.measures import Figures


def bench(
    as_json: Annotated[bool, typer.Option("--json", help="Write the figures as JSON.")] = False,
    server: Annotated[
        str | None,
        typer.Option(
            help="Load a server of yours that has its rate limits off. The games stay on it.",
            show_default="one started on loopback",
        ),
    ] = None,
    apart: Annotated[
        bool, typer.Option("--apart", help="Give each service a process, as Compose does.")
    ] = False,
    seconds: Annotated[float, typer.Option(min=0.1, max=600, help="For each measure.")] = 10,
    rate: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=100_000,
            help="Moves a second at which to measure latency.",
            show_default="half the most",
        ),
    ] = None,
    games: Annotated[int, typer.Option(min=1, max=5000, help="Games at once.")] = 200,
) -> None:
    """Play whole blind games over real WebSockets, and report how fast and at what cost."""
    from halfboard_cli.bench.measures import measure
    from halfboard_cli.hosting.process import run_load

    if apart and server:
        raise typer.BadParameter(
            "It starts a server, so it cannot go with --server.", None, None, "--apart"
        )
    figures = run_load(measure(server, seconds, rate, games, apart=apart))
    typer.echo(msgspec.json.encode(figures) if as_json else _report(figures))


def _report(figures: "Figures") -> str:
    lines = [
        f"Most moves a second    {figures.moves_per_second:,} ({figures.games} games at once)",
        f"Latency                p50 {figures.p50_ms} ms, p99 {figures.p99_ms} ms, "
        f"at {figures.offered_rate:,} moves a second",
    ]
    if figures.cpu_per_move_us is not None:
        ratio = figures.cpu_per_move_us / figures.relay_cpu_per_move_us
        lines.append(
            f"CPU a move             {figures.cpu_per_move_us} µs, {ratio:.1f} times the relay's"
        )
        lines.append(f"Memory a socket        {figures.memory_per_socket_kib} KiB")
    lines.append(
        f"A bare relay           {figures.relay_moves_per_second:,} moves a second, "
        f"{figures.relay_cpu_per_move_us} µs a move, with frames of {figures.frame_bytes} bytes"
    )
    return "\n".join(lines)
