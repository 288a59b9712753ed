import pytest
from msgspec.structs import replace

from halfboard.protocol.frames import ClockView
from halfboard.protocol.lobby import PublicGame
from halfboard_cli.bots.terms import Terms

TERMS = Terms("blind", "wild16", None, None, rated=False)
CHALLENGE = PublicGame("game", "blind", "wild16", False, None, {}, 0, None)
BLITZ = ClockView(300, 300, None, 300, 3)
DAILY = ClockView(86400, 86400, None, 86400, 0, per_move=86400)


@pytest.mark.parametrize(
    ("terms", "challenge", "suits"),
    [
        ({}, {}, True),
        ({}, {"rules": "table"}, False),
        ({}, {"mode": "fog"}, False),
        ({}, {"rated": True}, False),
        ({"rated": True}, {"rated": True}, True),
        ({"rated": True}, {}, True),
        ({}, {"clock": BLITZ}, True),
        ({}, {"clock": DAILY}, False),
        ({"clock": (300, 3)}, {"clock": BLITZ}, True),
        ({"clock": (300, 0)}, {"clock": BLITZ}, False),
        ({"clock": (300, 3)}, {}, False),
        ({"per_move": 86400}, {"clock": DAILY}, True),
        ({"per_move": 86400}, {"clock": BLITZ}, False),
    ],
)
def test_a_challenge_suits_only_on_the_bots_terms(terms, challenge, suits):
    objection = TERMS._replace(**terms).objection_to(replace(CHALLENGE, **challenge))
    assert (objection is None) == suits
