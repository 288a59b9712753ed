"""The list of house bots, which the server itself runs."""

from halfboard.game.events import Seat
from halfboard.protocol.frames import Wire
from halfboard.rules.types import Mode

HOUSE_PLAYER = "house"
"""The player id of every house bot."""


class HouseBot(Wire, frozen=True):
    id: str
    name: str
    description: str
    modes: tuple[Mode, ...]

    @property
    def seat(self) -> Seat:
        return Seat(HOUSE_PLAYER, self.name, self.id)


HOUSE_BOTS = {
    bot.id: bot
    for bot in [
        HouseBot(
            "casual",
            "Casual",
            "Plays by feel and hits back when you take a piece. A gentle first opponent.",
            ("blind", "vanilla", "fog"),
        ),
        HouseBot(
            "scout",
            "Scout",
            "Keeps track of where your pieces may be, but takes chances. A fair fight.",
            ("blind",),
        ),
        HouseBot(
            "recon",
            "Recon",
            "Listens to every call, guards its pieces, and hunts down a king it cannot see.",
            ("blind",),
        ),
        HouseBot(
            "lookout",
            "Lookout",
            "Remembers what it has seen, clears the fog, and keeps its king under cover.",
            ("fog",),
        ),
        HouseBot(
            "novice",
            "Novice",
            "Stockfish at its most careless. It leaves pieces hanging, so look for them.",
            ("vanilla",),
        ),
        HouseBot(
            "club",
            "Club",
            "Stockfish with a short sight. It punishes blunders, and makes a few of its own.",
            ("vanilla",),
        ),
        HouseBot(
            "expert",
            "Expert",
            "Stockfish with small lapses. You will need a plan and clean tactics.",
            ("vanilla",),
        ),
        HouseBot(
            "stockfish",
            "Stockfish",
            "Full strength, with nothing held back. A draw is a triumph.",
            ("vanilla",),
        ),
    ]
}
