"""Which addresses a push may go to. Nothing is sent here."""

import pytest

from halfboard_gateway.notices.push_services import PushServices
from testkit.scenario import refused

SERVICES = PushServices("push.example, *.Relay.example,own.example:8443")


@pytest.mark.parametrize(
    "host", ["push.example", "PUSH.example:443", "eu.relay.example", "own.example:8443"]
)
def test_a_listed_service_is_used(host):
    assert SERVICES.address(f"https://{host}/abc").path == "/abc"


@pytest.mark.parametrize(
    "host",
    [
        "a.push.example",
        "push.example:8443",
        "push.example.other.example",
        "notrelay.example",
        "other.example/.relay.example",
        "other.example#.relay.example",
        "own.example",
        "",
    ],
)
def test_any_other_is_refused(host):
    with refused("unknown_push_service"):
        SERVICES.address(f"https://{host}/abc")


@pytest.mark.parametrize(
    "endpoint", ["http://push.example/", "https://push.example@other.example/", "https://a:b/", ""]
)
def test_only_plain_https_will_do(endpoint):
    with refused("bad_request"):
        SERVICES.address(endpoint)


def test_the_operator_can_turn_push_off():
    assert SERVICES.are_offered
    assert not PushServices("none").are_offered
