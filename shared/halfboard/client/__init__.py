"""Playing on a Halfboard server from Python. The names in `__all__` are public."""

from halfboard.bots.bot import ASK_ANY, OFFER_DRAW, Bot, Choice
from halfboard.bots.from_frame import tries
from halfboard.bots.running.player import BotFailed
from halfboard.client.client import Client
from halfboard.client.seat import Seat
from halfboard.protocol.frames import Frame
from halfboard.protocol.notices import Notice
from halfboard.refusal import Refusal
from halfboard.views.board import visible_board

__all__ = [
    "ASK_ANY",
    "OFFER_DRAW",
    "Bot",
    "BotFailed",
    "Choice",
    "Client",
    "Frame",
    "Notice",
    "Refusal",
    "Seat",
    "tries",
    "visible_board",
]
