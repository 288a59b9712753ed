"""The ASGI application."""

from collections.abc import Set
from importlib.metadata import version

from fastapi import FastAPI

from halfboard.http.errors import handle_errors
from halfboard.http.pages import web_client
from halfboard_gateway.context import Context
from halfboard_gateway.http.middleware import SecurityMiddleware
from halfboard_gateway.http.openapi import add_components
from halfboard_gateway.http.routes import (
    accounts,
    boards,
    challenges,
    chat,
    games,
    guest_cookie,
    health,
    imports,
    moderation,
    my_data,
    players,
    push,
    records,
    recovery,
    review,
    standings,
    studies,
    tournaments,
)
from halfboard_gateway.sockets import route as sockets


def create_app(context: Context, allowed_origins: Set[str]) -> FastAPI:
    # FastAPI's documentation pages would load scripts from other sites.
    app = FastAPI(title="Halfboard", version=version("halfboard"), docs_url=None, redoc_url=None)
    app.state.context = context
    app.include_router(health.router)
    for topic in (
        *(sockets, players, guest_cookie, games, records, imports, review, accounts, my_data),
        *(boards, tournaments, moderation, recovery, standings, challenges, push, chat, studies),
    ):
        app.include_router(topic.router, prefix="/api/v1")
    app.router.default = web_client()
    app.add_middleware(SecurityMiddleware, limits=context.limits, allowed_origins=allowed_origins)
    handle_errors(app)
    add_components(app)
    return app
