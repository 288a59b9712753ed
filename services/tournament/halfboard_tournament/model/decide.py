"""From a command to the events that it causes. Pure: the time is passed in."""

import math
from typing import assert_never

from halfboard.game.ids import derived_id
from halfboard.protocol.tournaments import Format
from halfboard.records.record import to_milliseconds
from halfboard.refusal import Refusal
from halfboard.rules.types import win_for
from halfboard_tournament.model import commands as cmd
from halfboard_tournament.model import events as ev
from halfboard_tournament.model import round_robin
from halfboard_tournament.model.arena import arena_pairs
from halfboard_tournament.model.standings import standings
from halfboard_tournament.model.state import Tournament

MIN_PLAYERS = 2
MAX_PLAYERS: dict[Format, int] = {"round_robin": 20, "swiss": 200, "arena": 1000}
MAX_ARENA_GAMES = 10_000


def decide(tournament: Tournament, command: cmd.Command, now: int) -> list[ev.Event]:
    """Return the command's events, none if it changes nothing, or raise `Refusal`."""
    match command:
        case cmd.Join():
            return _join(tournament, command)
        case cmd.Withdraw():
            is_in = tournament.is_in(command.player) and not tournament.finished
            return [ev.Withdrew(command.player)] if is_in else []
        case cmd.Start():
            return _start(tournament, command.by)
        case cmd.Cancel():
            return _cancel(tournament, command.by)
        case cmd.Score():
            return _score(tournament, command)
        case cmd.Advance():
            return _advance(tournament, now)
        case cmd.PairSwissRound():
            if command.version != tournament.version:
                return []
            return _round(tournament, command.pairs) if command.pairs else [_finish(tournament)]
        case _:
            assert_never(command)


def awaits_swiss_round(tournament: Tournament) -> bool:
    """Return whether the next step is a `PairSwissRound`, which takes an engine."""
    is_between_rounds = tournament.status == "active" and not tournament.open_games
    return tournament.terms.format == "swiss" and is_between_rounds and _has_more(tournament)


def _join(tournament: Tournament, command: cmd.Join) -> list[ev.Event]:
    player, form = command.player, tournament.terms.format
    if tournament.finished:
        raise Refusal("tournament_started", "This tournament is over.")
    if tournament.is_in(player):
        return []
    if player not in tournament.entrants:
        if tournament.status == "active" and form != "arena":
            raise Refusal("tournament_started", "This tournament has begun. You can still watch.")
        if tournament.status == "active" and player == tournament.organiser:
            raise Refusal("forbidden", "You see all of its games, so you cannot play in it.")
        if len(tournament.entrants) >= MAX_PLAYERS[form]:
            raise Refusal("tournament_full", f"It has its {MAX_PLAYERS[form]:,} players.")
    return [ev.Joined(player, command.rating, command.automated)]


def _start(tournament: Tournament, by: str) -> list[ev.Event]:
    _require_organiser(tournament, by)
    if tournament.finished:
        raise Refusal("tournament_started", "This tournament is over.")
    if tournament.status == "active":
        return []
    if len(tournament.entrants) < MIN_PLAYERS:
        raise Refusal("too_few_players", "A tournament needs two players to start.")
    return [_started(tournament)]


def _cancel(tournament: Tournament, by: str) -> list[ev.Event]:
    _require_organiser(tournament, by)
    if tournament.started_at is not None:
        raise Refusal("tournament_started", "A tournament that has begun is played to its end.")
    return [] if tournament.finished else [_cancelled(tournament)]


def _require_organiser(tournament: Tournament, player: str) -> None:
    if player != tournament.organiser:
        raise Refusal("forbidden", "Only the organiser can do that.")


def _started(tournament: Tournament) -> ev.Started:
    players, terms = len(tournament.entrants), tournament.terms
    most = round_robin.rounds_for(players)
    if terms.format == "swiss":
        return ev.Started(min(most, terms.rounds or math.ceil(math.log2(players)) + 1))
    return ev.Started(most if terms.format == "round_robin" else None)


def _cancelled(tournament: Tournament) -> ev.Finished:
    return ev.Finished(tuple(tournament.entrants), cancelled=True)


def _finish(tournament: Tournament) -> ev.Finished:
    first = (it for it in standings(tournament) if it.rank == 1 and it.score)
    return ev.Finished(tuple(tournament.entrants), tuple(it.entrant.player for it in first))


def _score(tournament: Tournament, command: cmd.Score) -> list[ev.Event]:
    game = tournament.open_games.get(command.game)
    if game is None:
        return []
    scored = ev.Scored(game.id, command.result, command.is_no_show)
    absentee = game.black if command.result == win_for("w") else game.white
    # Otherwise each later opponent would wait in vain too. A round robin's pairings are fixed.
    is_dropped = command.is_no_show and tournament.terms.format != "round_robin"
    return (
        [scored, ev.Withdrew(absentee)] if is_dropped and tournament.is_in(absentee) else [scored]
    )


def _advance(tournament: Tournament, now: int) -> list[ev.Event]:
    if tournament.status == "waiting":
        start = to_milliseconds(tournament.terms.starts_at)
        if start is None or now < start:
            return []
        has_enough = len(tournament.entrants) >= MIN_PLAYERS
        return [_started(tournament) if has_enough else _cancelled(tournament)]
    if tournament.finished:
        return []
    if now < (tournament.ends_at or 0) and len(tournament.games) < MAX_ARENA_GAMES:
        pairs = arena_pairs(tournament, now)
        return [_paired(tournament, pairs)] if pairs else []
    if tournament.open_games or awaits_swiss_round(tournament):
        return []
    if not _has_more(tournament):
        return [_finish(tournament)]
    players = list(tournament.entrants)
    return _round(tournament, round_robin.pairs_in_round(players, tournament.round + 1))


def _has_more(tournament: Tournament) -> bool:
    enough = MIN_PLAYERS if tournament.terms.format == "swiss" else 1
    return tournament.round < (tournament.rounds or 0) and len(tournament.present) >= enough


def _round(tournament: Tournament, pairs: cmd.Pairs) -> list[ev.Event]:
    """A player who has withdrawn loses without a game, and two such have none."""
    seated = {player for pair in pairs for player in pair}
    bye = next((it.player for it in tournament.present if it.player not in seated), None)
    paired = _paired(tournament, [pair for pair in pairs if any(map(tournament.is_in, pair))], bye)
    forfeits = [
        ev.Scored(it.game, win_for("w" if tournament.is_in(it.white) else "b"), True, unplayed=True)
        for it in paired.pairings
        if not (tournament.is_in(it.white) and tournament.is_in(it.black))
    ]
    return [paired, *forfeits]


def _paired(tournament: Tournament, pairs: cmd.Pairs, bye: str | None = None) -> ev.Paired:
    number = tournament.round + 1
    # The id is derived, so that creating a game a second time makes no second game.
    pairings = (
        ev.Pairing(white, black, derived_id("tournament", tournament.id, str(number), white, black))
        for white, black in pairs
    )
    return ev.Paired(number, tuple(pairings), bye)
