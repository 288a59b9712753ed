"""Running an ASGI application as one part of a larger program."""

import asyncio
import ipaddress
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import uvicorn
from starlette.types import ASGIApp

from halfboard.runtime.errors import OperatorError
from halfboard.runtime.websocket_protocol import AcyclicWebSocketProtocol

MAX_FRAME_BYTES = 1024 * 1024
DRAIN_SECONDS = 3
KEEP_ALIVE_SECONDS = 130
"""Longer than a proxy keeps an idle connection, so that it never sends on one as it closes."""

_BACKLOG = 4096


def listen(host: str, port: int) -> socket.socket:
    """Return a socket that listens on the port, or raise `OperatorError`."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise OperatorError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --host or --port."
        ) from error


def local_url(listener: socket.socket) -> str:
    """Return the address at which this machine reaches the listener."""
    host, port = listener.getsockname()[:2]
    is_v6 = listener.family == socket.AF_INET6
    if ipaddress.ip_address(host).is_unspecified:
        host = "::1" if is_v6 else "127.0.0.1"
    return f"http://[{host}]:{port}" if is_v6 else f"http://{host}:{port}"


class _EmbeddedServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leave signals to the program that embeds this server."""
        yield


@asynccontextmanager
async def serving(
    app: ASGIApp, listener: socket.socket, *, trusted_proxies: str = ""
) -> AsyncIterator[None]:
    config = uvicorn.Config(
        app,
        ws=AcyclicWebSocketProtocol,
        ws_max_size=MAX_FRAME_BYTES,
        ws_per_message_deflate=False,  # it costs memory for every socket
        lifespan="off",
        log_config=None,
        access_log=False,  # addresses hold game ids, which are invitations
        server_header=False,
        proxy_headers=bool(trusted_proxies),
        forwarded_allow_ips=trusted_proxies,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        backlog=_BACKLOG,
        timeout_graceful_shutdown=DRAIN_SECONDS,
    )
    server = _EmbeddedServer(config)
    task = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        await task
