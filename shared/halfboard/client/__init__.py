"""Playing on a Halfboard server from Python. The names in `__all__` are public."""

from halfboard.bots.bot import Bot
from halfboard.bots.running.player import BotFailed
from halfboard.bots.sight import tries
from halfboard.client.seat import Seat
from halfboard.client.session import Client
from halfboard.protocol.frames import Frame
from halfboard.refusal import Refusal
from halfboard.views.board import visible_board

__all__ = ["Bot", "BotFailed", "Client", "Frame", "Refusal", "Seat", "tries", "visible_board"]
