"""Reporting players, and a site moderator's acts."""

import msgspec

from halfboard.client.session import Session
from halfboard.protocol.moderation import ActOutcome, ModeratorAction, Report, ReportReason, Reports


class ModerationRequests(Session):
    async def report(
        self, username: str, reason: ReportReason, comment: str = "", *, game: str | None = None
    ) -> None:
        body = {"username": username, "reason": reason, "comment": comment, "game": game}
        await self._request("POST", "/reports", body)

    async def reports(self) -> list[Report]:
        """Return the oldest reports that are waiting. It takes a site moderator's session."""
        return msgspec.convert(await self._request("GET", "/moderation/reports"), Reports).reports

    async def moderate(self, action: ModeratorAction, target: str, **details: str) -> ActOutcome:
        """`details` are named as in the HTTP API. It takes a site moderator's session."""
        body = {"action": action, "target": target, **details}
        answer = await self._request("POST", "/moderation/acts", body, repeatable=False)
        return msgspec.convert(answer, ActOutcome)
