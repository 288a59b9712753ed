"""What every step of a run works with: the site, its model, and the seeded choices."""

import itertools
import random

from testkit.client import PASSWORD, Guest
from testkit.interleaving.model import Model, Person


def answer(response):
    """Return the body of a request that had to succeed."""
    assert response.is_success, f"{response.request.method} {response.url.path}: {response.text}"
    return response.json() if response.content else None


class Club:
    def __init__(self, installation, site, seed):
        self.installation = installation
        self.site = site
        self.random = random.Random(seed)
        self.model = Model()
        self.moderator = None
        self.backups = []
        """Each file, with the model as it was then."""
        self._numbers = itertools.count()

    def word(self):
        """Return a name or a text that is part of no other, so that it can be searched for."""
        return f"word-{next(self._numbers)}-x"

    def pick(self, candidates):
        candidates = list(candidates)
        return self.random.choice(candidates) if candidates else None

    def two(self):
        """Return an active player, and another who has an account."""
        second = self.account()
        return self.pick(it for it in self.model.active() if it is not second), second

    def account(self):
        return self.pick(person for person in self.model.active() if person.has_account)

    def tab(self, person):
        return Guest(self.site, {"token": person.token, "player": {"id": person.id}})

    async def add_person(self, *, has_account):
        name = self.word()
        guest = await (self.site.account(name) if has_account else self.site.guest(name=name))
        self.model.people[guest.id] = Person(guest.id, name, guest.token, has_account)

    async def sign_in(self, person):
        """Give an account a new session, as it needs after a ban."""
        login = {"username": person.name, "password": PASSWORD, "evenIfBanned": True}
        person.token = answer(await self.site.http.post("/sessions", json=login))["token"]

    async def moderate(self, action, person, **details):
        act = {"action": action, "target": person.id, **details}
        answer(await self.moderator.post("/moderation/acts", **act))
