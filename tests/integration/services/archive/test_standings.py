from halfboard.client import Client
from halfboard.protocol.standings import Score
from testkit.client import FOOLS_MATE


async def test_a_stranger_learns_only_of_public_games(site):
    ann, ben = await site.account(), await site.account()
    games = []
    for players, public in (((ann, ben), True), ((ann, ben), False), ((ben, ann), True)):
        match = await site.match(players, public=public)
        await match.play(*FOOLS_MATE)
        games.append((await site.record(match.id))["id"])
    await site.match((ann, ben), public=True)
    await ann.import_games("1. e4 e5 1-0")

    async with Client(site.url) as stranger, Client(site.url, ann.token) as own:
        assert [game.id async for game in stranger.public_games(ann.username)] == games[::-2]
        assert await stranger.score(ann.username, ben.username) == Score(1, 0, 1)
        assert await own.score(ann.username, ben.username) == Score(1, 0, 2)
        assert await own.score(ann.username, ann.username) == Score(0, 0, 0)
        assert (await stranger.profile(ann.username)).ratings["blind"].games == 0


async def test_a_leaderboard_needs_a_known_mode_and_a_profile_a_known_player(site):
    assert (await site.http.get("/leaderboard?mode=draughts")).status_code == 422
    assert (await site.http.get("/players/nobody-at-all/games")).status_code == 404
