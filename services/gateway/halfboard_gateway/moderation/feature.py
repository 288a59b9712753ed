"""Reports, and what site moderators do about them."""

from functools import partial

from halfboard.bus import contracts
from halfboard.stores.feature import Backend
from halfboard.stores.people import Standing
from halfboard_gateway.core.context import Core, GatewayFeature, Parts
from halfboard_gateway.moderation import routes
from halfboard_gateway.moderation.act_log import ActLog
from halfboard_gateway.moderation.actions import ModeratorActions
from halfboard_gateway.moderation.conflicts import Conflicts
from halfboard_gateway.moderation.reports import ReportQueue, filed_by, settle_by_ban
from halfboard_gateway.moderation.suspect_games import SuspectGameFinder
from halfboard_gateway.moderation.tables import moderator_acts, reports
from halfboard_gateway.studies.store import StudyStore


async def _start(core: Core, parts: Parts) -> None:
    queue = parts.add(ReportQueue(core.database, core.limits))
    conflicts = parts.add(Conflicts(core, queue, parts.get(StudyStore)))
    parts.add(SuspectGameFinder(core.bus, queue, conflicts))
    parts.add(ModeratorActions(core, core.features, partial(contracts.ANNUL_GAME.call, core.bus)))


async def _export(backend: Backend, player: str) -> dict[str, object]:
    return {
        "reports": await filed_by(backend.database, player),
        "moderation": await ActLog(backend.database).about(player),
    }


async def _settle(backend: Backend, player: str, standing: Standing) -> None:
    if standing.is_banned:
        await settle_by_ban(backend, player, standing.at)


FEATURE = GatewayFeature(
    "moderation",
    tables=[reports, moderator_acts],
    export=_export,
    settle=_settle,
    routers=[routes.router],
    start=_start,
)
