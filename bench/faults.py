"""Play many games while services, NATS and PostgreSQL are killed and paused, then audit them.

python -m bench.faults [--seed S] [--games N] [--faults N] [--pace N]

With a pace of N, the faults are N times as short and as frequent.
"""

import argparse
import asyncio
import tempfile
from pathlib import Path

from testkit.cluster import running_cluster
from testkit.faults import fault_run


def main() -> None:
    parser = argparse.ArgumentParser()
    for flag, default in (("--seed", 1), ("--games", 200), ("--faults", 27), ("--pace", 1)):
        parser.add_argument(flag, type=int, default=default)
    options = vars(parser.parse_args())
    logs = Path(tempfile.mkdtemp(prefix="halfboard-faults-"))
    print(f"The services' logs are in {logs}")
    with running_cluster(logs) as cluster:
        print(asyncio.run(fault_run(cluster, pause=1.5, **options)))


if __name__ == "__main__":
    main()
