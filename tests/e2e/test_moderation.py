import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import httpx
from playwright.sync_api import expect

from testkit.browser.accessibility import serious_faults
from testkit.browser.accounts import PASSWORD, enter, member, sign_out
from testkit.browser.player import FOOLS_MATE, SMALL_PHONE, play
from testkit.client import api_client
from testkit.moderators import admin

COMMENT = "<img src=x onerror=alert(1)> was rude"


def _confirm(moderator, within, action, **fields):
    moderator.press(within.get_by_role("button", name=action, exact=True))
    for label, text in fields.items():
        moderator.page.get_by_label(label).fill(text)
    moderator.press(moderator.button("Confirm"))


def test_a_moderator_goes_from_a_report_to_a_ban(visitor, server):
    moderator, culprit, victim = visitor(), visitor(), visitor(SMALL_PHONE)
    name = member(culprit)
    admin(server, "grant", member(moderator))
    victim.accept(culprit.invite(), "Victim")
    culprit.press(culprit.button("Call off"))
    victim.press(victim.button(f"Report {name}"))
    victim.press(victim.page.get_by_role("radio", name="Insults"))
    victim.page.get_by_label("should know").fill(COMMENT)
    assert serious_faults(victim.page) == []
    victim.press(victim.button("Send report"))
    expect(victim.page.get_by_text("A moderator will look")).to_be_visible()

    page = moderator.page
    page.reload()
    moderator.press(page.get_by_role("link", name="Moderation"))
    report = (
        page.get_by_role("region", name="Reports").get_by_role("listitem").filter(has_text=name)
    )
    expect(report).to_contain_text(COMMENT)

    page.get_by_label("Username").fill(name)
    moderator.press(moderator.button("Find"))
    new_name = name.replace("player", "renamed")
    _confirm(
        moderator, page.get_by_role("region", name="Player"), "Rename", **{"New name": new_name}
    )
    expect(page.get_by_role("region", name="Record")).to_contain_text(f"(was {name})")
    assert serious_faults(page) == []
    culprit.visit("/account")
    expect(culprit.page.get_by_role("dialog")).to_contain_text(new_name)

    culprit.tolerate("401|403")
    report = (
        page.get_by_role("region", name="Reports").get_by_role("listitem").filter(has_text=new_name)
    )
    _confirm(moderator, report, "Ban", Reason="Insults")
    expect(report).to_have_count(0)
    latest = page.get_by_role("region", name="Record").get_by_role("listitem").first
    expect(latest).to_contain_text(f"Banned · {new_name}")
    told = culprit.page.get_by_role("dialog", name="You have been banned")
    culprit.press(told.get_by_role("link", name="Your data"))
    culprit.page.reload()
    expect(culprit.button("Sign in")).to_be_visible()
    enter(culprit, new_name, is_new=False)
    expect(culprit.page.get_by_role("alert")).to_contain_text("banned")
    _export_and_delete(culprit, new_name, PASSWORD)


async def _cheat_with_two_victims(url):
    """Return the cheat's name, and each victim's with their game. Only the first reports it."""
    async with api_client(url) as site:
        cheat, victims = await site.account(), {}
        for _ in range(2):
            victim = await site.account()
            match = await site.match((victim, cheat), rated=True)
            await match.play(*FOOLS_MATE)
            await site.record(match.id)
            if not victims:
                await victim.post("/reports", reason="cheating", game=match.id, color="b")
            victims[victim.username] = match.id
        return cheat.username, victims


