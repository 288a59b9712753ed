import pytest
from msgspec.structs import replace

from halfboard.analysis.analyser import analyse
from halfboard.analysis.fair.assessment import assess
from halfboard.analysis.fair.review import review_fairly
from halfboard.engine.pool import EnginePool
from halfboard.records.details import details_of
from halfboard.records.record import record_of
from halfboard.rules.rulesets import RULES_NAMES
from testkit.client import FOOLS_MATE
from testkit.scenario import Scenario

NODES = 8000


async def _reviewed(moves, *, rules="table", engines=2, nodes=NODES):
    scenario = Scenario(rules=rules)
    scenario.play(moves)
    if not scenario.game.is_over:
        scenario.act("w", "resign")
    record, details = record_of(scenario.game), details_of(scenario.game)
    async with EnginePool(engines) as pool:
        artifact = await analyse(pool, record.start_fen, record.moves, nodes)
        return (await review_fairly(pool, record, details, artifact)).plies


@pytest.mark.parametrize("rules", RULES_NAMES)
async def test_what_a_player_could_not_know_changes_none_of_their_verdicts(rules):
    ambushed = await _reviewed("e2e3 g8f6 d1g4 f6g4", rules=rules, engines=1)
    unharmed = await _reviewed("e2e3 a7a6 d1g4 a6a5 g4g3 a5a4", rules=rules)
    assert [replace(ply, luck=None) for ply in ambushed[::2]] == [
        replace(ply, luck=None) for ply in unharmed[:4:2]
    ]


async def test_throwing_the_queen_at_a_guarded_pawn_is_bad_on_what_was_known():
    plies = await _reviewed("e2e3 a7a6 d1f3 a6a5 f3f7 e8f7")
    assert [ply.verdict for ply in plies[::2]] == ["sound", "sound", "bad"]
    assert plies[0].heat == (0,) * 48 + (100,) * 16


async def test_missing_a_queen_that_could_not_be_seen_is_only_unlucky():
    plies = await _reviewed("g1f3 e7e6 e2e3 d8h4 d2d4")
    assert (plies[4].verdict, plies[4].luck) == ("sound", "unlucky")


async def test_every_move_is_scored_however_small_the_budget():
    plies = await _reviewed("e2e4 d7d5 e4d5 d8d5 a2a3 d5e5 d1e2 e5h2", rules="berkeley", nodes=1)
    assert min(ply.samples for ply in plies) >= 20


def test_too_few_or_too_scattered_samples_leave_it_unsure():
    assert assess("a", [{"a": 0, "b": 1}] * 7).verdict == "unsure"
    assert assess("a", [{"a": 0, "b": 1}] * 8).verdict == "bad"
    assert assess("a", [{"a": 0, "b": 1}] * 2 + [{"a": 0.5, "b": 0.5}] * 14).verdict == "unsure"


async def test_a_kriegspiel_game_is_played_exported_imported_and_reviewed(site):
    match = await site.match(rules="wild16")
    await match.white.commit("f2e3")
    await match.play(*FOOLS_MATE)
    assert len(match.black.frames) == 1 + len(FOOLS_MATE)
    assert (await site.record(match.id))["rules"] == "wild16"

    guest = match.guests[0]
    (copy,) = await guest.import_games((await guest.get(f"/games/{match.id}/pgn")).content)
    for route in ("calls", "fair"):
        ours, copied = [
            await site.when_ready(f"/games/{game}/{route}") for game in (match.id, copy)
        ]
        assert ours.content == copied.content
    assert [ply["move"] for ply in ours.json()["plies"]] == list(FOOLS_MATE)

    (open_game,) = await guest.import_games("1. e4 *")
    assert (await guest.get(f"/games/{open_game}/fair")).json()["code"] == "not_blind"
