"""Connecting to PostgreSQL by libpq's URL, which may name a primary and its standbys."""

import asyncio
import re
import ssl
from functools import partial
from urllib.parse import urlencode

import asyncpg
import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from halfboard.runtime.errors import OperatorError

CONNECT_SECONDS = 3

_DRIVER = "postgresql+asyncpg"
_URL = re.compile(r"(?P<head>[^/]+//(?:[^/?]*@)?)(?P<hosts>[^/?]*)(?P<tail>.*)", re.DOTALL)
_LIBPQ_OPTION = re.compile(r"ssl.+|application_name|options|target_session_attrs")
_IGNORED_OPTIONS = ("connect_timeout",)
"""We have a timeout of our own."""
_NO_USE_WAITING = (
    asyncpg.InvalidAuthorizationSpecificationError,
    asyncpg.InvalidCatalogNameError,
    ssl.SSLCertVerificationError,
)


class NoPrimary(ConnectionError):
    """None of several servers takes writes, which is normal during a failover."""


def engines_for(url: str) -> tuple[AsyncEngine, AsyncEngine | None]:
    """Return one for the primary and, if the URL has several hosts, one for any that answers."""
    servers = _one_for_each_host(url)
    if len(servers) == 1:
        return _engine(servers), None
    # libpq's default is any server, but a standby would refuse every write.
    wanted = servers[0].query.get("target_session_attrs", "read-write")
    if wanted not in ("read-write", "primary"):
        raise OperatorError("With several hosts, target_session_attrs must be read-write.")
    primary, any_server = (
        _engine([it.update_query_dict({"target_session_attrs": kind}) for it in servers])
        for kind in ("read-write", "any")
    )
    return primary, any_server


def _one_for_each_host(url: str) -> list[sa.URL]:
    try:
        if parts := _URL.fullmatch(url):
            urls = (parts["head"] + host + parts["tail"] for host in parts["hosts"].split(","))
            return [sa.make_url(each).set(drivername=_DRIVER) for each in urls]
    except (sa.exc.ArgumentError, ValueError):
        pass
    raise OperatorError(
        "The database URL must look like postgresql://USER:PASSWORD@HOST:PORT/NAME, "
        "with commas between several hosts."
    )


def _engine(servers: list[sa.URL]) -> AsyncEngine:
    first = servers[0]
    # SQLAlchemy passes a URL's options as keywords, but asyncpg takes libpq's only in a DSN.
    libpq = {name: value for name, value in first.query.items() if _LIBPQ_OPTION.fullmatch(name)}
    dsn = f"postgresql://?{urlencode(libpq, doseq=True)}"
    connect_args: dict[str, object] = {"dsn": dsn}
    if len(servers) > 1:
        connect_args["async_creator_fn"] = partial(_connect_to_first, servers)
    return create_async_engine(
        first.difference_update_query([*libpq, *_IGNORED_OPTIONS]),
        connect_args=connect_args,
        hide_parameters=True,
        pool_pre_ping=True,
    )


async def _connect_to_first(servers: list[sa.URL], **options: object) -> asyncpg.Connection:
    """Ask all at once. In turn, as asyncpg would, a silent machine uses up all the time."""

    async def connect(server: sa.URL) -> asyncpg.Connection:
        place = {"host": server.host, "port": server.port, "timeout": CONNECT_SECONDS}
        return await asyncpg.connect(**options | place)

    attempts = [asyncio.create_task(connect(server)) for server in servers]
    chosen = None
    try:
        waiting = set(attempts)
        while waiting and chosen is None:
            done, waiting = await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
            chosen = next((it for it in done if not it.exception()), None)
    finally:
        for attempt in attempts:
            if attempt is not chosen and not attempt.cancel() and not attempt.exception():
                attempt.result().terminate()
    if chosen is None:
        for attempt in attempts:
            if isinstance(error := attempt.exception(), _NO_USE_WAITING):
                raise error
        causes = (f"{it.host}: {_cause(at)}" for it, at in zip(servers, attempts, strict=True))
        raise NoPrimary("; ".join(causes))
    return chosen.result()


def _cause(attempt: asyncio.Task[asyncpg.Connection]) -> str:
    error = attempt.exception()
    if isinstance(error, asyncpg.TargetServerAttributeNotMatched):
        return "it is a standby"
    return str(error) or "it does not answer"
