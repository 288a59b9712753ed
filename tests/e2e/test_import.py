from playwright.sync_api import expect

from testkit.browser.files import MISSED_MATE, drop, paste, pick

ILLEGAL = '[White "Leaping king"]\n\n1. e4 e5 2. Ke3 *\n'


def test_a_bad_game_is_reported_and_the_good_one_comes_in(visitor):
    player = visitor()
    player.visit("/")
    player.press(player.page.get_by_role("link", name="import a PGN"))
    pick(player, "club.pgn", f"{MISSED_MATE}\n{ILLEGAL}".encode("utf-16"))

    problem = player.page.get_by_label("Problems").get_by_role("listitem")
    expect(problem).to_contain_text("Game 2, line 10")
    expect(problem).to_contain_text("Ke3")
    player.press(player.page.get_by_role("link", name="Early queen"))
    expect(player.page.locator("hb-move-list")).to_contain_text("Nxh5")


def test_each_dropped_file_has_its_own_report(visitor):
    player = visitor()
    player.tolerate("status of 422")
    player.visit("/import")
    drop(player, {"bad.pgn": ILLEGAL, "empty.pgn": "", "good.pgn": MISSED_MATE})
    expect(player.page.get_by_role("status")).to_have_text(
        ["No game came in", "Not imported", "1 game came in"]
    )


def test_a_single_pasted_game_opens_at_once(visitor):
    player = visitor()
    player.visit("/import")
    paste(player, "1. d4 d5 2. c4")
    expect(player.page.locator("hb-move-list")).to_contain_text("c4")


def test_a_second_import_says_which_games_were_there(visitor):
    player = visitor()
    reports = player.page.locator(".reports")
    player.visit("/import")
    for text, summary in (
        ("1. e4 * 1. d4 *", "2 games came in"),
        ("1. e4 * 1. d4 *", "No new game: 2 were already here"),
        ("1. e4 * 1. c4 *", "1 game came in, and 1 was already here"),
    ):
        paste(player, text)
        expect(reports).to_contain_text(summary)


def test_try_again_sends_what_has_been_mended(visitor, tmp_path):
    player = visitor()
    page, reports = player.page, player.page.locator(".reports")
    player.tolerate("status of 422")
    player.visit("/import")
    (file := tmp_path / "club.pgn").write_text(ILLEGAL)
    page.locator("input[type=file]").set_input_files(file)
    expect(reports).to_contain_text("Ke3")
    file.write_text(MISSED_MATE)
    player.press(player.button("Try again"))
    expect(reports).to_contain_text("This file has been changed or moved since you chose it.")
    expect(player.button("Choose it again")).to_be_visible()

    page.get_by_label("Your side").select_option("The one with my name")
    page.get_by_label("Your name in the file").fill("Nobody")
    paste(player, ILLEGAL)
    expect(reports).to_contain_text("Ke3")
    page.get_by_label("Or paste PGN").fill(MISSED_MATE)
    player.press(player.button("Try again"))
    expect(reports).to_contain_text("“Nobody” fits neither player or both, so no side is set")

    player.press(page.get_by_role("link", name="Early queen"))
    expect(page.locator("hb-move-list")).to_be_visible()
    page.go_back()
    page.get_by_label("Your name in the file").fill("careless")
    page.get_by_label("Rules, if").select_option("Berkeley")
    player.press(player.button("Try again"))
    expect(reports).to_contain_text("1 game is here under other rules")
    player.visit("/games")
    expect(page.get_by_role("img", name="As Black")).to_have_count(1)
    expect(page.locator(".game-row")).to_have_count(1)
