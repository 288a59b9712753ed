"""Telling a player that their opponent wants to go over their game."""

from halfboard.bus import notices
from halfboard.bus.connection import Bus
from halfboard.protocol.frames import PlayerView
from halfboard.protocol.notices import Notice
from halfboard.records.record import Record
from halfboard.rules.types import Color
from halfboard.views.notices import AddressedNotice


async def invite(bus: Bus, record: Record, player: str, color: Color, *, by: str) -> None:
    """Send a `study` notice to the player who had this colour."""
    notice = Notice(
        "study",
        record.id,
        color,
        PlayerView(""),  # named on delivery
        len(record.moves),
        None if record.result == "*" else record.result,
        record.reason,
        declined=False,
        tournament=None,
    )
    await notices.publish(bus, AddressedNotice(player, notice, by))
