"""Reporting a player, and the moderators' routes."""

from fastapi import Request

from halfboard.protocol.frames import Wire
from halfboard.protocol.moderation import (
    ActOutcome,
    NewAct,
    NewReport,
    Person,
    RecordedActs,
    Reports,
    SuspectGames,
)
from halfboard.refusal import Refusal
from halfboard.stores import live
from halfboard_gateway.core.callers import Caller, SiteModerator
from halfboard_gateway.core.context import Gateway, Given
from halfboard_gateway.core.identity.recovery import LinkExpired, Recovered
from halfboard_gateway.core.limits import MODERATOR_ACTS, REPORTS_AN_ADDRESS, SIGN_INS, address_of
from halfboard_gateway.core.routing import Body, Routes
from halfboard_gateway.moderation.actions import ModeratorActions
from halfboard_gateway.moderation.conflicts import Conflicts
from halfboard_gateway.moderation.reports import ReportQueue
from halfboard_gateway.moderation.suspect_games import SuspectGameFinder

router = Routes(tags=["moderation"])


class ResetLink(Wire, frozen=True):
    secret: str


class ResetByLink(ResetLink, frozen=True):
    password: str


class LinkOwner(Wire, frozen=True):
    username: str


@router.post("/reports")
async def report_player(
    request: Request,
    caller: Caller,
    gateway: Gateway,
    reports: Given[ReportQueue],
    report: Body[NewReport],
) -> None:
    # Guests cost nothing to make, so a limit for each player is not enough.
    await gateway.limits.consume_everywhere(REPORTS_AN_ADDRESS, address_of(request))
    seats = {} if report.game is None else (await gateway.games.game(report.game)).seats
    seat = seats.get(report.color) if report.color else None
    player = seat.player if seat and not seat.bot else report.username
    if not player:
        message = "Name a player by `username`, or by a `game` and the `color` of a person in it."
        raise Refusal("bad_request", message)
    await reports.file(caller.id, player, report, game=report.game)


@router.get("/moderation/reports")
async def list_reports(
    moderator: SiteModerator, gateway: Gateway, reports: Given[ReportQueue]
) -> Reports:
    own_games = await live.games_of(gateway.bus, moderator.id)
    return await reports.waiting(moderator.id, own_games)


@router.get("/moderation/players/{username}")
async def get_person(username: str, _: SiteModerator, gateway: Gateway) -> Person:
    return await gateway.identity.people.find(username)


@router.get("/moderation/players/{username}/games")
async def list_suspect_games(
    username: str, moderator: SiteModerator, gateway: Gateway, finder: Given[SuspectGameFinder]
) -> SuspectGames:
    await gateway.limits.consume_everywhere(MODERATOR_ACTS, moderator.id)
    return await finder.find(moderator.id, (await gateway.identity.people.find(username)).id)


@router.post("/moderation/acts")
async def act(
    moderator: SiteModerator,
    gateway: Gateway,
    actions: Given[ModeratorActions],
    conflicts: Given[Conflicts],
    new: Body[NewAct],
) -> ActOutcome:
    await gateway.limits.consume_everywhere(MODERATOR_ACTS, moderator.id)
    await conflicts.require_none(moderator.id, new)
    return await actions.perform(moderator.id, new)


@router.get("/moderation/acts")
async def list_acts(
    _: SiteModerator, actions: Given[ModeratorActions], cursor: str = ""
) -> RecordedActs:
    return await actions.log.page(cursor)


@router.post("/recovery/link/owner", tags=["accounts"])
async def get_link_owner(request: Request, gateway: Gateway, link: Body[ResetLink]) -> LinkOwner:
    """A client that knows the username can still sign in if the answer to the reset is lost."""
    await gateway.limits.consume_everywhere(SIGN_INS, address_of(request))
    if (player := await gateway.identity.recovery.owner_of_link(link.secret)) is None:
        raise LinkExpired
    return LinkOwner((await gateway.identity.people.find(player)).name)


@router.post("/recovery/link", tags=["accounts"], status_code=201)
async def reset_by_link(
    request: Request,
    gateway: Gateway,
    actions: Given[ModeratorActions],
    conflicts: Given[Conflicts],
    reset: Body[ResetByLink],
) -> Recovered:
    await gateway.limits.consume_everywhere(SIGN_INS, address_of(request))
    recovery = gateway.identity.recovery
    # The moderator has seen the link, and may have begun a game with its player since.
    player = await recovery.owner_of_link(reset.secret)
    moderator = player and await actions.log.last_to_reset(player)
    if player and moderator and await conflicts.are_rivals(moderator, player):
        message = "That link is from a moderator who is playing this account. Ask for another."
        raise Refusal("link_expired", message)
    return await recovery.use_link(reset.secret, reset.password)
