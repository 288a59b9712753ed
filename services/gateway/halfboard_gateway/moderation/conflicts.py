"""Keeping a site moderator's powers away from the games and tournaments that they are in."""

from collections.abc import Iterable

from halfboard.protocol.moderation import NewAct
from halfboard.refusal import Refusal
from halfboard.stores import live
from halfboard_gateway.core.context import Core
from halfboard_gateway.moderation.actions import id_in
from halfboard_gateway.moderation.reports import ReportQueue
from halfboard_gateway.studies.store import StudyStore
from halfboard_gateway.tournaments.feature import tournaments_of


class ConflictOfInterest(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "forbidden",
            "That touches a game or a tournament that you are in. "
            "Leave it to another moderator, or to the operator.",
        )


class Conflicts:
    def __init__(self, core: Core, reports: ReportQueue, studies: StudyStore) -> None:
        self._bus = core.bus
        self._rooms = core.games
        self._people = core.identity.people
        self._reports = reports
        self._studies = studies

    async def require_none(self, moderator: str, act: NewAct) -> None:
        """Raises `ConflictOfInterest`."""
        games = [await self._reports.game_of(act.report)] if act.report else []
        games += map(id_in, act.annul)
        if act.action == "annul":
            games.append(id_in(act.target))
        elif act.action == "dismiss":
            games.append(await self._reports.game_of(act.target))
        elif act.action == "delete_study":
            games.append((await self._studies.writer(id_in(act.target)).latest()).game)
        elif (player := await self._people.find(act.target)).id != moderator:
            # A ban also takes a finished tournament from its winner.
            own = await tournaments_of(self._bus, moderator) if act.action == "ban" else []
            has_won = any(player.username in it.winners for it in own)
            if has_won or await self.are_rivals(moderator, player.id):
                raise ConflictOfInterest
        if await self.stakes_among(moderator, filter(None, games)):
            raise ConflictOfInterest

    async def are_rivals(self, one: str, other: str) -> bool:
        """Return whether they are in the same unfinished game or tournament."""
        shared = await live.games_of(self._bus, one) & await live.games_of(self._bus, other)
        if not all(game.is_over for game in await self._rooms.games(shared)):
            return True
        own = {it.id for it in await tournaments_of(self._bus, one) if it.status != "finished"}
        return bool(own) and any(it.id in own for it in await tournaments_of(self._bus, other))

    async def stakes_among(self, moderator: str, game_ids: Iterable[str]) -> set[str]:
        """Return the games that the moderator played, or that belong to a tournament of theirs."""
        games = await self._rooms.games(game_ids)
        needs_tournaments = any(game.tournament for game in games)
        own = await tournaments_of(self._bus, moderator) if needs_tournaments else []
        own_ids = {it.id for it in own}
        return {
            game.id
            for game in games
            if game.color_of(moderator) or (game.tournament and game.tournament.id in own_ids)
        }
