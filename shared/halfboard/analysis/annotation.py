"""Adding an analysis to a game's PGN, while keeping its existing annotations."""

import dataclasses
import re

import chess

from halfboard.pgn.game import Bracket, Comment, Item, Nag, PgnGame, San, by_main_move
from halfboard.protocol.analysis import Artifact, Classification, Ply

NAGS: dict[Classification, int] = {"inaccuracy": 6, "mistake": 2, "blunder": 4}

_MOVE_NAGS = range(1, 7)
_EVAL = re.compile(r"\[%eval [^\]]*\]\s*")


def annotated(game: PgnGame, artifact: Artifact) -> PgnGame:
    preface, *turns = by_main_move(game.movetext)
    board = game.start_board()
    movetext = list(preface)
    for turn, ply in zip(turns, artifact.plies, strict=True):
        movetext += _annotated_turn(turn, ply, board)
        board.push_uci(ply.move)
    tags = game.tags if game.tag("Annotator") else [*game.tags, ("Annotator", artifact.engine)]
    return dataclasses.replace(game, tags=tags, movetext=movetext)


def score_text(ply: Ply) -> str:
    return f"{ply.cp / 100:.2f}" if ply.cp is not None else f"#{ply.mate}"


def _annotated_turn(turn: list[Item], ply: Ply, before: chess.Board) -> list[Item]:
    split = turn.index(Bracket.OPEN) if Bracket.OPEN in turn else len(turn)
    remarks, variations = turn[1:split], turn[split:]
    nags = [item for item in remarks if isinstance(item, Nag)]
    texts = [_EVAL.sub("", item.text).strip() for item in remarks if isinstance(item, Comment)]
    if ply.mate != 0:
        texts.insert(0, f"[%eval {score_text(ply)}]")

    if ply.classification in NAGS:
        line = _line(before, ply.pv)
        # The author's own verdict on a move stands.
        if not any(nag.code in _MOVE_NAGS for nag in nags):
            nags.append(Nag(NAGS[ply.classification]))
        verdict = f"{ply.classification.capitalize()}. {line[0].text} was best."
        if not any(verdict in text for text in texts):
            texts.append(verdict)
            variations += [Bracket.OPEN, *line, Bracket.CLOSE]
    comments = [Comment(" ".join(filter(None, texts)))] if any(texts) else []
    return [turn[0], *nags, *comments, *variations]


def _line(start: chess.Board, moves: tuple[str, ...]) -> list[San]:
    board = start.copy(stack=False)
    return [
        San(board.san_and_push(chess.Move.from_uci(move)), ply)
        for ply, move in enumerate(moves, start.ply())
    ]
