from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from testkit.browser.accessibility import serious_faults
from testkit.browser.accounts import member
from testkit.browser.player import FOOLS_MATE, PHONE, play


def seated(*players):
    """Return the two who have a game, White first, once both are at its board."""
    for player in players:
        expect(player.entry).to_be_visible()
    is_white = players[0].prompt.get_by_text("Your move").count()
    return players if is_white else players[::-1]


def test_an_organiser_runs_a_round_robin_to_its_end(visitor):
    organiser, second, third = visitor(), visitor(PHONE), visitor()
    names = [member(player) for player in (organiser, second, third)]
    organiser.visit("/lobby")
    organiser.press(organiser.page.get_by_role("link", name="Tournaments"))
    organiser.press(organiser.page.get_by_role("link", name="Organise one"))
    organiser.page.get_by_label("Name").fill("<b>Club</b> night")
    organiser.press(organiser.page.get_by_role("radio", name="Round robin"))
    assert serious_faults(organiser.page) == []
    organiser.press(organiser.button("Create the tournament"))
    expect(organiser.page.get_by_role("heading", level=1)).to_have_text("<b>Club</b> night")
    link = organiser.page.url

    standings = organiser.page.get_by_role("table", name="Standings")
    for player, name in zip((organiser, second, third), names, strict=True):
        player.page.goto(link)
        player.press(player.button("Join"))
        expect(standings).to_contain_text(name)
    expect(second.button("Start now")).to_have_count(0)
    organiser.press(organiser.button("Start now"))

    # With three players, the first to join sits out the first round.
    white, black = seated(second, third)
    expect(white.prompt).to_contain_text("first move")
    play(white, black, *FOOLS_MATE)

    expect(organiser.entry).to_be_visible()
    third.press(third.page.get_by_role("link", name="Tournament", exact=True))
    expect(third.page.get_by_text("Round 2 of 3")).to_be_visible()
    second.press(second.page.get_by_role("link", name="Next game"))
    expect(second.entry).to_be_visible()
    second.resign()

    expect(third.entry).to_be_visible()
    organiser.press(organiser.page.get_by_role("link", name="Next game"))
    expect(organiser.entry).to_be_visible()
    organiser.resign()
    organiser.page.goto(link)
    expect(organiser.page.get_by_text(f"Won by {names[2]}")).to_be_visible()
    rows = standings.get_by_role("row")
    expect(rows.nth(1)).to_contain_text(names[2])
    crosstable = organiser.page.get_by_role("table", name="Crosstable")
    expect(crosstable.get_by_role("row").nth(1).get_by_role("link")).to_have_text(["1", "1"])
    assert serious_faults(organiser.page) == []
    with organiser.page.expect_download() as download:
        organiser.press(organiser.page.get_by_role("link", name="PGN"))
    assert download.value.path().read_text().count("[Event ") == 3


def test_a_weekly_tournament_is_in_its_organisers_time_zone(visitor):
    organiser = visitor(PHONE, timezone_id="Europe/Berlin")
    member(organiser)
    organiser.visit("/tournaments/new")
    organiser.page.get_by_label("Name").fill("Club night")
    day = datetime.now(UTC) + timedelta(days=2)
    organiser.page.get_by_label("Start").fill(f"{day:%Y-%m-%d}T19:00")
    organiser.press(organiser.page.get_by_role("switch", name="Weekly"))
    with organiser.page.expect_response("**/api/v1/tournaments/*") as details:
        organiser.press(organiser.button("Create the tournament"))
    assert details.value.json()["timeZone"] == "Europe/Berlin"
