"""The bridge's parts, as its screen sees them."""

from dataclasses import dataclass

from halfboard.analysis.positions import PositionEvaluator
from halfboard_board.games.analyst import Analyst
from halfboard_board.games.parlour import Parlour
from halfboard_board.games.store import Store
from halfboard_board.geometry import Geometry
from halfboard_board.machine.gantry import Gantry
from halfboard_board.memory import Memory
from halfboard_board.notices import Notices
from halfboard_board.online.link import Link
from halfboard_board.play.attendant import Attendant
from halfboard_board.play.chairs import SiteChair, SoloChair
from halfboard_board.simulator.surface import Surface


@dataclass(frozen=True)
class Bridge:
    geometry: Geometry
    gantry: Gantry
    surface: Surface | None
    """The simulator's, if the bridge runs one."""
    attendant: Attendant
    parlour: Parlour
    store: Store
    analyst: Analyst
    positions: PositionEvaluator
    link: Link
    memory: Memory
    notices: Notices

    def put_on_the_board(self, game_id: str) -> None:
        if table := self.parlour.tables.get(game_id):
            self.attendant.sit(game_id, SoloChair(self.parlour, table))
        elif site := self.link.site:
            self.attendant.sit(game_id, SiteChair(site, game_id))
