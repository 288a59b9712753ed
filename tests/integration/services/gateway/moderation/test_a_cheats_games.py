from testkit.client import FOOLS_MATE


async def _won_by_black(site, players, **terms):
    match = await site.match(players, **terms)
    await match.play(*FOOLS_MATE)
    await site.record(match.id)
    return match.id


async def test_a_ban_annuls_the_chosen_games_and_keeps_the_reports_of_the_others(site, moderator):
    cheat, first, second, silent = [await site.account() for _ in range(4)]
    annulled, left = [await _won_by_black(site, (it, cheat)) for it in (first, second)]
    unreported = await _won_by_black(site, (silent, cheat), rated=True)
    await _won_by_black(site, (silent, cheat))
    await _won_by_black(site, (cheat, silent), rated=True)
    own = await _won_by_black(site, (moderator, cheat), rated=True)
    for victim, game in ((first, annulled), (second, left)):
        await victim.post("/reports", reason="cheating", game=game, color="b")
    await second.post("/reports", reason="abuse", game=left, color="b")

    async def waiting():
        reports = (await moderator.get("/moderation/reports")).json()["reports"]
        return [(it["game"], it["reason"]) for it in reports if it["player"]["id"] == cheat.id]

    async def act(action, target, **details):
        return await moderator.post("/moderation/acts", action=action, target=target, **details)

    offered = f"/moderation/players/{cheat.username}/games"
    assert (await first.get(offered)).status_code == 403
    assert [
        (it["id"], it["reportedFor"]) for it in (await moderator.get(offered)).json()["games"]
    ] == [
        (annulled, ["cheating"]),
        (left, ["abuse", "cheating"]),
        (unreported, []),
    ]
    assert (await act("ban", cheat.id, annul=[annulled, own])).status_code == 403
    assert (await act("rename", cheat.id, annul=[annulled])).status_code == 422
    assert (await act("ban", cheat.id, annul=[annulled, unreported])).json()["player"]["banned"]

    marks = [(await site.record(game))["annulled"] for game in (annulled, left, unreported)]
    assert marks == [True, False, True]
    acts = (await moderator.get("/moderation/acts")).json()["acts"][:3]
    assert {it["game"] for it in acts} == {annulled, unreported, None}
    assert await waiting() == [(left, "cheating")]
    await act("annul", left)
    assert await waiting() == []
