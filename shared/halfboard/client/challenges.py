"""Hearing of challenges and answering them, and blocking players."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from urllib.parse import quote

import msgspec

from halfboard.client.games import GameRequests
from halfboard.client.notices import listen
from halfboard.protocol.lobby import Challenges, PublicGame
from halfboard.protocol.notices import Notice
from halfboard.refusal import Refusal

_NO_LONGER_OPEN = ("game_over", "game_full", "not_invited", "not_found", "blocked")


class ChallengeRequests(GameRequests):
    async def challenges(self) -> Challenges:
        return msgspec.convert(await self._request("GET", "/me/challenges"), Challenges)

    async def decline(self, game: str) -> None:
        await self._request("POST", f"/games/{quote(game, safe='')}/decline")

    def notices(self) -> AsyncGenerator[Notice | None, None]:
        """Yield your notices as they come, without end.

        None means that listening has begun, or begun again: `challenges` and `playing` then tell
        what was missed.
        """
        return listen(self.server, self.token, self._patience)

    async def block(self, username: str) -> None:
        await self._request("PUT", f"/me/blocks/{quote(username, safe='')}")

    async def unblock(self, username: str) -> None:
        await self._request("DELETE", f"/me/blocks/{quote(username, safe='')}")

    async def accepted_challenges(
        self, suits: Callable[[PublicGame], bool] = lambda _: True
    ) -> AsyncGenerator[str, None]:
        """Accept each challenge that suits and yield its game's id, oldest first, without end.

        The others are declined. A challenge is answered only when the next id is asked for.
        """
        if not (await self._request("GET", "/me")).get("username"):
            raise Refusal("account_needed", "Only a player with an account can be challenged.")
        async with aclosing(self.notices()) as notices:
            async for notice in notices:
                if notice is None or notice.type == "challenge":
                    for challenge in (await self.challenges()).incoming:
                        if await self._answer(challenge.id, accept=suits(challenge)):
                            yield challenge.id

    async def _answer(self, game: str, *, accept: bool) -> bool:
        """Return whether the seat is now ours. The sender may have withdrawn meanwhile."""
        try:
            await (self.join(game) if accept else self.decline(game))
        except Refusal as refusal:
            if refusal.code not in _NO_LONGER_OPEN:
                raise
            return False
        return accept
