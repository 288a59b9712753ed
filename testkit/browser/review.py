"""What a player does on the review page."""

from pathlib import Path

from playwright.sync_api import expect


def open_coach(player):
    """Open the review as it comes, and return where the coach's verdict will be."""
    # The review asks again if it gets there before the archive has the game.
    player.tolerate("status of 409")
    player.press(player.page.get_by_role("link", name="Review", exact=True))
    expect(player.page.get_by_role("slider", name="Evaluation graph")).to_be_visible()
    return player.page.get_by_role("region", name="The coach’s verdict", exact=True)


def open_review(player):
    """Open the review on the engine, with every piece in view."""
    player.tolerate("status of 409")
    player.press(player.page.get_by_role("link", name="Review", exact=True))
    expect(player.page.locator("hb-move-list")).to_be_attached()
    if player.page.get_by_role("radio", name="Engine").count():
        for name in ("Engine", "Whole"):
            player.page.get_by_role("radio", name=name).dispatch_event("click")
    expect(player.page.get_by_role("slider", name="Evaluation graph")).to_be_visible()


def move(player, label):
    return player.page.locator("hb-move-list").get_by_title(label, exact=True)


def comment_on(player, label, text):
    player.press(move(player, label))
    player.press(player.button("Annotate"))
    player.page.get_by_role("textbox", name="Comment").fill(text)
    player.press(player.button("Done"))


def await_save(player):
    expect(player.page.get_by_text("Notes saved.")).to_be_visible()


def export_notes(player):
    player.press(player.button("Export"))
    with player.page.expect_download() as download:
        player.press(player.button("With my notes"))
    return Path(download.value.path()).read_text(encoding="utf-8")
