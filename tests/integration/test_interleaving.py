from testkit.interleaving.run import interleave


async def test_every_feature_stays_whole_through_bans_deletions_restores_and_kills(tmp_path):
    await interleave(tmp_path, seed=1)
