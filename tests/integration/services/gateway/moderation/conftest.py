import pytest

from testkit.client import Guest
from testkit.moderators import new_moderator


@pytest.fixture(scope="session")
def moderators_credentials(server):
    return new_moderator(server)


@pytest.fixture
def moderator(site, moderators_credentials):
    moderator = Guest(site, moderators_credentials)
    moderator.username = moderators_credentials["player"]["username"]
    return moderator
