import re

from playwright.sync_api import expect

from testkit.browser.files import paste
from testkit.browser.player import FOOLS_MATE, PHONE, play
from testkit.browser.review import open_coach

# White takes a pawn and loses one, and is then checked along the e-file.
EXCHANGE = ("e2e4", "d7d5", "e4d5", "d8d5", "a2a3", "d5e5")


def step(player, plies):
    for _ in range(plies):
        player.page.keyboard.press("ArrowRight")


def test_a_table_game_gets_fair_verdicts_and_a_heat_map(match):
    white, black = match(rules="Table")
    expect(white.button("Any?")).to_have_count(0)
    play(white, black, *FOOLS_MATE)

    verdict = open_coach(white)
    step(white, 1)
    expect(verdict).to_contain_text("Sound")
    white.sees("e7", "enemy 100% likely")
    white.sees("e5")

    counts = white.page.get_by_role("table", name="The coach’s verdicts")
    white.press(counts.get_by_title("Go to White's next unlucky move"))
    expect(verdict).to_contain_text("2. g4")

    white.press(white.page.get_by_role("radio", name="Engine"))
    expect(white.page.locator(".heat")).to_have_count(0)


def test_berkeley_answers_any_and_places_captures_and_checks(visitor):
    white, black = visitor(PHONE), visitor()
    link = white.invite(rules="Berkeley")
    black.page.goto(link)
    black.press(black.page.locator(".board-cover").get_by_role("button", name="Berkeley rules"))
    expect(black.page.get_by_role("dialog")).to_contain_text("Once a turn you may ask")
    black.accept(link)

    white.wait_for_turn()
    white.type("any")
    expect(black.calls.last).to_have_text("White asked “Any?” — no pawn can capture")
    expect(white.button("Any?")).to_be_hidden()
    white.press(white.square("g2"))
    expect(white.page.locator(".square.hint")).to_have_count(2)
    white.type("g2h3")
    expect(black.calls.last).to_have_text("White — nonsense")
    white.sees("h3", "refused")
    play(white, black, *EXCHANGE[:2])

    white.press(white.button("Any?"))
    expect(white.prompt).to_contain_text("Take with a pawn")
    white.press(white.square("e4"))
    expect(white.page.locator(".square.hint")).to_have_count(2)
    white.press(white.square("d5"))
    expect(black.calls.last).to_have_text("White captured on d5")
    black.sees("d5", "last capture")
    expect(white.page.locator(".tally")).to_contain_text("1 of unknown kind")

    play(black, white, *EXCHANGE[3:])
    expect(white.calls.last).to_have_text("White is in check on the file")
    expect(white.page.locator(".square.checker")).to_have_count(7)
    expect(black.page.locator(".square.checker")).to_have_count(0)
    white.resign()

    verdict = open_coach(white)
    step(white, len(EXCHANGE))
    expect(verdict).to_contain_text("Black to win")
    expect(white.page.locator(".square.checker")).to_have_count(7)
    expect(white.page.locator(".heat")).to_have_count(0)
    expect(white.page.locator("hb-move-list")).not_to_contain_text("[%")


def test_wild_16_keeps_tries_private_and_counts_pawn_captures(visitor):
    white, black = visitor(), visitor()
    link = white.invite(rules="Wild 16")
    black.accept(link)
    white.wait_for_turn()
    white.type("g2h3")
    expect(white.calls.last).to_have_text("White — illegal move")
    play(white, black, *EXCHANGE[:2])
    expect(white.prompt).to_contain_text("Black moved. White has 1 pawn capture.")
    expect(black.page.get_by_role("log")).not_to_contain_text("illegal")

    play(white, black, *EXCHANGE[2:4], "b1c3", "a7a6", "c3d5")
    expect(black.calls.last).to_have_text("White captured a piece on d5")
    expect(white.page.locator(".tally .captured")).to_contain_text("1 piece")
    black.resign()

    verdict = open_coach(white)
    step(white, 3)
    expect(verdict).to_contain_text("exd5")
    moderator = white.page.get_by_role("region", name="The moderator said")
    expect(moderator).to_contain_text("White captured a pawn on d5")
    expect(white.square("d5")).to_have_class(re.compile("capture"))

    white.visit("/games")
    expect(white.page.locator(".game-row")).to_contain_text("Blind (Wild 16)")

    white.page.go_back()
    white.press(white.button("Export"))
    with white.page.expect_download() as download:
        white.press(white.button("With my notes"))
    white.visit("/import")
    paste(white, download.value.path().read_text())
    expect(moderator).to_contain_text("Tried g2–h3, unheard by the other side")
    expect(white.page.locator("hb-move-list")).not_to_contain_text("[%")


def test_quick_pairing_lists_the_chosen_rules(visitor):
    seeker, passer_by = visitor(), visitor()
    seeker.visit("/lobby")
    seeker.press(seeker.page.get_by_role("radio", name="Wild 16"))
    seeker.press(seeker.button("Find an opponent"))
    expect(seeker.prompt).to_contain_text("Waiting for an opponent")

    passer_by.visit("/lobby")
    challenges = passer_by.page.get_by_role("region", name="Open challenges")
    expect(challenges).to_contain_text("Blind (Wild 16)")
    seeker.press(seeker.button("Call off"))
    expect(seeker.prompt).to_contain_text("Game called off")
