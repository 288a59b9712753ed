"""What the screen is told of the machine."""

from halfboard.protocol.frames import Wire
from halfboard.rules.types import Color, PieceType
from halfboard_board.bridge import Bridge
from halfboard_board.geometry import Point
from halfboard_board.online.link import LinkView
from halfboard_board.play.status import Status


class Disc(Wire, frozen=True):
    id: str
    color: Color
    type: PieceType
    stands_for: PieceType | None
    at: Point


class Head(Wire, frozen=True):
    at: Point
    magnet: bool


class GameOnBoard(Wire, frozen=True):
    id: str
    you: Color | None
    is_live: bool
    can_take_back: bool
    can_reveal: bool


class MachineState(Wire, frozen=True):
    status: Status
    has_sensors: bool
    discs: list[Disc]
    """Where the simulator has them, or else where the bridge believes them to be."""
    head: Head | None
    """None on a real board."""
    game: GameOnBoard | None
    link: LinkView
    notices: list[str]


def state_of(bridge: Bridge) -> MachineState:
    validated, surface = bridge.gantry.arrangement, bridge.surface
    points = {wood: bridge.geometry.points[place] for wood, place in validated.places.items()}
    return MachineState(
        status=bridge.attendant.status,
        has_sensors=bridge.gantry.has_sensors,
        discs=[
            Disc(wood.home, wood.color, wood.type, validated.roles.get(wood), at)
            for wood, at in sorted((surface.discs if surface else points).items())
        ],
        head=Head(surface.head, surface.magnet) if surface else None,
        game=_game(bridge),
        link=bridge.link.view(),
        notices=bridge.notices.shown,
    )


def _game(bridge: Bridge) -> GameOnBoard | None:
    sitting, game_id = bridge.attendant.sitting, bridge.attendant.game_id
    if sitting is None or game_id is None:
        return None
    table = bridge.parlour.tables.get(game_id)
    you = sitting.frame.you if sitting.frame else None
    can_take_back = table is not None and table.can_take_back
    return GameOnBoard(game_id, you, sitting.is_live, can_take_back, sitting.can_reveal)
