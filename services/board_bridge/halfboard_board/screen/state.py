"""The machine's state, as it is sent to the screen."""

from halfboard.protocol.frames import Wire
from halfboard.rules.types import Color, PieceType
from halfboard_board.bridge import Bridge
from halfboard_board.geometry import Point
from halfboard_board.online.link import LinkView
from halfboard_board.play.status import BoardStatus


class GeometryView(Wire, frozen=True):
    square_mm: float
    places: tuple[Point, ...]
    """The centres of a1 to h8, rank by rank, and then of the slots."""


class PieceView(Wire, frozen=True):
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
    has_position_waiting: bool
    """Whether the site sent a position during this game. The order `leave` sets it up."""


class MachineState(Wire, frozen=True):
    status: BoardStatus
    has_sensors: bool
    discs: list[PieceView]
    """The pieces' real positions in the simulator, or else where the bridge last recorded them."""
    head: Head | None
    """None on a real board."""
    game: GameOnBoard | None
    link: LinkView
    notices: list[str]


def state_of(bridge: Bridge) -> MachineState:
    validated, surface = bridge.gantry.arrangement, bridge.surface
    points = {piece: bridge.geometry.points[place] for piece, place in validated.places.items()}
    return MachineState(
        status=bridge.controller.status,
        has_sensors=bridge.gantry.has_sensors,
        discs=[
            PieceView(piece.home, piece.color, piece.type, validated.roles.get(piece), at)
            for piece, at in sorted((surface.positions if surface else points).items())
        ],
        head=Head(surface.head, surface.magnet) if surface else None,
        game=_game(bridge),
        link=bridge.link.view(),
        notices=[*bridge.outbox.reminders(bridge.controller.game_id), *bridge.notices.shown],
    )


def _game(bridge: Bridge) -> GameOnBoard | None:
    session, game_id = bridge.controller.session, bridge.controller.game_id
    if session is None or game_id is None:
        return None
    local_game = bridge.solo_games.by_id.get(game_id)
    you = session.frame.you if session.frame else None
    can_take_back = local_game is not None and local_game.frame(local_game.person).can_take_back
    is_waiting = bridge.controller.waiting_position is not None
    return GameOnBoard(game_id, you, session.is_live, can_take_back, session.can_reveal, is_waiting)
