"""The subcommands of `halfboard hosts`."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from halfboard.runtime.errors import OperatorError

if TYPE_CHECKING:
    from halfboard_cli.hosts.fleet import Fleet

app = typer.Typer(no_args_is_help=True, help="Run Halfboard on three machines, from a checkout.")

HOSTS = Path("deploy/three-hosts/hosts.toml")

Hosts = Annotated[Path, typer.Option("--hosts", help="The file that lists the machines.")]
Image = Annotated[
    str | None,
    typer.Option(help="An image on the first machine.", show_default="built from this checkout"),
]
Rebuild = Annotated[
    bool, typer.Option("--rebuild", help="Build the servers' image anew, with Debian's updates.")
]
Backup = Annotated[Path, typer.Argument(metavar="FILE")]


@app.command()
def init(hosts: Hosts = HOSTS) -> None:
    """Make the passwords and certificates of all three machines, beside that file."""
    from halfboard_cli.hosts.credentials import make_credentials
    from halfboard_cli.hosts.inventory import read_inventory

    inventory = read_inventory(hosts)
    made = make_credentials(inventory)
    typer.echo(f"Made {len(made)} files in {inventory.secrets}. Keep a copy of that folder.")


@app.command()
def up(hosts: Hosts = HOSTS, image: Image = None, rebuild: Rebuild = False) -> None:
    """Install and start everything, or apply a change to the servers one machine at a time."""
    fleet = _fleet(hosts, image)
    asyncio.run(fleet.up(is_rebuilt=rebuild))
    typer.echo(f"Halfboard is ready at https://{fleet.inventory.site}")


@app.command()
def status(hosts: Hosts = HOSTS) -> None:
    """Show what is healthy on each machine. It fails unless everything is."""
    from halfboard_cli.hosts.status import report

    lines, is_well = asyncio.run(report(_fleet(hosts)))
    typer.echo("\n".join(lines))
    raise typer.Exit(not is_well)


@app.command()
def upgrade(hosts: Hosts = HOSTS, image: Image = None) -> None:
    """Switch to this checkout's code, and to the file's settings, while people play."""
    from halfboard_cli.hosts.upgrade import upgrade

    typer.echo(f"Release {asyncio.run(upgrade(_fleet(hosts, image)))} is running.")


@app.command()
def replace(name: str, hosts: Hosts = HOSTS) -> None:
    """Erase a machine, or take an empty one at its address, and fill it from the other two."""
    asyncio.run(_fleet(hosts).replace(name))
    typer.echo(f"{name} is back.")


@app.command()
def backup(file: Backup, hosts: Hosts = HOSTS) -> None:
    """Save every game and account to a file on this computer."""
    from halfboard.storage.files import replacing

    with replacing(file) as output:
        asyncio.run(_fleet(hosts).run_anywhere("backup", "-", stdout=output))


@app.command()
def restore(file: Backup, hosts: Hosts = HOSTS) -> None:
    """Load a backup into an installation that is empty, or has lost its database."""
    with file.open("rb") as saved:
        asyncio.run(_fleet(hosts).restore(saved))


@app.command(context_settings={"allow_interspersed_args": False})
def run(arguments: list[str], hosts: Hosts = HOSTS) -> None:
    """Run another `halfboard` command on the installation, such as `admin grant NAME`."""
    asyncio.run(_fleet(hosts).run_anywhere(*arguments))


@app.command(hidden=True)
def switch(waiting: int = 0) -> None:
    from halfboard_cli.hosts.switch import switch
    from halfboard_cli.operations.installation import settings_for

    asyncio.run(switch(settings_for(None), waiting))


@app.command(hidden=True)
def release() -> None:
    from halfboard_cli.hosts.switch import running_release
    from halfboard_cli.operations.installation import settings_for

    if (name := asyncio.run(running_release(settings_for(None)))) is None:
        raise OperatorError("No release has been let run.")
    typer.echo(name)


def _fleet(hosts: Path, image: str | None = None) -> "Fleet":
    from halfboard_cli.hosts.configuration import configuration_of
    from halfboard_cli.hosts.docker import DockerImages, DockerMachine
    from halfboard_cli.hosts.fleet import Fleet
    from halfboard_cli.hosts.inventory import read_inventory

    inventory, checkout = read_inventory(hosts), Path.cwd()
    machines = [
        DockerMachine(
            name, inventory.docker_host(name), configuration_of(inventory, name, checkout), checkout
        )
        for name in inventory.machines
    ]
    images = DockerImages(machines, checkout, image)
    return Fleet(inventory, machines, images, lambda line: typer.echo(line, err=True))
