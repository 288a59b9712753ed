"""Who the house players are."""

from halfboard.game.events import Seat
from halfboard.protocol.frames import Wire
from halfboard.rules.terms import Mode

HOUSE_PLAYER = "house"
"""The player id that every house bot sits down under."""


class HouseBot(Wire, frozen=True):
    id: str
    name: str
    description: str
    modes: tuple[Mode, ...]

    @property
    def seat(self) -> Seat:
        return Seat(HOUSE_PLAYER, self.name, self.id)


ROSTER = {
    bot.id: bot
    for bot in [
        HouseBot(
            "casual",
            "Casual",
            "Plays by feel and hits back when you take a piece. A gentle first opponent.",
            ("blind", "vanilla"),
        ),
    ]
}
