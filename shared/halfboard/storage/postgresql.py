"""Connecting to PostgreSQL by libpq's URL, which may name a primary and its standbys."""

import asyncio
import re
import ssl
import time
from urllib.parse import urlencode

import asyncpg
import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from halfboard.runtime.errors import OperatorError

CONNECT_SECONDS = 3
HEAD_START_SECONDS = 0.25
"""For the server that was right the last time."""
REST_SECONDS = 1
"""After a search in vain. Signing in costs enough CPU to hold up play, if every request tried."""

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
        connect_args["async_creator_fn"] = _Search(servers).connect
    return create_async_engine(
        first.difference_update_query([*libpq, *_IGNORED_OPTIONS]),
        connect_args=connect_args,
        hide_parameters=True,
        pool_pre_ping=True,
    )


class _Search:
    """Asks servers side by side. In turn, as asyncpg would, a silent one uses up all the time."""

    def __init__(self, servers: list[sa.URL]) -> None:
        self._servers = servers
        self._likely: sa.URL | None = None
        self._failure = ""
        self._resting_until = 0.0

    async def connect(self, **options: object) -> asyncpg.Connection:
        if self._failure:
            if time.monotonic() < self._resting_until:
                raise NoPrimary(self._failure)
            self._resting_until = time.monotonic() + CONNECT_SECONDS  # one search at a time
        attempts = {asyncio.create_task(self._try(it, options)): it for it in self._servers}
        chosen, waiting = None, set(attempts)
        try:
            while waiting and chosen is None:
                done, waiting = await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
                chosen = next((it for it in done if not it.exception()), None)
        finally:
            for attempt in attempts:
                if attempt is not chosen and not attempt.cancel() and not attempt.exception():
                    attempt.result().terminate()
        if chosen:
            self._likely, self._failure = attempts[chosen], ""
            return chosen.result()
        for attempt in attempts:
            if isinstance(error := attempt.exception(), _NO_USE_WAITING):
                raise error
        self._failure = "; ".join(f"{it.host}: {_cause(at)}" for at, it in attempts.items())
        self._resting_until = time.monotonic() + REST_SECONDS
        raise NoPrimary(self._failure)

    async def _try(self, server: sa.URL, options: dict[str, object]) -> asyncpg.Connection:
        if self._likely not in (None, server):
            await asyncio.sleep(HEAD_START_SECONDS)
        place = {"host": server.host, "port": server.port, "timeout": CONNECT_SECONDS}
        return await asyncpg.connect(**options | place)


def _cause(attempt: asyncio.Task[asyncpg.Connection]) -> str:
    error = attempt.exception()
    if isinstance(error, asyncpg.TargetServerAttributeNotMatched):
        return "it is a standby"
    return str(error) or "it does not answer"
