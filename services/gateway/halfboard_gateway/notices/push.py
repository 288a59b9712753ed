"""Sending notices as Web Push messages, which only the player's browser can read."""

import asyncio
import time
from http import HTTPStatus

import httpx
import msgspec
import structlog

from halfboard.game.ids import derived_id
from halfboard.game.names import LookUpNames
from halfboard.refusal import Refusal
from halfboard.runtime.settings import Settings
from halfboard.runtime.tasks import Tasks
from halfboard.views.notices import AddressedNotice
from halfboard_gateway.notices.naming import encode_with_name
from halfboard_gateway.notices.push_key import PushKey
from halfboard_gateway.notices.push_services import PushServices
from halfboard_gateway.notices.push_subscriptions import (
    MAX_BROWSERS,
    PushSubscription,
    PushSubscriptions,
)

KEPT_SECONDS = 3 * 24 * 60 * 60
"""How long a push service keeps a message for a device that is offline."""
SIGNATURE_SECONDS = 12 * 60 * 60
TIMEOUT_SECONDS = 10
PAUSES_SECONDS = (0, 2, 60)
"""Before each attempt."""
MAX_UNDER_WAY = 1000

log = structlog.get_logger()


class Push:
    def __init__(
        self,
        settings: Settings,
        key: PushKey,
        subscriptions: PushSubscriptions,
        tasks: Tasks,
        look_up_names: LookUpNames,
    ) -> None:
        self.services = PushServices(settings.push_hosts)
        self.key = key
        self.subscriptions = subscriptions
        self._contact = settings.push_contact
        self._tasks = tasks
        self._look_up_names = look_up_names
        self._http: httpx.AsyncClient | None = None
        self._under_way: set[asyncio.Task[object]] = set()

    async def aclose(self) -> None:
        if self._http:
            await self._http.aclose()

    def on_notice(self, addressed: AddressedNotice) -> None:
        if len(self._under_way) >= MAX_UNDER_WAY:
            log.warning("push dropped", cause="too many are under way")
        elif self.services.are_offered:
            task = self._tasks.spawn(self._push(addressed))
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)

    async def _push(self, addressed: AddressedNotice) -> None:
        if browsers := (await self.subscriptions.of_player(addressed.player))[:MAX_BROWSERS]:
            message = await encode_with_name(addressed, self._look_up_names)
            # A later message with the same topic replaces one that is waiting. The push service
            # reads the topic, so it cannot be the game's id.
            topic = derived_id("push", addressed.notice.game, addressed.player)
            await asyncio.gather(*(self._deliver(each, message, topic) for each in browsers))

    async def _deliver(self, subscription: PushSubscription, message: bytes, topic: str) -> None:
        try:
            url = self.services.address(subscription.endpoint)
        except Refusal:  # the operator has since taken that service off the list
            return
        body, headers = await asyncio.to_thread(self._seal, subscription, url, message)
        for pause in PAUSES_SECONDS:
            await asyncio.sleep(pause)
            status = await self._post(url, body, {**headers, "Topic": topic})
            if status and status < 500 and status != HTTPStatus.TOO_MANY_REQUESTS:
                break
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            await self.subscriptions.remove(subscription.endpoint)
        elif not (status and httpx.codes.is_success(status)):
            log.warning("push failed", service=url.host, status=status)

    def _seal(
        self, subscription: PushSubscription, url: httpx.URL, message: bytes
    ) -> tuple[bytes, dict[str, str]]:
        """Return the encrypted body and the signed headers."""
        # Imported on first use, since it brings two HTTP clients that would slow every start.
        from pywebpush import Vapid, WebPusher

        claims = {
            "aud": f"https://{url.netloc.decode()}",
            "sub": self._contact,
            "exp": int(time.time()) + SIGNATURE_SECONDS,
        }
        signature = Vapid.from_pem(self.key.private_pem.encode()).sign(claims)
        body = WebPusher(msgspec.to_builtins(subscription)).encode(message)["body"]
        return body, {**signature, "Content-Encoding": "aes128gcm", "TTL": str(KEPT_SECONDS)}

    async def _post(self, url: httpx.URL, body: bytes, headers: dict[str, str]) -> int | None:
        """Return the status, or None if there was no answer. The answer's body is never read."""
        self._http = self._http or httpx.AsyncClient(
            timeout=TIMEOUT_SECONDS, follow_redirects=False
        )
        try:
            async with self._http.stream("POST", url, content=body, headers=headers) as response:
                return response.status_code
        except httpx.HTTPError:
            return None
