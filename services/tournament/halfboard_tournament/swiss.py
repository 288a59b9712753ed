"""Pairing a Swiss round by FIDE's Dutch system, with py4swiss in a process of its own."""

import asyncio
import importlib.util
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from halfboard.refusal import Refusal
from halfboard.tournament.commands import Pairs
from halfboard.tournament.standings import score_of
from halfboard.tournament.state import Entrant, Tournament

_NO_PAIRING = b"PairingError"
_RESULTS = {0: "0", 0.5: "=", 1: "1"}
_UNPLAYED = {0.0: "-", 1.0: "+"}
_BYE, _ABSENT = "0000 - U", "0000 - Z"


def require_engine() -> list[str]:
    """Return its command. On ARM Linux the image has a program in place of the package."""
    if importlib.util.find_spec("py4swiss"):
        return [sys.executable, "-P", "-c", "from py4swiss.main import main; main()"]
    if program := shutil.which("py4swiss"):
        return [program]
    raise Refusal("bad_request", "This server cannot pair a Swiss: it lacks py4swiss.")


async def swiss_pairs(tournament: Tournament) -> Pairs:
    """Return the next round's pairs, or none if the rules of pairing allow no further round."""
    players = list(tournament.entrants)
    with tempfile.TemporaryDirectory() as folder:
        report, output = Path(folder, "tournament.trf"), Path(folder, "pairings.txt")
        await asyncio.to_thread(report.write_text, tournament_report(tournament))
        engine = await asyncio.create_subprocess_exec(
            *require_engine(),
            *("--strict", "--trf", report, "--pairings", output),
            stderr=subprocess.PIPE,
        )
        try:
            _, complaint = await engine.communicate()
        finally:
            with suppress(ProcessLookupError):
                engine.kill()
        if _NO_PAIRING in complaint:
            return []
        if engine.returncode:
            raise RuntimeError(f"py4swiss failed: {complaint[-500:].decode(errors='replace')}")
        lines = (await asyncio.to_thread(output.read_text)).splitlines()
    boards = (map(int, line.split()) for line in lines[1:])
    return [(players[white - 1], players[black - 1]) for white, black in boards if black]


def tournament_report(tournament: Tournament) -> str:
    """Return the tournament so far in FIDE's report format, with numbers in place of names."""
    numbers = {player: number for number, player in enumerate(tournament.entrants, 1)}
    lines = [f"XXR {tournament.rounds}"]
    for player, entrant in tournament.entrants.items():
        number, score = numbers[player], score_of(entrant, "swiss")
        rounds = _rounds(entrant, tournament.round, numbers) + [_ABSENT] * entrant.withdrawn
        head = f"001 {number:4}      {number:<33} {entrant.rating or 0:4}"
        lines.append(f"{head:80}{score:4.1f} {number:4}  {'  '.join(rounds)}")
    return "\n".join([*lines, ""])


def _rounds(entrant: Entrant, played: int, numbers: dict[str, int]) -> list[str]:
    """An unplayed game gives no colour, bars its winner from the bye, and may be paired again."""
    rounds = dict.fromkeys(entrant.byes, _BYE)
    for game in entrant.games:
        color = "w" if game.white == entrant.player else "b"
        result = (_RESULTS if game.is_played else _UNPLAYED)[game.share_of(entrant.player)]
        rounds[game.round] = f"{numbers[game.opponent_of(entrant.player)]:4} {color} {result}"
    return [rounds.get(number, _ABSENT) for number in range(1, played + 1)]
