"""Three network namespaces on one bridge, with no route out, and the partitions between them."""

import os
import subprocess
import sys

ADDRESSES = {"a": "10.77.0.1", "b": "10.77.0.2", "c": "10.77.0.3"}
_OWN_ADDRESS = "10.77.0.100"
_IS_ENCLOSED = "BENCH_HOSTS_IS_ENCLOSED"


def run(*command: object, stdin: str = "") -> None:
    subprocess.run(list(map(str, command)), check=True, input=stdin.encode())


def is_enclosed() -> bool:
    return _IS_ENCLOSED in os.environ


def enclose() -> None:
    """Start this program again in namespaces of its own.

    However it then ends, its processes, mounts, loop devices and networks go with it.
    """
    namespaces = "--net", "--mount", "--pid", "--mount-proc", "--kill-child"
    # The shell is the first process there, and reaps orphans. `exit` keeps it from being replaced.
    program = "sh", "-c", '"$@"; exit', "sh", *sys.orig_argv
    os.execvpe("unshare", ["unshare", *namespaces, *program], os.environ | {_IS_ENCLOSED: "1"})


def set_up() -> None:
    run("mount", "--mkdir", "-t", "tmpfs", "tmpfs", "/run/netns")
    steps = ["link set lo up", "link add switch type bridge", "link set switch up"]
    run("ip", "-batch", "-", stdin="\n".join([*steps, f"address add {_OWN_ADDRESS}/24 dev switch"]))
    for name, address in ADDRESSES.items():
        run("ip", "netns", "add", name)
        run("ip", "link", "add", f"to-{name}", "type", "veth", "peer", "eth0", "netns", name)
        run("ip", "link", "set", f"to-{name}", "master", "switch", "up")
        steps = ["link set lo up", "link set eth0 up", f"address add {address}/24 dev eth0"]
        run("ip", "-netns", name, "-batch", "-", stdin="\n".join(steps))


def drop(name: str, *, incoming: list[str], outgoing: list[str]) -> None:
    """Have a machine silently drop the packets from some others, and those to some others."""
    rules = ["flush ruleset", "add table ip faults"]
    for hook, field, others in (("input", "saddr", incoming), ("output", "daddr", outgoing)):
        rules.append(f"add chain ip faults {hook} {{ type filter hook {hook} priority 0; }}")
        addresses = (ADDRESSES.get(other, _OWN_ADDRESS) for other in others)
        rules += [f"add rule ip faults {hook} ip {field} {it} drop" for it in addresses]
    run("ip", "netns", "exec", name, "nft", "-f", "-", stdin="\n".join(rules))


def unplug(name: str) -> None:
    """As a machine without power, which does not even refuse a connection."""
    everyone = [*ADDRESSES, "players"]
    drop(name, incoming=everyone, outgoing=everyone)


def heal(name: str) -> None:
    drop(name, incoming=[], outgoing=[])
