"""Founding the installation with an earlier release, from before `halfboard hosts`."""

from pathlib import Path

from bench.hosts.network import ADDRESSES
from bench.hosts.site import Site
from halfboard_cli.hosts.fleet import on_all, until_healthy

NAME = "00000000-000000"


async def found_with(site: Site, program: Path) -> None:
    """It is given the same servers, in the settings that it knows."""
    fleet = site.fleet
    password = (fleet.inventory.secrets / "halfboard.password").read_text()
    hosts = "&".join(f"host={address}:5432" for address in ADDRESSES.values())
    settings = {
        "SSL_CERT_FILE": "/srv/config/authority.pem",
        "PYTHONPATH": "",
        "PGTARGETSESSIONATTRS": "read-write",
        "HALFBOARD_DATABASE_URL": f"postgresql://halfboard:{password}@/halfboard?{hosts}",
    }
    site.programs.coming = {"programs": program.parent, "more_environment": settings}
    await on_all(site.hosts, lambda it: it.install())
    await on_all(site.hosts, lambda it: it.start_servers(is_founding=True))
    await on_all(site.hosts, until_healthy)
    await site.programs.build(NAME)
    await fleet.run(site.hosts[0], NAME, "migrate")
    await fleet.start(site.hosts, NAME)
