"""Putting the opponent's name into a notice, since the game service knows no names."""

from msgspec.structs import replace

from halfboard.game.names import ERASED_NAME, LookUpNames, Name
from halfboard.protocol.notices import Notice
from halfboard.views.notices import AddressedNotice


async def with_name(addressed: AddressedNotice, look_up: LookUpNames) -> Notice:
    notice, opponent = addressed.notice, addressed.opponent
    if opponent and notice.opponent:
        found = (await look_up([opponent])).get(opponent, Name(ERASED_NAME))
        named = replace(notice.opponent, name=found.name, username=found.username)
        notice = replace(notice, opponent=named)
    return notice
