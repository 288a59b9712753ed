"""Players, their passwords and their tokens."""

from functools import partial

from halfboard.bus import contracts
from halfboard.stores.feature import Backend
from halfboard.stores.people import PEOPLE, Standing
from halfboard_gateway.accounts import (
    account_routes,
    guest_cookie,
    my_data,
    player_routes,
    recovery_routes,
)
from halfboard_gateway.accounts.guest_expiry import SWEEP_SECONDS, GuestExpiry
from halfboard_gateway.core.context import Core, GatewayFeature, Parts
from halfboard_gateway.core.identity import tables
from halfboard_gateway.core.identity.names import read_names
from halfboard_gateway.core.identity.store import SCHEMA, IdentityStore


async def _start(core: Core, _: Parts) -> None:
    bus, tasks, players = core.bus, core.tasks, core.identity.players
    await contracts.GET_NAMES.serve(bus, tasks, partial(read_names, core.database))
    await contracts.HOUSE_TOKEN.serve(bus, tasks, lambda _: players.house_token())
    if days := core.settings.guest_expiry_days:
        tasks.every(SWEEP_SECONDS, GuestExpiry(core, days).sweep, at_once=True)


async def _export(backend: Backend, player: str) -> dict[str, object]:
    store = IdentityStore(backend.database, backend.bus).token_store
    return {
        "tokens": list((await store.list_tokens(player, "api")).values()),
        "boards": list((await store.list_tokens(player, "board")).values()),
    }


async def _settle(backend: Backend, player: str, standing: Standing) -> None:
    await IdentityStore(backend.database, backend.bus).players.settle(player, standing)


FEATURE = GatewayFeature(
    "accounts",
    logs=[PEOPLE],
    tables=[tables.players, tables.accounts, tables.tokens, tables.password_resets],
    schema=SCHEMA,
    export=_export,
    settle=_settle,
    routers=[
        it.router for it in (player_routes, guest_cookie, account_routes, recovery_routes, my_data)
    ],
    start=_start,
)
