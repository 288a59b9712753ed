"""A copy of a guest's token, which is their only way to their games.

Safari deletes what a script has stored after seven days without a visit, but not a cookie that the
server has set. The cookie authorises no request: it can only be exchanged for the token.
"""

from fastapi import Request, Response

from halfboard.http.bodies import no_content
from halfboard_gateway.core.callers import SessionBearer
from halfboard_gateway.core.context import Gateway
from halfboard_gateway.core.identity.types import Credentials
from halfboard_gateway.core.routing import Routes, documented

COOKIE = "halfboard-guest"
KEPT_SECONDS = 400 * 24 * 60 * 60
"""The most that browsers allow."""

router = Routes(tags=["players"])


def set_guest_cookie(request: Request, response: Response, token: str) -> Response:
    response.set_cookie(
        COOKIE,
        token,
        max_age=KEPT_SECONDS,
        path=request.url_for(recall_guest.__name__).path,
        secure=request.url.scheme == "https",
        httponly=True,
        samesite="strict",
    )
    return response


@router.put("/guests/remembered", **documented(None, status=204))
async def remember_guest(request: Request, _: SessionBearer) -> Response:
    token = request.headers["authorization"].partition(" ")[2]
    return set_guest_cookie(request, no_content(), token)


@router.get("/guests/remembered")
async def recall_guest(request: Request, gateway: Gateway) -> Credentials | None:
    """A guest who has since made an account signs in instead."""
    token = request.cookies.get(COOKIE, "")
    bearer = await gateway.identity.authenticator.identify(token)
    is_guest = bearer and bearer.player.username is None
    return Credentials(token, bearer.player) if bearer and is_guest else None
