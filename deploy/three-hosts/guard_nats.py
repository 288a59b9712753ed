"""Run NATS, and have it copy its data afresh if that has lost messages which its peers hold.

NATS takes the messages of a damaged file for deleted, and calls itself healthy (its issue 7549).
Such a replica would later lead its stream, and pass the hole on. Replicas that agree have removed
equally many messages, so each machine's guard compares that number with the other two.

    guard_nats.py OWN_ADDRESS ADDRESS ADDRESS ADDRESS -- COMMAND...

It uses only the standard library, since the servers' image has no Halfboard.
"""

import json
import shutil
import signal
import ssl
import subprocess
import sys
import threading
import time
import urllib.error
import urllib.request
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Literal, NamedTuple

PORT = 8223
MONITOR = "http://127.0.0.1:8222"
CONFIG = Path("/srv/config")
STORE = Path("/srv/data/jetstream")
DISCARDED = STORE.with_name("discarded")
TRUSTED = STORE.with_name("compared")
"""Exists once this start's data has been found as whole as a peer's. The health check asks."""

TIMEOUT_SECONDS = 3
PAUSE_SECONDS = 0.5
PAUSE_WHEN_WHOLE_SECONDS = 30
DOUBTS = 4
"""In a row, since a peer may be a moment behind with a removal."""
_CORRUPT = "corrupt"


class Replicas(NamedTuple):
    trouble: str
    """Why NATS is not healthy, if it is not."""
    streams: dict[str, list[int]]
    """The last sequence of each, and how many messages it has removed."""


def judge(own: Replicas, peers: list[Replicas]) -> Literal["whole", "damaged", "unknown"]:
    """The peers were asked after this server. Only two healthy ones can outvote it."""
    healthy = [peer for peer in peers if not peer.trouble]
    if own.trouble:
        return "damaged" if _CORRUPT in own.trouble and len(healthy) == 2 else "unknown"
    outvoting = [
        sum(
            name in peer.streams
            and peer.streams[name][0] >= last
            and peer.streams[name][1] < removed
            for peer in healthy
        )
        for name, (last, removed) in own.streams.items()
    ]
    if 2 in outvoting:
        return "damaged"
    # One peer that holds more, against another that agrees, has only missed a removal.
    return "whole" if healthy and len(healthy) not in outvoting else "unknown"


def own_replicas() -> Replicas:
    try:
        _fetch(f"{MONITOR}/healthz")
        accounts = _fetch(f"{MONITOR}/jsz?streams=true").get("account_details", [])
    except urllib.error.HTTPError as error:
        return Replicas(error.read().decode() or "unhealthy", {})
    except OSError as error:
        return Replicas(repr(error), {})
    states = {it["name"]: it["state"] for each in accounts for it in each.get("stream_detail", [])}
    return Replicas(
        "", {name: [it["last_seq"], it["last_seq"] - it["messages"]] for name, it in states.items()}
    )


def _peer_replicas(address: str) -> Replicas:
    try:
        return Replicas(*_fetch(f"https://{address}:{PORT}/", _tls(ssl.Purpose.SERVER_AUTH)))
    except (OSError, ValueError) as error:
        return Replicas(repr(error), {})


def _fetch(url: str, tls: ssl.SSLContext | None = None) -> Any:
    handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=tls)
    with urllib.request.build_opener(*handlers).open(url, timeout=TIMEOUT_SECONDS) as answer:
        return json.load(answer)


def _tls(purpose: ssl.Purpose) -> ssl.SSLContext:
    context = ssl.create_default_context(purpose, cafile=CONFIG / "authority.pem")
    context.load_cert_chain(CONFIG / "machine.pem", CONFIG / "machine.key")
    context.verify_mode = ssl.CERT_REQUIRED
    return context


class _Answer(BaseHTTPRequestHandler):
    timeout = TIMEOUT_SECONDS

    def do_GET(self) -> None:
        self.send_response_only(200)
        self.end_headers()
        self.wfile.write(json.dumps(own_replicas()).encode())


def _answer_peers(address: str) -> None:
    server = ThreadingHTTPServer((address, PORT), _Answer)
    server.socket = _tls(ssl.Purpose.CLIENT_AUTH).wrap_socket(
        server.socket, server_side=True, do_handshake_on_connect=False
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()


def _run_until_damaged(command: list[str], peers: list[str]) -> None:
    """Exits with NATS, if that ends first."""
    TRUSTED.unlink(missing_ok=True)
    shutil.rmtree(DISCARDED, ignore_errors=True)
    # Without its indexes NATS counts what its files really hold, as it does after a crash.
    for index in STORE.glob("*/streams/*/msgs/index.db"):
        index.unlink()
    nats = subprocess.Popen(command)
    signal.signal(signal.SIGTERM, lambda *_: nats.terminate())
    doubts, next_at = 0, 0.0
    while doubts < DOUBTS:
        if nats.poll() is not None:
            sys.exit(nats.returncode)
        if time.monotonic() >= next_at:
            own = own_replicas()
            is_starting = own.trouble and _CORRUPT not in own.trouble
            verdict = judge(own, [] if is_starting else [_peer_replicas(it) for it in peers])
            doubts = doubts + 1 if verdict == "damaged" else 0
            if verdict == "whole":
                TRUSTED.touch()
                next_at = time.monotonic() + PAUSE_WHEN_WHOLE_SECONDS
        time.sleep(PAUSE_SECONDS)
    nats.kill()
    nats.wait()


def main() -> None:
    own, *addresses = sys.argv[1 : sys.argv.index("--")]
    _answer_peers(own)
    while True:
        command = sys.argv[sys.argv.index("--") + 1 :]
        _run_until_damaged(command, [it for it in addresses if it != own])
        sys.stderr.write("NATS's data is damaged, and is being copied from the other machines.\n")
        STORE.rename(DISCARDED)  # at one stroke, since a part of it would be worse than none


if __name__ == "__main__":
    main()
