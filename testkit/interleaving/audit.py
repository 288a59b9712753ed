"""Comparing what the site shows with the model."""

import asyncio
import json
import time
from datetime import datetime

from testkit.client import FOOLS_MATE, TIMEOUT_SECONDS
from testkit.interleaving.club import answer

DELETED = "Deleted player"


async def audit(club, *models):
    """Return the first of the models that the site matches, once its followers have caught up."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while True:
        faults = []
        for model in models:
            try:
                await _Audit(club, model).run()
            except AssertionError as fault:
                faults.append(str(fault))
            else:
                return model
        assert time.monotonic() < deadline, " And otherwise: ".join(faults)
        await asyncio.sleep(0.3)


class _Audit:
    def __init__(self, club, model):
        self.club = club
        self.model = model
        self.exports = {}
        renamed = (name for person in model.people.values() for name in person.former_names)
        self.unspoken = [*model.deleted_names(), *renamed]

    async def run(self):
        for person in self.model.people.values():
            await self.check_person(person)
        for row in self.model.rows:
            text = row.text or self.model.people[row.about].name
            assert text in json.dumps(self.exports[row.owner][row.key]), f"{row} is lost."
        for key, game in self.model.games.items():
            await self.check_game(key, game)
        for key, study in self.model.studies.items():
            await self.check_study(key, study)
        listed = answer(await self.get("/tournaments"))["tournaments"]
        for summary in listed:
            if summary["status"] != "finished":
                await self.check_tournament(summary["id"])
        for key, tournament in self.model.tournaments.items():
            for player in {tournament.organiser, *tournament.entrants} & self.exports.keys():
                theirs = [it["id"] for it in self.exports[player]["tournaments"]]
                assert key in theirs, f"{self.model.people[player].name} has lost tournament {key}."
        for path in ("/lobby", "/leaderboard", "/moderation/reports"):
            answer(await self.get(path))

    async def get(self, path):
        response = await self.club.moderator.get(path)
        self.check_names(path, response.text)
        return response

    def check_names(self, where, text):
        for name in self.unspoken:
            assert name not in text, f"{where} has {name}, which was deleted or renamed."

    async def check_person(self, person):
        export = await self.club.tab(person).get("/me/export")
        found = await self.get(f"/moderation/players/{person.id}")
        if person.is_deleted:
            statuses = (export.status_code, found.status_code)
            assert statuses == (401, 404), f"{person.name} is not wholly deleted: {statuses}."
            return
        shown = answer(found)
        assert (shown["name"], shown["banned"]) == (person.name, person.is_banned), (
            f"{person} is shown as {shown}."
        )
        if export.status_code == 401 and person.has_account:
            await self.club.sign_in(person)
            export = await self.club.tab(person).get("/me/export")
        works = (await self.club.tab(person).get("/me")).is_success
        assert works != person.is_banned, f"The session of {person} does not fit their standing."
        data = self.exports[person.id] = answer(export)
        self.check_names(f"The export of {person.name}", json.dumps(data | {"moderation": None}))
        assert not (person.is_banned and data["unfinishedGames"]), f"{person} has a live game."

    async def check_game(self, key, game):
        frame = answer(await self.get(f"/games/{key}"))
        found = frame["status"], frame["view"]["ply"]
        if game.ply == len(FOOLS_MATE):
            expected = ["finished"]
            for player in self.exports.keys() & game.players:
                theirs = [it["record"]["id"] for it in self.exports[player]["games"]]
                assert key in theirs, f"Game {key} is not in the archive."
            game.is_archived = True
        elif game.is_cut_short:
            expected = ["finished", "aborted"]
        else:
            expected = ["waiting" if game.ply is None else "active"]
        assert found in [(it, game.ply or 0) for it in expected], f"{game} of {key} is {found}."

    async def check_study(self, key, study):
        response = await self.get(f"/studies/{key}/pgn")
        if not study.members:
            assert response.status_code == 404, f"Study {key} has outlived its last member."
            return
        assert response.is_success, f"Study {key} is lost."
        assert study.comment in response.text, f"Study {key} has lost its comment."
        lists = (self.exports[player]["studies"] for player in study.members)
        owns = [it["own"] for studies in lists for it in studies if it["id"] == key]
        assert len(owns) == len(study.members), f"Study {key} is missing from a member's list."
        assert sum(owns) == 1, f"Study {key} has {sum(owns)} owners."

    async def check_tournament(self, key):
        tournament = answer(await self.get(f"/tournaments/{key}"))
        answer(await self.get(f"/chat/tournament/{key}"))
        removed_at = {}
        for person in self.model.people.values():
            if person.is_removed:
                name = DELETED if person.is_deleted else person.name
                removed_at[name] = max(person.removed_at, removed_at.get(name, 0))
        if self.model.has_lost_people:  # they too are shown as deleted, and play on
            removed_at.pop(DELETED, None)
        if tournament["status"] == "waiting":
            assert tournament["organiser"] not in removed_at, f"{key} has a removed organiser."
        for standing in tournament["standings"]:
            is_in = standing["username"] in removed_at and not standing["withdrawn"]
            assert not is_in, f"{standing['username']} is still in tournament {key}."
        for game in tournament["games"]:
            for name in removed_at.keys() & {game["white"], game["black"]}:
                assert game["result"], f"{name} has a live game in tournament {key}."
                if (
                    game["id"]
                    and (record := await self.get(f"/games/{game['id']}/record")).is_success
                ):
                    began = datetime.fromisoformat(record.json()["startedAt"]).timestamp()
                    assert began <= removed_at[name], f"{name} was paired in {key} after removal."
