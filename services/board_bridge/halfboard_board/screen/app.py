"""The ASGI application."""

from collections.abc import Set

from fastapi import FastAPI

from halfboard.http.errors import handle_errors
from halfboard.http.pages import web_client
from halfboard_board.bridge import Bridge
from halfboard_board.screen.routes import games, machine, review, sockets
from halfboard_board.screen.security import LocalOnlyMiddleware


def create_app(bridge: Bridge, allowed_origins: Set[str]) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.bridge = bridge
    for topic in (machine, sockets, games, review):
        app.include_router(topic.router, prefix="/api/v1")
    app.router.default = web_client("board.html")
    app.add_middleware(LocalOnlyMiddleware, allowed_origins=allowed_origins)
    handle_errors(app)
    return app
