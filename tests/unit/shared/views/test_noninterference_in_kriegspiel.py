"""Noninterference under each ruleset. What may be known is worked out here, from python-chess."""

import random
from collections import Counter, defaultdict

import chess
import pytest

from halfboard.game.commands import Act
from testkit.noninterference import PLIES, STARTS, RecordedScenario, random_try
from testkit.scenario import VIEWERS, commit_of


def pawn_captures(board):
    return len({move.uci()[:4] for move in board.generate_legal_captures(board.pawns)})


def news_of(board, move, viewer, rules):
    after = board.copy(stack=False)
    after.push(move)
    if after.is_game_over():
        return None
    (lost,) = chess.SquareSet(board.occupied_co[after.turn] ^ after.occupied_co[after.turn]) or [
        None
    ]
    king = after.king(after.turn)
    # Finer than a direction, which makes twins rarer but never too far apart.
    checks = (
        (king, frozenset(chess.ray(king, at) for at in after.checkers()))
        if after.is_check()
        else None
    )
    aloud = [lost, checks]
    if rules == "wild16":
        aloud += [
            lost is not None and board.piece_type_at(lost) == chess.PAWN,
            pawn_captures(after),
        ]
    return (*aloud, move if viewer == "bw"[board.turn] else None)


def fumble(rng, twins, rules):
    """The viewer tries the same thing in both games; another player, anything that sounds alike."""
    mover, viewer = twins[0].game.to_move, twins[0].viewer
    boards = [scenario.game.board for scenario in twins]
    if rng.random() < 0.3 and not any(map(pawn_captures, boards)):
        for scenario in twins:
            scenario.send(Act(mover, "ask_any"))
    for _ in range(6):
        texts = [random_try(rng, board) for board in boards]
        if mover == viewer:
            texts[1] = texts[0]
        elif rules == "berkeley":
            continue
        if not any(
            move.uci()[:4] == text[:4]
            for board, text in zip(boards, texts, strict=True)
            for move in board.legal_moves
        ):
            for scenario, text in zip(twins, texts, strict=True):
                scenario.send(commit_of(mover, text))


@pytest.mark.parametrize("rules", ["berkeley", "wild16"])
@pytest.mark.parametrize("viewer", VIEWERS)
def test_hidden_facts_change_no_byte_that_you_are_sent(viewer, rules):
    differences = Counter()
    for seed in range(25):
        rng = random.Random(f"{viewer}/{seed}")
        one, other = twins = [
            RecordedScenario(viewer, STARTS[seed % len(STARTS)], rules=rules) for _ in "ab"
        ]
        while one.game.ply < PLIES and not (one.game.is_over or other.game.is_over):
            fumble(rng, twins, rules)
            for scenario in twins:
                scenario.reconnect()
            assert one.received == other.received, f"seed {seed}"
            differences["board"] += one.game.board.board_fen() != other.game.board.board_fen()
            differences["victims"] += one.game.captures != other.game.captures

            choices = [defaultdict(list) for _ in twins]
            for scenario, by_news in zip(twins, choices, strict=True):
                for move in scenario.game.board.legal_moves:
                    by_news[news_of(scenario.game.board, move, viewer, rules)].append(move.uci())
            shared = [news for news in choices[0] if news and news in choices[1]]
            if not shared:
                break
            captures = [news for news in shared if news[0] is not None]
            news = rng.choice(captures or shared)
            for scenario, by_news in zip(twins, choices, strict=True):
                scenario.play(rng.choice(by_news[news]))
    assert min(differences.values()) >= 3, f"the twins hardly differ: {differences}"
