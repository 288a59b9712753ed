"""Leaderboards and players' public profiles."""

from typing import Annotated

from fastapi import Query

from halfboard.bus import contracts
from halfboard.protocol.standings import Leader, Leaderboard, Profile, Score
from halfboard.records.record import Page
from halfboard.rules.types import Mode
from halfboard_gateway.core.callers import OptionalBearer
from halfboard_gateway.core.context import Gateway
from halfboard_gateway.core.routing import Routes
from halfboard_gateway.review.record_routes import MAX_PAGE

MAX_LEADERS = 100
RATINGS_AT_A_TIME = 200

router = Routes(tags=["standings"])


@router.get("/leaderboard")
async def get_leaderboard(gateway: Gateway, mode: Mode = "blind") -> Leaderboard:
    # The archive also has the ratings of banned and deleted players, so one batch may not do.
    leaders: dict[str, Leader] = {}
    offset = 0
    while len(leaders) < MAX_LEADERS:
        query = contracts.RatingsQuery(mode, offset, RATINGS_AT_A_TIME)
        best = await contracts.LIST_BEST_RATED.call(gateway.bus, query)
        people = await gateway.identity.people.with_ids(each.player for each in best)
        for each in best:
            person = people[each.player]
            if person.username and not person.banned:
                leaders[person.id] = Leader(person.name, each.rating, each.deviation, each.games)
        if len(best) < RATINGS_AT_A_TIME:
            break
        offset += RATINGS_AT_A_TIME
    return Leaderboard(list(leaders.values())[:MAX_LEADERS])


@router.get("/players/{username}")
async def get_profile(username: str, gateway: Gateway) -> Profile:
    person = await gateway.identity.people.named(username)
    ratings = await contracts.GET_RATINGS.call(gateway.bus, person.id)
    return Profile(person.name, ratings, person.banned, person.moderator)


@router.get("/players/{username}/games")
async def list_public_games(
    username: str,
    gateway: Gateway,
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 20,
    cursor: Annotated[str, Query(max_length=100)] = "",
    mode: Mode | None = None,
) -> Page:
    person = await gateway.identity.people.named(username)
    query = contracts.PageQuery(person.id, limit, cursor, mode, only_public=True)
    return await contracts.LIST_GAMES.call(gateway.bus, query)


@router.get("/players/{username}/score/{opponent}")
async def get_score(
    username: str, opponent: str, bearer: OptionalBearer, gateway: Gateway
) -> Score:
    first, second = [await gateway.identity.people.named(each) for each in (username, opponent)]
    is_involved = bearer is not None and bearer.player.id in (first.id, second.id)
    query = contracts.ScoreQuery(first.id, second.id, only_public=not is_involved)
    return await contracts.GET_SCORE.call(gateway.bus, query)
