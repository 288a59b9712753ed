import chess

from halfboard.analysis.analyser import analyse
from halfboard.engine.pool import EnginePool
from halfboard.rules.variant import FOG_OF_WAR, STALEMATE_LOSES
from testkit.client import FOOLS_MATE

KING_TAKEN = (*FOOLS_MATE, "a2a3", "h4e1")


async def _judged(fen, moves, variant):
    async with EnginePool(1) as pool:
        artifact = await analyse(pool, fen, moves.split(), 8000, variant=variant)
    return [(ply.classification, ply.mate) for ply in artifact.plies]


async def test_a_rated_fog_game_is_rated_analysed_and_exported(site):
    players = await site.account(), await site.account()
    match = await site.match(players, mode="fog", rated=True)
    await match.play(*KING_TAKEN)
    assert (await site.record(match.id))["reason"] == "king_captured"
    ratings = (await site.http.get(f"/players/{players[1].username}")).json()["ratings"]
    assert (ratings["fog"]["games"], ratings["blind"]["games"]) == (1, 0)

    plies = (await site.when_ready(f"/games/{match.id}/analysis")).json()["plies"]
    assert [ply["mate"] for ply in plies[2:]] == [-2, -1, -1, 0]
    assert [ply["classification"] for ply in plies[2:]] == ["blunder", "best", "best", "best"]
    assert (await players[0].get("/me/puzzles")).json() == {"puzzles": []}

    annotated = (await players[0].get(f"/games/{match.id}/pgn", analysis=True)).text
    (copy,) = await players[0].import_games(annotated)
    assert (await site.record(copy))["moves"] == list(KING_TAKEN)

    position = {"startFen": chess.STARTING_FEN, "moves": KING_TAKEN[:-1]}
    evaluation = (await players[0].post("/evaluations", **position, mode="fog")).json()
    assert (evaluation["mate"], evaluation["best"]) == (-1, "h4e1")
    assert (await players[0].post("/evaluations", **position)).json()["code"] == "bad_request"


async def test_leaving_the_king_and_not_taking_it_are_both_blunders():
    judged = await _judged(chess.STARTING_FEN, "e2e4 f7f6 d1h5 a7a6 h5h4", FOG_OF_WAR)
    assert judged[3:] == [("blunder", 1), ("blunder", None)]


async def test_castling_out_of_checkmate_is_an_escape():
    fen = "4r1k1/8/b7/8/8/8/3P1PPP/3RK2R w K - 0 1"
    assert await _judged(fen, "e1g1", FOG_OF_WAR) == [("best", None)]


async def test_a_stalemate_that_wins_is_no_blunder():
    assert await _judged("k7/8/8/1Q6/8/8/8/K7 w - - 0 1", "b5b6", STALEMATE_LOSES) == [("best", 0)]
