"""Going from one release to the next under live games.

The new services load and wait, and the migration does its slow work, while the old release plays.
Only then is that stopped on all three machines, the migration finished, and the new one let run.
"""

import asyncio
from contextlib import suppress
from subprocess import PIPE

from halfboard.runtime.errors import OperatorError
from halfboard_cli.hosts.fleet import Fleet, new_release, on_all, until_healthy
from halfboard_cli.serve import ServiceName

PREPARED = "prepared"
STOPPED = "stopped"


async def upgrade(fleet: Fleet) -> str:
    """Return the new release's name. If this raises `OperatorError`, the old release goes on."""
    machines, new = fleet.machines, new_release()
    # A machine that does not answer could come back with the old release still running.
    old = await fleet.release(machines)
    if new <= old:
        raise OperatorError(f"The running release, {old}, is not from before now. Check the clock.")
    await _remove_all_but(fleet, old)
    fleet.say("Building the new release...")
    await fleet.images.build(new)
    await fleet.images.share(new)
    is_switching = asyncio.Event()
    try:
        await on_all(machines, lambda it: it.install())
        await on_all(machines, lambda it: it.start(new))
        await _switch(fleet, old, new, is_switching)
    except BaseException:
        # If the new release has been let run after all, the old one's services only wait.
        with suppress(OperatorError):
            await on_all(machines, lambda it: it.start(old))
        with suppress(OperatorError):
            running = await fleet.release(machines) if is_switching.is_set() else old
            await _remove_all_but(fleet, running)
        raise
    await on_all(machines, lambda it: until_healthy(it, new))
    await _remove_all_but(fleet, new)
    return new


async def _switch(fleet: Fleet, old: str, new: str, is_switching: asyncio.Event) -> None:
    fleet.say("Preparing the migration...")
    services = str(len(fleet.machines) * len(ServiceName))
    switching = fleet.machines[0].running(
        new, "hosts", "switch", "--waiting", services, stdin=PIPE, stdout=PIPE
    )
    async with switching as process:
        assert process.stdout
        if (await process.stdout.readline()).decode().strip() != PREPARED:
            raise OperatorError("The migration failed, so the old release goes on.")
        fleet.say("Switching...")
        is_switching.set()
        await on_all(fleet.machines, lambda it: it.stop(old))
        await process.communicate(f"{STOPPED}\n".encode())
    if process.returncode:
        raise OperatorError(
            "The migration did not finish, so the old release was started again. If "
            "`halfboard hosts status` shows that it refuses the data, upgrade again."
        )


async def _remove_all_but(fleet: Fleet, kept: str) -> None:
    for machine in fleet.machines:
        for release in await machine.releases() - {kept}:
            await machine.remove(release)
