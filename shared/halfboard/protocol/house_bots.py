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
    ratings: dict[Mode, int]
    """From a round robin of the house bots, with Casual fixed at 800: `bench/bot_ratings.py`."""

    @property
    def seat(self) -> Seat:
        return Seat(HOUSE_PLAYER, self.name, self.id)


def _house_bot(name: str, description: str, ratings: dict[Mode, int]) -> HouseBot:
    return HouseBot(name.lower(), name, description, tuple(ratings), ratings)


HOUSE_BOTS = {
    bot.id: bot
    for bot in [
        _house_bot(
            "Casual",
            "Plays by feel and hits back when you take a piece. A gentle first opponent.",
            {"blind": 800, "vanilla": 800, "fog": 800},
        ),
        _house_bot(
            "Cadet",
            "Keen but forgetful. It attacks too soon, and often fails to take back.",
            {"blind": 950},
        ),
        _house_bot(
            "Scout",
            "Keeps track of where your pieces may be, but takes chances. A fair fight.",
            {"blind": 1150},
        ),
        _house_bot(
            "Recon",
            "Guards its pieces and hunts down a king it cannot see, but sometimes misses a call.",
            {"blind": 1270},
        ),
        _house_bot(
            "Captain",
            "Seldom misses a call or a recapture. You will need a plan.",
            {"blind": 1330},
        ),
        _house_bot(
            "Lookout",
            "Has only a hazy picture of your side, and likes to rush ahead.",
            {"fog": 980},
        ),
        _house_bot(
            "Ranger",
            "Takes what it sees, and thinks little of what the fog may hide.",
            {"fog": 1100},
        ),
        _house_bot(
            "Tracker",
            "Follows your pieces into the fog, but takes too many risks.",
            {"fog": 1270},
        ),
        _house_bot(
            "Colonel",
            "Makes no careless mistakes, but plans only one move at a time.",
            {"blind": 1390, "fog": 1370},
        ),
        _house_bot(
            "General",
            "Keeps thousands of possible positions in mind, and plans for your reply.",
            {"blind": 1520, "fog": 1400},
        ),
        _house_bot(
            "Novice",
            "Stockfish at its most careless. It leaves pieces hanging, so look for them.",
            {"vanilla": 1180},
        ),
        _house_bot(
            "Club",
            "Stockfish with a short sight. It punishes blunders, and makes a few of its own.",
            {"vanilla": 1540},
        ),
        _house_bot(
            "Expert",
            "Stockfish with small lapses. You will need a plan and clean tactics.",
            {"vanilla": 1900},
        ),
        _house_bot(
            "Stockfish",
            "Full strength, with nothing held back. A draw is a triumph.",
            {"vanilla": 2320},
        ),
    ]
}
