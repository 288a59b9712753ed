"""A game's room. Whatever it sends comes from `view`."""

from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from halfboard.bus import commands, contracts
from halfboard.bus.requester import PendingReply
from halfboard.bus.subscriptions import Unsubscribe
from halfboard.eventstore.log import Stored
from halfboard.eventstore.replica import Replica, Rewound
from halfboard.game.commands import ReportLoss
from halfboard.game.events import Entry, Seated, is_over_by
from halfboard.game.evolve import apply_stored
from halfboard.game.names import people_in, with_names
from halfboard.game.state import Game
from halfboard.refusal import NoSuchGame, Refusal, Unavailable
from halfboard.rules.types import Color
from halfboard.runtime.time import now_ms
from halfboard.stores.annulments import ANNULMENTS
from halfboard.stores.feature import Backend
from halfboard.stores.games import GAME, GAMES
from halfboard.views.game import Viewer, color_of, is_visible_to, view
from halfboard_gateway.core.games.spectator_fanout import SpectatorFanout
from halfboard_gateway.core.rooms import Room, Visitor, encode

ARCHIVE_SECONDS = 2


@dataclass(eq=False, slots=True)
class GameVisitor(Visitor):
    viewer: Viewer
    unanswered: str | None = None
    """The id of the command that this socket is waiting on."""
    pending: PendingReply = field(default_factory=PendingReply)

    @property
    def command_id(self) -> str | None:
        """The command's id in the log. The colour keeps the two players' ids from colliding."""
        return None if self.unanswered is None else f"{self.viewer}:{self.unanswered}"

    def acknowledge(self, frame: msgspec.Struct) -> None:
        self.send(encode(replace(frame, ack=self.unanswered)))
        self.unanswered = None


class GameRoom(Room[Viewer, GameVisitor]):
    def __init__(self, backend: Backend, game_id: str) -> None:
        super().__init__(backend)
        self.id = game_id
        self._replica = Replica(backend.bus, GAME, game_id)
        self._fanout: SpectatorFanout | None = None
        self._command: str | None = None
        """That of the entry being shown."""
        self._checked_version = 0

    @property
    def game(self) -> Game:
        """With its players' names, and with everything that is hidden."""
        if self._replica.state is None:
            raise NoSuchGame
        return self._replica.state

    @property
    def version(self) -> int:
        return self._replica.version

    @property
    def connected(self) -> list[Color]:
        """The sides that have a socket here."""
        return [color for viewer in self.visitors if (color := color_of(viewer))]

    async def subscribe(self) -> Unsubscribe:
        bus = self._backend.bus
        if bus.neighbours:
            return bus.neighbours.games.subscribe(self.id, lambda both: self.on_entry(*both))
        return await GAMES.part_for(self.id).subscribe(bus, self.id, self.on_entry)

    def on_entry(self, stored: Stored[Entry], after: Game | None = None) -> None:
        """Apply a newly stored entry. If earlier ones were missed, read them from the log."""
        entry, before = stored.entry, self._replica.state
        if entry.version <= self.version:
            return
        if before is None or entry.version > self.version + 1 or _seats_someone(entry):
            self._backend.tasks.spawn(self.reach(entry.version))
            return
        named = after and replace(
            after, seats=before.seats, invited=before.invited, is_annulled=before.is_annulled
        )
        self._replica.apply(stored, named)
        self._show_game(entry, before)

    async def reach(self, version: int) -> None:
        async with self._reading:
            if self.version < version:
                await self._read_log()

    async def read(self) -> None:
        await self._read_log()
        if self._replica.state is None:
            return
        if (self._replica.has_lost_entry or self.game.is_damaged) and not self.game.is_over:
            # The worker may have taken the game over since, and know of no loss.
            report = commands.send(self._backend.bus, self.id, ReportLoss(self.version))
            self._backend.tasks.spawn(report)
        named = await self._named(self.game)
        if (named.seats, named.invited) != (self.game.seats, self.game.invited):
            self._replica.state = replace(self.game, seats=named.seats, invited=named.invited)
            self._show_game(None, self.game)
        is_counted = self.game.result and not self.game.is_annulled
        if is_counted and await ANNULMENTS.last(self._backend.bus, self.id):
            self._replica.state = replace(self.game, is_annulled=True)
            self._show_game(None, self.game)

    def concerns(self, player: str) -> bool:
        return self._replica.state is not None and player in people_in(self.game)

    async def recheck(self) -> None:
        """Compare an idle room with the log, since a lost last entry leaves no gap to notice."""
        if self.is_stale or self.version == self._checked_version:
            await self.catch_up()
        self._checked_version = self.version

    async def _read_log(self) -> None:
        replica, last = self._replica, None
        if replica.state is None:
            last = await GAMES.part_for(self.id).last(self._backend.bus, self.id)
            if archived := await self._archived(last):
                replica.state, replica.version = await self._named(archived), archived.version
        try:
            unread = await replica.unread(last)
        except Rewound:  # what they were shown no longer holds, so they have to join again
            self.send_away(Unavailable())
            return await self._read_log()
        for stored in unread:
            if stored.entry.version > self.version:  # else `on_entry` has had it meanwhile
                before = replica.state
                if _seats_someone(stored.entry) and (seated := apply_stored(before, stored.entry)):
                    replica.apply(stored, await self._named(seated))
                    self._demote_the_seated()
                else:
                    replica.apply(stored)
                if replica.state:
                    self._show_game(stored.entry, before)
        return None

    async def _archived(self, last: Stored[Entry] | None) -> Game | None:
        """Return the game as it ended, or None if it has to be replayed from the log."""
        if last and not is_over_by(last.entry):
            return None
        try:
            state = await contracts.GET_FINAL_STATE.call(
                self._backend.bus, self.id, timeout_seconds=ARCHIVE_SECONDS
            )
        except Refusal as refusal:
            if last is None and isinstance(refusal, Unavailable):  # it may have been trimmed
                raise
            return None
        return state.to_game()

    async def _named(self, game: Game) -> Game:
        return with_names(game, await self._backend.names(people_in(game)))

    def _demote_the_seated(self) -> None:
        """A spectator who has taken a seat must not go on seeing all through their old socket."""
        for visitor in list(self.visitors.get("all", ())):
            if self.game.color_of(visitor.player):
                self.leave("all", visitor)
                visitor.viewer = None
                self.enter(None, visitor, None)

    def _show_game(self, entry: Entry | None, before: Game | None) -> None:
        game, now = self.game, now_ms()
        self._command = entry.command if entry else None
        self.show(
            lambda viewer: (
                view(game, viewer, now, after=before)
                if entry is None or is_visible_to(viewer, entry)
                else None
            )
        )

    def _deliver(self, viewer: Viewer, visitors: set[GameVisitor], frame: msgspec.Struct) -> None:
        """Players come before spectators, and the sender's frame answers their command."""
        if color_of(viewer) is None:
            self._fanout = self._fanout or SpectatorFanout()
            self._fanout.send(encode(frame), (visitor.send for visitor in visitors))
            return
        text = None
        for visitor in visitors:
            if self._command is not None and self._command == visitor.command_id:
                visitor.acknowledge(frame)
                contracts.EXECUTE.resolve(visitor.pending, self.version)
            else:
                visitor.send(text := text or encode(frame))


def _seats_someone(entry: Entry) -> bool:
    return any(isinstance(event, Seated) for event in entry.events)
