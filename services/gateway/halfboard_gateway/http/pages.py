"""Serving the built web client."""

from http import HTTPStatus
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import PlainTextResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

BUILD = Path(__file__).parent.parent / "static"


class _WebClient(StaticFiles):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        respond = super().__call__ if scope["type"] == "http" else WebSocketClose()
        await respond(scope, receive, send)

    async def check_config(self) -> None:
        """The API works without the build, so a missing one is told page by page."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        if Path(path).parts[:1] == ("api",):
            raise HTTPException(HTTPStatus.NOT_FOUND)
        if not BUILD.is_dir():
            advice = "The web client is not built. Run scripts/setup."
            return PlainTextResponse(advice, HTTPStatus.SERVICE_UNAVAILABLE)
        # The client has its own router for every address that does not name a file.
        response = await super().get_response(path if Path(path).suffix else "index.html", scope)
        is_named_by_content = path.startswith("assets/") and Path(path).suffix
        response.headers["Cache-Control"] = (
            "public, max-age=31536000, immutable" if is_named_by_content else "no-cache"
        )
        return response


def web_client() -> ASGIApp:
    return GZipMiddleware(_WebClient(directory=BUILD, check_dir=False), compresslevel=6)
