"""Choosing a machine as the guide's balancer does: a ready one, and else any that answers."""

import asyncio
import random
import ssl
from contextlib import suppress
from typing import NoReturn

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from bench.hosts.network import ADDRESSES

CHECK_SECONDS = 1
CHECK_TIMEOUT_SECONDS = 3
TROUBLE = (OSError, TimeoutError, WebSocketException, httpx.TransportError)


class Balancer:
    def __init__(self, http: httpx.AsyncClient, tls: ssl.SSLContext) -> None:
        self.statuses: dict[str, int | None] = dict.fromkeys(ADDRESSES.values())
        self._http, self._tls = http, tls

    async def keep_checking(self, address: str) -> NoReturn:
        while True:
            try:
                url = f"https://{address}/readyz"
                response = await self._http.get(url, timeout=CHECK_TIMEOUT_SECONDS)
                self.statuses[address] = response.status_code
            except TROUBLE:
                self.statuses[address] = None
            await asyncio.sleep(CHECK_SECONDS)

    async def socket(self, path: str) -> ClientConnection:
        url = f"wss://{self._choose()}/api/v1{path}"
        return await connect(url, ssl=self._tls, proxy=None, max_queue=None, ping_interval=None)

    async def ask(
        self, method: str, path: str, token: str | None = None, **options: object
    ) -> httpx.Response:
        """Ask again until there is an answer that is no outage."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        while True:
            with suppress(*TROUBLE):
                url = f"https://{self._choose()}/api/v1{path}"
                response = await self._http.request(method, url, headers=headers, **options)
                if response.status_code not in (502, 503):
                    return response
            await asyncio.sleep(1)

    def _choose(self) -> str:
        ready = [address for address, status in self.statuses.items() if status == 200]
        answering = [address for address, status in self.statuses.items() if status]
        return random.choice(ready or answering or list(self.statuses))
