"""Noninterference under each ruleset. What may be known is worked out here, from python-chess."""

import random
from collections import Counter

import chess
import pytest

from halfboard.game.commands import Act
from halfboard.game.decide import decide
from halfboard.rules.rulesets import RULES_NAMES
from testkit.noninterference import PLIES, STARTS, RecordedScenario, alike_moves, random_try
from testkit.scenario import VIEWERS, commit_of

MAY_ASK = ("berkeley", "english")


def pawn_captures(board):
    return {move.uci()[:4] for move in board.generate_legal_captures(board.pawns)}


def news_of(board, move, viewer, rules):
    after = board.copy(stack=False)
    after.push(move)
    if after.is_game_over():
        return None
    lost = tuple(chess.SquareSet(board.occupied_co[after.turn] ^ after.occupied_co[after.turn]))
    king = after.king(after.turn)
    # Finer than a direction, which makes twins rarer but never too far apart.
    checks = frozenset((king, chess.ray(king, at)) for at in after.checkers())
    is_pawn = any(board.piece_type_at(at) == chess.PAWN for at in lost)
    captures = pawn_captures(after)
    more = {
        "berkeley": (),
        "berkeley_plain": (),
        "english": board.is_en_passant(move),
        "cincinnati": (is_pawn, bool(captures)),
        "wild16": (is_pawn, len(captures)),
        "rand": (is_pawn, bool(move.promotion), frozenset(uci[:2] for uci in captures)),
    }[rules]
    return lost, checks, more, move if viewer == "bw"[board.turn] else None


def failing_tries(game):
    """Return the tries that the mover may make now, that look possible to them, and that fail."""
    board = game.board
    alone = chess.Board(None)
    alone.set_piece_map(board.piece_map(mask=board.occupied_co[board.turn]))
    alone.turn = board.turn
    moves = set() if game.has_any else {move.uci()[:4] for move in alone.pseudo_legal_moves}
    moves |= {
        chess.Move(pawn, target).uci()
        for pawn in alone.pieces(chess.PAWN, alone.turn)
        for target in alone.attacks(pawn) & ~alone.occupied
    }
    if game.ruleset.one_try_frees:
        moves -= {each.source + each.target for each in game.attempts_this_turn}
    return sorted(moves - {move.uci()[:4] for move in board.legal_moves})


def tries_called(call, scenario, texts):
    """That the call itself tells the mover nothing is shown when the mover is the viewer."""
    game = scenario.game
    commits = {text: commit_of(game.to_move, text + "q") for text in texts}
    return [text for text in texts if decide(game, commits[text], scenario.now)[0].call == call]


def fumble(rng, twins, rules, seen):
    """The viewer tries the same thing in both games; another player, anything that sounds alike."""
    mover, viewer = twins[0].game.to_move, twins[0].viewer
    boards = [scenario.game.board for scenario in twins]
    answers = {bool(pawn_captures(board)) for board in boards}
    if len(answers) == 1 and rng.random() < (0.7 if True in answers else 0.2):
        for scenario in twins:
            scenario.send(Act(mover, "ask_any"))
        seen["yes"] += rules in MAY_ASK and True in answers

    for _ in range(rng.randrange(5)):
        if mover == viewer:
            text = random_try(rng, boards[0])
            if not any(move.uci()[:4] == text[:4] for it in boards for move in it.legal_moves):
                for scenario in twins:
                    scenario.send(commit_of(mover, text))
            continue
        options = [failing_tries(scenario.game) for scenario in twins]
        call = rng.choice(["illegal_move", "illegal_move", "nonsense"])
        options = [tries_called(call, *each) for each in zip(twins, options, strict=True)]
        if all(options):
            texts = [rng.choice(each) for each in options]
            seen["nonsense"] += call == "nonsense"
            seen["other's tries"] += texts[0] != texts[1]
            is_heard = rules != "wild16"
            for scenario, text in zip(twins, texts, strict=True):
                if is_heard or rng.random() < 0.5:
                    scenario.commit(text + "q")


def allowed_moves(game):
    board = game.board
    must_capture = game.must_capture_with_pawn
    return board.generate_legal_captures(board.pawns) if must_capture else board.legal_moves


@pytest.mark.parametrize("rules", [name for name in RULES_NAMES if name != "table"])
@pytest.mark.parametrize("viewer", VIEWERS)
def test_hidden_facts_change_no_byte_that_you_are_sent(viewer, rules):
    seen = Counter()
    for seed in range(15):
        rng = random.Random(f"{viewer}/{seed}")
        one, other = twins = [
            RecordedScenario(viewer, STARTS[seed % len(STARTS)], rules=rules) for _ in "ab"
        ]
        while one.game.ply < PLIES and not (one.game.is_over or other.game.is_over):
            fumble(rng, twins, rules, seen)
            for scenario in twins:
                scenario.reconnect()
            assert one.received == other.received, f"seed {seed}"
            seen["board"] += one.game.board.board_fen() != other.game.board.board_fen()
            seen["victims"] += one.game.captures != other.game.captures

            alike = alike_moves(twins, allowed_moves, lambda *at: news_of(*at, viewer, rules))
            if not alike:
                break
            captures = [news for news in alike if news[0]]
            for scenario, moves in zip(twins, alike[rng.choice(captures or [*alike])], strict=True):
                scenario.play(rng.choice(moves))
    needed = ["board", "victims", "other's tries", *["yes"] * (rules in MAY_ASK)]
    needed += ["nonsense"] * (rules not in ("english", "wild16"))
    assert min(seen[what] for what in needed) >= 3, f"the twins hardly differ: {seen}"
