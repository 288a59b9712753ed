"""What `halfboard hosts status` says."""

from halfboard.runtime.errors import OperatorError
from halfboard_cli.hosts.fleet import Fleet, on_all
from halfboard_cli.hosts.machine import Machine


async def report(fleet: Fleet) -> tuple[list[str], bool]:
    """Return a line for each machine, and whether all is well."""
    found = await on_all(fleet.machines, _examine)
    return [line for line, _ in found], all(is_well for _, is_well in found)


async def _examine(machine: Machine) -> tuple[str, bool]:
    try:
        health, releases = await machine.health(), sorted(await machine.releases())
        for release in releases:
            services = await machine.health(release)
            health |= {f"{name} of {release}": is_well for name, is_well in services.items()}
    except OperatorError as error:
        return str(error), False
    if not releases:
        return f"{machine.name}: Halfboard is not installed", False
    if unhealthy := [name for name, is_well in health.items() if not is_well]:
        return f"{machine.name}: not healthy: {', '.join(unhealthy)}", False
    return f"{machine.name}: healthy, with release {' and '.join(releases)}", True
