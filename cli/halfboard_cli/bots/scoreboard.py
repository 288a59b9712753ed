"""What `halfboard arena` shows while it plays, and at the end."""

import json
from typing import TextIO

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from halfboard.arena.match import Match, PlayedGame
from halfboard.arena.pgn import pgn_of
from halfboard.arena.score import MatchScore


class Scoreboard:
    def __init__(self, match: Match, games: int, pgn: TextIO | None) -> None:
        self._match = match
        self._pgn = pgn
        self._score = MatchScore()
        self._unwritten: dict[int, str] = {}
        self._written = 0
        self._console = Console(stderr=True)
        self.progress = Progress(
            "{task.description}",
            BarColumn(),
            MofNCompleteColumn(),
            TimeRemainingColumn(),
            console=self._console,
            transient=True,
            redirect_stdout=False,
            disable=not self._console.is_terminal,
        )
        self._bar = self.progress.add_task("+0 -0 =0", total=games)

    def add(self, played: PlayedGame) -> None:
        score, game = self._score, played.game
        score.add(played)
        so_far = f"+{score.wins} -{score.losses} ={score.draws}"
        self.progress.update(self._bar, advance=1, description=so_far)
        if played.failure:
            loser = game.seats[game.to_move].name
            notice = f"Game {played.scheduled.number}: {loser} loses: {played.failure}"
            self._console.out(notice, highlight=False)
        if self._pgn:
            self._unwritten[played.scheduled.number] = pgn_of(played)
            while self._written + 1 in self._unwritten:
                self._written += 1
                self._pgn.write(self._unwritten.pop(self._written).rstrip() + "\n\n")

    def as_json(self) -> str:
        score = self._score
        return json.dumps(
            {
                "wins": score.wins,
                "losses": score.losses,
                "draws": score.draws,
                "score": round(score.share, 4),
                "interval": [round(bound, 4) for bound in score.interval],
                "endings": dict(sorted(score.endings.items())),
                "seed": self._match.seed,
            }
        )

    def as_text(self) -> str:
        match, score = self._match, self._score
        low, high = score.interval
        endings = ", ".join(f"{name} {count}" for name, count in sorted(score.endings.items()))
        return (
            f"{match.first} against {match.second}, seed {match.seed}: "
            f"{score.wins} won, {score.losses} lost, {score.draws} drawn\n"
            f"Score: {score.share:.1%} (95% interval {low:.1%} to {high:.1%})\n"
            f"Endings: {endings}"
        )
