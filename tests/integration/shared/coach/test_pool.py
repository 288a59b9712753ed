from halfboard.coach import pool
from halfboard.engine.slots import Priority
from halfboard.records.archived_game import ArchivedGame
from halfboard.records.details import details_of
from halfboard.records.record import record_of
from testkit.bot_games import bot_game
from testkit.coach import verdicts_on


async def test_two_processes_give_the_verdicts_of_one_judge_a_side(monkeypatch):
    monkeypatch.setattr(pool, "PLIES_WORTH_A_SECOND_PROCESS", 0)
    game = bot_game("casual", "casual", rules="berkeley", plies=12).game
    async with pool.CoachPool(2) as coach:
        review = await coach.review(ArchivedGame(record_of(game), details_of(game)), Priority())
    assert (review.plies[::2], review.plies[1::2]) == (
        verdicts_on(game, "w"),
        verdicts_on(game, "b"),
    )
