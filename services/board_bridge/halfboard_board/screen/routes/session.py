"""Trading the screen's password for a token."""

from fastapi import APIRouter, Request, Response

from halfboard.http.bodies import json_response, no_content, read_json
from halfboard.protocol.frames import Wire
from halfboard_board.screen.password import Password
from halfboard_board.screen.security import SESSION_PATH, cookie_name, is_admitted

COOKIE_SECONDS = 365 * 24 * 60 * 60

router = APIRouter()


class ScreenPassword(Wire, frozen=True):
    password: str


class ScreenSession(Wire, frozen=True):
    needs_password: bool


@router.get(SESSION_PATH)
async def get_session(request: Request) -> Response:
    return json_response(ScreenSession(not is_admitted(request, request.app.state.password)))


@router.post(SESSION_PATH)
async def open_session(request: Request) -> Response:
    """A browser gets the token as a cookie, which also goes with its sockets and downloads."""
    password: Password | None = request.app.state.password
    typed = (await read_json(request, ScreenPassword)).password
    if password is None:
        return no_content()
    token = password.token_for(typed)
    response = json_response({"token": token})
    response.set_cookie(
        cookie_name(request), token, max_age=COOKIE_SECONDS, httponly=True, samesite="strict"
    )
    return response
