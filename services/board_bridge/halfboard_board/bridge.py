"""The bridge's parts, gathered for the screen's routes to use."""

from dataclasses import dataclass

from halfboard.analysis.positions import PositionEvaluator
from halfboard.coach.tutor import Tutor
from halfboard_board.games.analysis import BackgroundAnalysis
from halfboard_board.games.fair_reviews import BackgroundReviews
from halfboard_board.games.solo_games import SoloGames
from halfboard_board.games.store import GameStore
from halfboard_board.geometry import Geometry
from halfboard_board.machine.gantry import Gantry
from halfboard_board.notices import Notices
from halfboard_board.online.link import SiteLink
from halfboard_board.online.outbox import Outbox
from halfboard_board.play.board_controller import BoardController
from halfboard_board.play.connections import SiteConnection, SoloConnection
from halfboard_board.saved_state import SavedState
from halfboard_board.simulator.surface import Surface


@dataclass(frozen=True)
class Bridge:
    geometry: Geometry
    gantry: Gantry
    surface: Surface | None
    """The simulated board's surface, or None on a real board."""
    controller: BoardController
    solo_games: SoloGames
    store: GameStore
    analysis: BackgroundAnalysis
    reviews: BackgroundReviews
    tutor: Tutor
    positions: PositionEvaluator
    link: SiteLink
    outbox: Outbox
    saved_state: SavedState
    notices: Notices

    def put_on_the_board(self, game_id: str) -> None:
        if game_id != self.controller.game_id:
            self.outbox.withdraw_notices()  # the player is at the screen, and has seen them
        if local_game := self.solo_games.by_id.get(game_id):
            self.controller.join(game_id, SoloConnection(self.solo_games, local_game))
        elif site := self.link.site:
            self.controller.join(game_id, SiteConnection(site, self.outbox, game_id))
