"""What happens to people and to the server between uses."""

import asyncio
import gzip
import time
from contextlib import suppress

import httpx

from testkit.client import PASSWORD
from testkit.interleaving.audit import audit
from testkit.interleaving.club import answer
from testkit.interleaving.model import Study, Tournament
from testkit.interleaving.uses import BY_DAYS, weekly_terms
from testkit.studies import OPENING

ACT_SECONDS = 0.08
COMMAND_SECONDS = 0.5
"""About how long each takes, so that a kill comes in the middle."""


async def ban(club):
    person = club.pick(club.model.active())
    await club.moderate("ban", person)
    club.model.ban(person.id)


async def unban(club):
    people = club.model.people.values()
    if person := club.pick(it for it in people if it.is_banned and not it.is_deleted):
        await club.moderate("unban", person)
        club.model.unban(person.id)


async def rename(club):
    person, name = club.pick(club.model.active()), club.word()
    await club.moderate("rename", person, name=name)
    club.model.rename(person.id, name)


async def delete_while_a_second_tab_writes(club):
    other, person = club.two()
    tab, model = club.tab(person), club.model
    deletion = asyncio.create_task(_delete(club, person))

    async def keep_on(method, path, note=lambda _: None, **options):
        while not deletion.done():
            if (response := await tab.request(method, path, **options)).status_code == 201:
                note(response.json()["id"])

    def note_study(key):
        model.studies[key] = Study({person.id})

    def note_tournament(key):
        model.tournaments[key] = Tournament(person.id)

    await asyncio.gather(
        deletion,
        keep_on("POST", "/studies", note_study, json={"pgn": OPENING}),
        keep_on("POST", "/tournaments", note_tournament, json=weekly_terms()),
        keep_on("POST", "/games", json={"mode": "blind", "clock": BY_DAYS, "public": True}),
        keep_on("POST", "/imports", content=f'[White "{person.name}"]\n\n1. d4 *'),
        keep_on("POST", "/me/tokens", json={"name": person.name}),
        keep_on("POST", "/reports", json={"reason": "name", "username": other.name}),
        keep_on("PUT", f"/me/blocks/{club.moderator.username}"),
        keep_on("POST", f"/chat/tournament/{club.pick(model.tournaments)}", json={"text": "Bye"}),
    )
    model.delete(person.id)


async def kill_during_an_act(club):
    """An act that got no answer must be wholly done or not done at all. It is then repeated."""
    person, name = club.pick(club.model.active()), club.word()
    kind = club.pick(("delete", "delete", "ban", "rename"))
    details = {"name": name} if kind == "rename" else {}

    def act():
        return _delete(club, person) if kind == "delete" else club.moderate(kind, person, **details)

    began = time.monotonic()
    if kind == "delete" and person.has_account:
        await club.sign_in(person)  # to learn how long the deletion will spend on the password
    delay = 0.8 * (time.monotonic() - began) + club.random.uniform(0, ACT_SECONDS)
    request = asyncio.create_task(act())
    await asyncio.wait([request], timeout=delay)
    club.installation.server.kill()
    is_answered = False
    with suppress(httpx.TransportError):
        await request
        is_answered = True
    done = club.model.copy()
    getattr(done, kind)(person.id, **details)
    await club.installation.start()
    if not is_answered:
        done.people[person.id].removed_at = float("inf")
        if await audit(club, done, club.model) is not done:
            with suppress(AssertionError):  # refused, if the first has been carried through by now
                await act()
        done.people[person.id].removed_at = time.time()
    club.model = done


async def act_while_stopped(club):
    person, name = club.account(), club.word()
    club.installation.server.kill()
    if club.random.random() < 0.7:
        await club.installation.run("admin", "ban", person.name)
        club.model.ban(person.id)
    else:
        await club.installation.run("admin", "rename", person.name, name)
        club.model.rename(person.id, name)
    await club.installation.start()


async def kill_during_migrate(club):
    club.installation.server.kill()
    await club.installation.run_and_kill("migrate", after=_moment(club))
    await club.installation.start()


async def back_up(club):
    """Half of the time, the server has died just after it answered a deletion."""
    file = club.installation.directory / f"backup-{len(club.backups)}.gz"
    if is_stopped := club.random.random() < 0.5:
        await _delete(club, person := club.account())
        club.installation.server.kill()
        club.model.delete(person.id)
    await club.installation.run("backup", file)
    if is_stopped:
        await club.installation.start()
    club.backups.append((file, club.model.copy()))
    lines = gzip.decompress(file.read_bytes()).decode().splitlines()
    for name in club.model.deleted_names():
        found = [line for line in lines if name in line]
        assert not found, f"A backup has the deleted name {name}: {found[0]}"


async def restore_into_an_empty_installation(club):
    file, saved = club.backups[-1]
    club.installation.server.kill()
    club.installation.lose_everything()
    await _restore(club, file)
    club.model = saved.copy()


async def restore_beside_the_log(club):
    file, saved = club.pick(club.backups)
    club.installation.server.kill()
    club.installation.lose_database()
    if club.random.random() < 0.3:  # as when the server is restarted before anyone notices
        await club.installation.start()
        club.installation.server.kill()
    await _restore(club, file)
    club.model.lose_database(saved)


async def _restore(club, file):
    is_killed = club.random.random() < 0.5
    if is_killed:
        await club.installation.run_and_kill("restore", file, after=_moment(club))
    # The one that was killed may have finished.
    await club.installation.run("restore", file, may_say=is_killed and "or games already")
    await club.installation.start()


async def _delete(club, person):
    body = {"password": PASSWORD} if person.has_account else {}
    answer(await club.tab(person).request("DELETE", "/me", json=body))


def _moment(club):
    return club.random.uniform(0, COMMAND_SECONDS)


UPHEAVALS = (
    *(ban, unban, rename, delete_while_a_second_tab_writes, kill_during_an_act, act_while_stopped),
    *(kill_during_migrate, back_up, restore_into_an_empty_installation, restore_beside_the_log),
)
