"""The push services that the operator allows. A subscription cannot aim the server elsewhere."""

import httpx

from halfboard.refusal import Refusal


class PushServices:
    def __init__(self, hosts: str) -> None:
        """`hosts` has commas between names such as `push.example:8443` or `*.push.example`."""
        self._hosts = {host.strip().lower() for host in hosts.split(",")} - {"", "none"}

    @property
    def are_offered(self) -> bool:
        return bool(self._hosts)

    def address(self, endpoint: str) -> httpx.URL:
        """Return the URL to send to, or raise `Refusal`."""
        try:
            url = httpx.URL(endpoint)
        except (httpx.InvalidURL, UnicodeError):
            raise Refusal("bad_request", "The endpoint is not a URL.") from None
        if url.scheme != "https" or url.userinfo:
            raise Refusal("bad_request", "The endpoint must be an https address with no user.")
        host = url.netloc.decode().lower()
        if not any(
            host.endswith(allowed[1:]) if allowed.startswith("*.") else host == allowed
            for allowed in self._hosts
        ):
            raise Refusal("unknown_push_service", "This server does not use that push service.")
        return url
