from playwright.sync_api import expect

from testkit.browser.player import PHONE

SHORT_PHONE = {**PHONE, "viewport": {"width": 360, "height": 560}}


def test_play_a_bot_now_keeps_all_that_was_entered(visitor):
    player = visitor(SHORT_PHONE)
    page = player.page
    player.visit("/")
    expect(page.get_by_text("Kriegspiel").first).to_be_in_viewport()
    expect(player.button("Play a bot now")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("radio", name="Recon bot Strength")).not_to_be_checked()

    player.choose(opponent="Scout", name="Ines", fen="4k3/7p/8/8/8/8/8/R3K3 w - - 0 1")
    player.press(player.button("Play a bot now"))
    player.sees("a1", "white rook")
    player.sees("a2")
    for name in ("Ines", "Scout"):
        expect(page.locator("hb-game-page")).to_contain_text(name)


def test_a_link_is_found_with_the_end_of_its_sentence_after_it(visitor):
    host, friend = visitor(), visitor()
    link = host.invite()
    for ending in (".", ".)", "”,"):
        friend.page.goto(link + ending)
        expect(friend.button("Take the seat")).to_be_visible()
        expect(friend.page).to_have_url(link)
    friend.visit("/?invite=ines.")
    expect(friend.button("Challenge ines")).to_be_visible()
