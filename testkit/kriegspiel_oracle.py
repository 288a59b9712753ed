"""Random games under a ruleset, refereed by us and by the `kriegspiel` package side by side."""

import random
from functools import partial

import chess
from kriegspiel.game import KriegspielGame
from kriegspiel.move import KriegspielMove, QuestionAnnouncement

from halfboard.bots.from_frame import tries
from halfboard.refusal import Refusal
from testkit.scenario import Scenario

THEIR_NAMES = {"berkeley": "berkeley_any", "wild16": "wild16"}


def _ours(scenario, command):
    """Return an answer as (outcome, capture square, victim, check directions, pawn tries)."""
    before, ply = len(scenario.game.calls), scenario.game.ply
    try:
        command()
    except Refusal:
        return ("refused", None, None, [], 0)
    said = scenario.game.calls[before:]
    outcome = "moved" if scenario.game.ply > ply else said[0].text
    directions = sorted(name for each in said for name in each.directions)
    return outcome, said[0].square, said[0].taken, directions, sum(each.count or 0 for each in said)


def _theirs(answer):
    main, square = answer.main_announcement.name, answer.capture_at_square
    outcome = (
        "moved" if answer.move_done else "refused" if main == "IMPOSSIBLE_TO_ASK" else main.lower()
    )
    special = answer.special_announcement
    checks = [answer.check_1, answer.check_2] if special.name == "CHECK_DOUBLE" else [special]
    directions = sorted(c.name[6:].lower() for c in checks if c.name.startswith("CHECK_"))
    victim = answer.captured_piece_announcement
    name = None if square is None else chess.square_name(square)
    return (
        outcome,
        name,
        victim and victim.name.lower(),
        directions,
        answer.next_turn_pawn_tries or 0,
    )


def compare(rules, seed):
    """Play a game to its end, assert that every answer agrees, and return the answers."""
    rng, scenario = random.Random(seed), Scenario(rules=rules)
    oracle, answers = KriegspielGame(ruleset=THEIR_NAMES[rules]), []
    while not scenario.game.is_over:
        mover, ply = scenario.game.to_move, scenario.game.ply
        if scenario.game.may_ask_any and rng.random() < 0.3:
            asked = oracle.ask_for(KriegspielMove(QuestionAnnouncement.ASK_ANY))
            answers.append(_ours(scenario, partial(scenario.act, mover, "ask_any")))
            assert answers[-1] == _theirs(asked), (seed, ply)

        moves = tries(scenario.frame(mover))
        for move in rng.sample(moves, len(moves)):
            ours = _ours(scenario, partial(scenario.commit, move.uci()))
            theirs = _theirs(oracle.ask_for(KriegspielMove(QuestionAnnouncement.COMMON, move)))
            answers.append(ours)
            if scenario.game.reason in ("threefold", "fifty"):  # draws that they do not have
                ours, theirs = ours[:4], theirs[:4]
            elif scenario.game.is_over:  # they announce the ending in place of a check
                ours, theirs = ours[:3], theirs[:3]
            # After "no", we call a pawn's try at a capture illegal, where they refuse it.
            if scenario.game.has_any is False and theirs[0] == "refused":
                theirs = ("illegal_move", *theirs[1:])
            assert ours == theirs, (seed, ply, move, ours, theirs)
            if scenario.game.ply > ply:
                break
        assert scenario.game.ply > ply
    return answers
