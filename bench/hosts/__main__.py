"""Play on three machines while they fail, then audit the games. Needs root on Debian.

The machines are network namespaces, each with a disk of its own. They run the files of
`deploy/three-hosts`, and are set up, replaced and upgraded by the code of `halfboard hosts`.
"""

import argparse
import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.hosts import network
from bench.hosts.containers import CHECKOUT
from bench.hosts.earlier import found_with
from bench.hosts.faults import KINDS
from bench.hosts.run import Run
from bench.hosts.site import empty_site, say
from halfboard.runtime.logs import configure_logs

_MUST_BE_NONE = ("lost", "doubled", "forks", "shortBackups", "findings")


async def _run(options: argparse.Namespace, scratch: Path) -> dict[str, object]:
    async with empty_site(scratch) as site:
        await (found_with(site, options.earlier) if options.earlier else site.fleet.up())
        run = Run(site, options.seed, options.thinking)
        async with run.playing(options.games):
            if options.earlier or options.upgrade:
                await run.upgrade()
            await run.suffer(options.faults, tuple(options.kinds), options.minutes)
        return run.figures()


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--faults", type=int, default=len(KINDS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--minutes", type=float, default=600, help="after which no fault begins")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--games", type=int, default=12, help="at once")
    parser.add_argument("--thinking", type=float, default=0.7, help="seconds a move")
    parser.add_argument("--upgrade", action="store_true", help="begin with one, and no fault")
    parser.add_argument("--earlier", type=Path, help="the `halfboard` to upgrade from")
    return parser.parse_args()


def main() -> None:
    options = _options()
    if not network.is_enclosed():
        if os.geteuid():
            sys.exit("This makes network namespaces and loop devices, so run it as root.")
        if not (CHECKOUT / ".venv/hosts/.installed").exists():
            subprocess.run([CHECKOUT / "scripts/setup", "--hosts"], check=True)
        network.enclose()
    configure_logs(as_json=False, level="warning")
    scratch = Path(tempfile.mkdtemp(prefix="halfboard-hosts-", dir="/var/tmp"))
    say(f"The logs are in {scratch}")
    try:
        figures = asyncio.run(_run(options, scratch))
    finally:
        shutil.rmtree(scratch / "secrets", ignore_errors=True)
    print(json.dumps(figures, indent=None if options.json else 2))
    sys.exit(any(figures[name] for name in _MUST_BE_NONE))


if __name__ == "__main__":
    main()
