"""What the noninterference tests share: start positions, random tries and a recorded game."""

from collections import defaultdict

import chess
import msgspec

from halfboard.refusal import Refusal
from halfboard.views.game import is_visible_to, view
from halfboard.views.notices import notices_of
from testkit.scenario import Scenario

PLIES = 40
STARTS = [
    chess.STARTING_FEN,
    "r3k2r/pppq1ppp/2n2n2/3pp3/3PP3/2N2N2/PPPQ1PPP/R3K2R b KQkq - 0 9",
    "4k3/1P1p1pP1/8/2P1P3/1p3p2/8/p1P1P2p/4K3 w - - 0 40",
    "b3k2b/P1n2n1P/8/8/8/8/p1N2N1p/B3K2B w - - 0 40",
    "r3k2r/P6P/8/8/8/8/p6p/R3K2R w KQkq - 0 40",
]


class RecordedScenario(Scenario):
    """A scenario that records every byte that one viewer would be sent.

    That includes their notices, each with whether it is pushed.
    """

    def __init__(self, viewer, fen, **options):
        self.viewer, self.received, self._seen = viewer, [], None
        super().__init__(fen, clock=(600, 2), **options)

    def send(self, command):
        is_own = self.viewer is not None and getattr(command, "by", None) == self.viewer
        entries = len(self.log)
        try:
            super().send(command)
        except Refusal as refusal:
            if is_own:
                self.received.append((refusal.code, refusal.message))
            return
        if is_own or any(is_visible_to(self.viewer, entry) for entry in self.log[entries:]):
            update = view(self.game, self.viewer, self.now, after=self._seen)
            self.received.append(msgspec.json.encode(update))
            self._seen = self.game
        for entry in self.log[entries:]:
            told = (it for it in notices_of(entry, self.game) if it.notice.you == self.viewer)
            self.received.extend(map(msgspec.json.encode, told))

    def reconnect(self):
        self.received.append(msgspec.json.encode(self.frame(self.viewer)))


def random_try(rng, board):
    own = [*chess.SquareSet(board.occupied_co[board.turn]), rng.choice(chess.SQUARES)]
    source = rng.choice(own)
    target = rng.choice([*board.attacks(source), rng.choice(chess.SQUARES)])
    text = chess.square_name(source) + chess.square_name(target) + "q"
    return text[: rng.choice([2, 4, 5])]


def alike_moves(twins, moves_in, news_of):
    """Return each news that both twins can bring about, with each twin's moves that do so.

    A move with no news is left out.
    """
    choices = [defaultdict(list) for _ in twins]
    for scenario, by_news in zip(twins, choices, strict=True):
        for move in moves_in(scenario.game):
            by_news[news_of(scenario.game.board, move)].append(move.uci())
    first, second = choices
    return {news: (first[news], second[news]) for news in first if news and news in second}
