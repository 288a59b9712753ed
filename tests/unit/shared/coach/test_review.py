from halfboard.coach.review import current_review, moments_of
from halfboard.protocol.fair_review import FairPly, FaultReason


def judged(ply, loss, verdict="bad", kind="left_in_danger", square=None):
    return FairPly(
        ply=ply,
        by="w" if ply % 2 else "b",
        move="a1a2",
        verdict=verdict,
        loss=loss,
        reasons=(FaultReason(kind=kind, move="a1a2", square=square),),
        margin=0,
        best=None,
        samples=1,
        heat=(),
        chance=0,
        plan=(),
        tries=(),
    )


def test_the_moments_are_the_three_worst_faults_of_each_side_in_the_games_order():
    plies = [judged(1, 0.2), judged(3, 0.1), judged(5, 0.4), judged(7, 0.3), judged(8, 0.1)]
    assert moments_of(plies) == {"w": [1, 5, 7], "b": [8]}


def test_a_piece_that_hangs_for_several_moves_is_one_moment():
    plies = [judged(ply, loss, square="e5") for ply, loss in ((1, 0.2), (3, 0.3), (5, 0.2))]
    assert moments_of(plies)["w"] == [3]


def test_doubtful_moves_fill_up_only_if_they_have_a_plain_reason():
    plies = [judged(1, 0.07, "unsure"), judged(3, 0.09, "unsure", "weaker_position")]
    assert moments_of([*plies, judged(5, 0.04), judged(7, 0.04, "sound")])["w"] == [1, 5]


def test_a_review_of_an_earlier_version_counts_as_none():
    assert current_review('{"version": 2, "plies": [{"ply": 1}]}') is None
