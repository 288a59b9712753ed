"""How often the Casual bot runs out of tries and resigns: `python bench/casual.py --help`."""

import argparse
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass

import chess

from halfboard.bots.casual import Casual
from halfboard.bots.roster import ROSTER
from halfboard.game.commands import Act, Command, Commit, Create
from halfboard.game.decide import decide
from halfboard.game.events import Entry, Seat
from halfboard.game.evolve import apply
from halfboard.game.state import Game
from halfboard.game.view import notices, view
from halfboard.protocol.messages import CommitMessage
from halfboard.rules.terms import COLORS, Color

OPPONENTS = ("casual", "random")


@dataclass
class Score:
    games: int = 0
    resignations: int = 0
    most_failed_tries: int = 0
    """In any one turn."""


def measure(opponent: str, games: int, seed: int) -> Score:
    """Play blind games, Casual changing colour each time against the random mover."""
    score = Score()
    for number in range(games):
        colors = COLORS if opponent == "casual" else (COLORS[number % 2],)
        for game in _play(colors, random.Random(f"{seed}/{number}")):
            score.most_failed_tries = max(score.most_failed_tries, len(game.attempts_this_turn))
        score.games += 1
        score.resignations += game.reason == "resignation"
    return score


def _play(bot_colors: tuple[Color, ...], rng: random.Random) -> Iterator[Game]:
    """Yield the game after each command. A bot gets the frames that its socket would."""
    bots = {color: Casual(rng) for color in bot_colors}
    seats = {c: ROSTER["casual"].seat if c in bots else Seat("random", "Random") for c in COLORS}
    command: Command = Create("blind", chess.STARTING_FEN, None, seats)
    game: Game | None = None
    frames = {}
    while True:
        version = game.version + 1 if game else 1
        entry = Entry("bench", version, None, 0, tuple(decide(game, command, 0)))
        before, game = game, apply(game, entry)
        yield game
        if game.is_over:
            return
        for color, bot in bots.items():
            if notices(color, entry):
                frames[color] = view(game, color, 0, after=before)
                bot.observe(frames[color])
        mover = game.to_move
        if mover in bots:
            command = _command(mover, bots[mover].choose(frames[mover]))
        else:
            command = _command(mover, rng.choice(list(game.board.legal_moves)))


def _command(by: Color, move: chess.Move | None) -> Command:
    if move is None:
        return Act(by, "resign")
    message = CommitMessage.of("", move.uci())
    return Commit(by, message.source, message.target, message.promotion)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="against each opponent")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be at least 1")
    for opponent in OPPONENTS:
        score = measure(opponent, options.games, options.seed)
        sys.stdout.write(
            f"casual v {opponent}: {score.games} games, {score.resignations} resignations "
            f"({score.resignations / score.games:.2%}), "
            f"at most {score.most_failed_tries} failed tries in a turn\n"
        )


if __name__ == "__main__":
    main()