def test_a_ban_annuls_the_games_of_every_victim(visitor, server):
    with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop
        cheat, victims = pool.submit(asyncio.run, _cheat_with_two_victims(server.url)).result()
    (reporter, game), (silent, _) = victims.items()
    moderator = visitor(SMALL_PHONE)
    admin(server, "grant", member(moderator))
    moderator.visit("/moderation")
    page, dialog = moderator.page, moderator.page.get_by_role("dialog")
    report = (
        page.get_by_role("region", name="Reports").get_by_role("listitem").filter(has_text=cheat)
    )
    moderator.press(report.get_by_role("button", name="Annul the game"))
    expect(dialog).to_contain_text(f"{reporter} – {cheat}")
    moderator.press(moderator.button("Close"))

    moderator.press(report.get_by_role("button", name="Ban"))
    expect(dialog.get_by_role("checkbox", name=reporter)).to_be_checked()
    moderator.press(dialog.get_by_role("checkbox", name=silent))
    assert serious_faults(page) == []
    moderator.press(moderator.button("Ban, and annul 2 games"))
    expect(report).to_have_count(0)
    record = page.get_by_role("region", name="Record")
    for each in victims.values():
        expect(record.locator(f"[href='/g/{each}']")).to_be_visible()

    moderator.visit(f"/g/{game}")
    expect(moderator.prompt).to_contain_text("Game annulled")
    moderator.press(page.get_by_role("link", name="Review"))
    expect(page.locator(".game-details")).to_contain_text("Game annulled")


def _export_and_delete(player, name, password=None):
    data = player.page.locator("hb-my-data").filter(has_text=f"{name}, who is banned")
    with player.page.expect_download() as download:
        player.press(data.get_by_role("button", name="Export my data"))
    assert json.loads(download.value.path().read_text())["player"]["name"] == name
    player.press(data.get_by_text("Delete my data"))
    if password:
        data.get_by_label("Your password").fill(password)
    player.press(data.get_by_role("button", name="Delete everything"))
    expect(player.page).to_have_url(f"{player.site}/")


def test_a_banned_guest_can_still_take_and_delete_their_data(visitor, server):
    guest = visitor(SMALL_PHONE)
    guest.invite(name="Pest")
    token = next(filter(None, (it.headers.get("authorization") for it in guest.requests)))
    me = httpx.get(f"{server.url}/api/v1/me", headers={"Authorization": token}, trust_env=False)
    guest.tolerate("401")
    admin(server, "ban", me.json()["id"])
    expect(guest.page.get_by_role("dialog")).to_contain_text("has banned Pest")
    guest.press(guest.button("Close"))
    guest.invite()
    guest.visit("/account")
    _export_and_delete(guest, "Pest")


def test_a_moderator_deletes_a_study_while_its_owner_has_it_open(visitor, match, server):
    moderator, owner = visitor(SMALL_PHONE), visitor()
    admin(server, "grant", member(moderator))
    play(*match(owner, name="Author"), *FOOLS_MATE)
    owner.tolerate("status of 409")
    owner.press(owner.page.get_by_role("link", name="Go over it together"))
    expect(owner.page.get_by_role("region", name="Study")).to_be_visible()

    moderator.visit("/moderation")
    moderator.page.get_by_label("Address of the study").fill(owner.page.url)
    _confirm(moderator, moderator.page.get_by_role("region", name="Study"), "Delete")
    record = moderator.page.get_by_role("region", name="Record")
    expect(record).to_contain_text("Study deleted · Author")
    expect(owner.page.get_by_role("heading", name="There is no such study")).to_be_visible()


def test_a_forgotten_password_is_reset_by_code_and_by_link(visitor, server):
    player = visitor(SMALL_PHONE)
    page, name = player.page, member(player)
    code = page.get_by_label("Your code").input_value()
    sign_out(player)
    player.press(page.get_by_role("link", name="I forgot my password"))
    page.get_by_label("Recovery code").fill(code)
    page.get_by_label("Username").fill(name)

    def set_password():
        page.get_by_label("New password").fill("a new password")
        player.press(player.button("Set password and sign in"))

    set_password()
    expect(page.get_by_label("Your code")).not_to_have_value(code)
    player.press(player.button("I have saved it"))
    expect(page.get_by_label("Your code")).to_have_count(0)

    link = admin(server, "reset-password", name, "--site", player.site).splitlines()[0]
    player.tolerate("401|403")
    page.goto(link)
    set_password()
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    page.go_back()
    expect(page.get_by_text("This link works once")).to_be_visible()
    set_password()
    expect(page.get_by_role("alert")).to_contain_text("has been used")
