"""Sending notices as Web Push messages, which only the player's browser can read."""

import asyncio
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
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
from halfboard_gateway.notices.naming import with_name
from halfboard_gateway.notices.push_key import PushKey
from halfboard_gateway.notices.push_messages import Signer, encrypt
from halfboard_gateway.notices.push_services import PushServices
from halfboard_gateway.notices.push_subscriptions import MAX_BROWSERS, PushSubscriptions, Subscribed

TIMEOUT_SECONDS = 10
PAUSES_SECONDS = (0, 2, 60)
"""Before each attempt, unless the service asks for longer."""
MAX_PAUSE_SECONDS = 15 * 60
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
        self._signer = Signer(key)
        self._contact = settings.push_contact
        self._tasks = tasks
        self._look_up_names = look_up_names
        self._http: httpx.AsyncClient | None = None
        self._under_way: set[asyncio.Task[object]] = set()

    async def close_when_cancelled(self) -> None:
        try:
            await asyncio.Future()
        finally:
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
            message = msgspec.json.encode(await with_name(addressed, self._look_up_names))
            # A later message with the same topic replaces one that is waiting. The push service
            # reads the topic, so it cannot be the game's id.
            topic = derived_id("push", addressed.notice.game, addressed.player)
            headers = {
                "Content-Encoding": "aes128gcm",
                "Topic": topic,
                "TTL": str(addressed.push_seconds),
                # Anything less waits until a sleeping phone next wakes.
                "Urgency": "high",
            }
            await asyncio.gather(*(self._deliver(each, message, headers) for each in browsers))

    async def _deliver(self, browser: Subscribed, message: bytes, headers: dict[str, str]) -> None:
        endpoint = browser.subscription.endpoint
        try:
            url = self.services.address(endpoint)
        except Refusal:  # the operator has since taken that service off the list
            return
        body = encrypt(message, browser.subscription.keys)
        service, contact = f"https://{url.netloc.decode()}", self._contact or browser.site
        headers = {**headers, "Authorization": self._signer.authorization(service, contact)}
        status, asked_pause = None, 0.0
        for pause in PAUSES_SECONDS:
            if asked_pause > min(MAX_PAUSE_SECONDS, int(headers["TTL"])):
                break
            await asyncio.sleep(max(pause, asked_pause))
            status, asked_pause = await self._post(url, body, headers)
            if status and status < 500 and status != HTTPStatus.TOO_MANY_REQUESTS:
                break
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            await self.subscriptions.remove(endpoint)
        elif not (status and httpx.codes.is_success(status)):
            log.warning("push failed", service=url.host, status=status)

    async def _post(
        self, url: httpx.URL, body: bytes, headers: dict[str, str]
    ) -> tuple[int | None, float]:
        """Return the status, None if there was no answer, and the pause that the answer asks for.

        The answer's body is never read.
        """
        self._http = self._http or httpx.AsyncClient(
            timeout=TIMEOUT_SECONDS, follow_redirects=False
        )
        try:
            async with self._http.stream("POST", url, content=body, headers=headers) as response:
                return response.status_code, _seconds_in(response.headers.get("Retry-After", ""))
        except httpx.HTTPError:
            return None, 0


def _seconds_in(retry_after: str) -> float:
    """The header holds a number of seconds or a date."""
    with suppress(ValueError):
        if retry_after.isdecimal():
            return float(retry_after)
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return 0
