"""The operator's one file, which lists the machines."""

import ipaddress
import tomllib
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from halfboard.runtime.errors import OperatorError
from halfboard.runtime.settings import Settings

MACHINES = 3

_Name = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9]{0,29}$")]
_SET_BY_THE_RECIPE = {
    *("host", "port", "ops_port", "data_dir", "gateway_url", "trusted_proxies", "release"),
    *("database_url", "nats_url", "nats_token", "nats_ca", "nats_replicas"),
}


class Inventory(Struct, frozen=True, forbid_unknown_fields=True):
    site: Annotated[str, Meta(pattern=r"^[a-zA-Z0-9.-]{1,253}$")]
    machines: Annotated[dict[_Name, str], Meta(min_length=MACHINES, max_length=MACHINES)]
    """The address of each, by its name."""
    docker: str = "ssh://root@{address}"
    proxies: list[str] = []
    certificate: str | None = None
    key: str | None = None
    settings: dict[str, str | int | float | bool] = {}
    folder: str = "."
    """That of the file, which its paths start from."""

    @property
    def secrets(self) -> Path:
        return Path(self.folder, "secrets")

    def docker_host(self, name: str) -> str:
        return self.docker.replace("{name}", name).replace("{address}", self.machines[name])


def read_inventory(path: Path) -> Inventory:
    """Raises `OperatorError`, which names the fault."""
    try:
        inventory = msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), Inventory)
        inventory = replace(
            inventory,
            folder=str(path.parent / inventory.folder),
            settings={name.lower(): value for name, value in inventory.settings.items()},
        )
        _check(inventory)
    except FileNotFoundError:
        raise OperatorError(f"There is no {path}. Copy hosts.example.toml to it.") from None
    except (ValueError, msgspec.ValidationError) as error:
        raise OperatorError(f"{path}: {error}.") from None
    return inventory


def _check(inventory: Inventory) -> None:
    if len(set(map(ipaddress.IPv4Address, inventory.machines.values()))) < MACHINES:
        raise ValueError("two machines have the same address")
    for proxy in inventory.proxies:
        ipaddress.ip_network(proxy)
    if (inventory.certificate is None) != (inventory.key is None):
        raise ValueError("give both `certificate` and `key`, or neither")
    for name in inventory.settings:
        if name not in Settings.model_fields.keys() - _SET_BY_THE_RECIPE:
            raise ValueError(f"`{name}` is no setting that can be chosen here")
