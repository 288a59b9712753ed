import re

import pytest
from playwright.sync_api import expect

from testkit.browser.player import DESKTOP, PHONE

CACHED_PATHS = """async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    const requests = await Promise.all(stores.map((store) => store.keys()));
    return requests.flat().map(({ url }) => new URL(url).pathname);
}"""


@pytest.fixture
def installed(visitor, server):
    """Make players whose pages the service worker controls. It needs loopback or https."""

    def install(device=DESKTOP, *, at=server, **options):
        player = visitor(device, **options)
        player.site = at.url
        player.visit("/")
        player.page.evaluate(
            """() => navigator.serviceWorker.controller ? null : new Promise((resolve) =>
                navigator.serviceWorker.addEventListener('controllerchange', () => resolve()))"""
        )
        return player

    return install


def test_the_manifest_is_sound_and_its_icons_have_their_sizes(installed):
    page = installed(PHONE).page
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    manifest = page.request.get(found["url"]).json()
    assert manifest["display"] == "standalone"
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in manifest["icons"]}

    measure = """async (src) => {
        const image = await createImageBitmap(await (await fetch(src)).blob());
        return `${image.width}x${image.height}`;
    }"""
    for icon in manifest["icons"]:
        assert page.evaluate(measure, icon["src"]) == icon["sizes"]
    for_ios = page.locator("link[rel=apple-touch-icon]").get_attribute("href")
    assert page.evaluate(measure, for_ios) == "180x180"


def test_the_title_bar_follows_the_chosen_theme(visitor):
    player = visitor(PHONE, color_scheme="light")
    player.visit("/")
    player.press(player.button("Switch between light and dark"))
    expect(player.page.locator("meta[name=theme-color][media=all]")).to_have_attribute(
        "content", "#161512"
    )
    expect(player.page.locator("html")).to_have_css("background-color", "rgb(22, 21, 18)")


def test_without_the_server_a_game_gives_way_to_a_notice_that_keeps_trying(installed, own_server):
    player = installed(PHONE, at=own_server)
    player.tolerate("ERR_CONNECTION|WebSocket")
    player.challenge_bot()
    player.move("e2e4")
    player.wait_for_turn()
    assert player.page.evaluate(CACHED_PATHS) == ["/offline"]

    own_server.stop()
    player.page.reload()
    expect(player.page.get_by_role("heading")).to_have_text("Halfboard cannot be reached")

    own_server.start()
    player.sees("e4", "white pawn")


def test_a_page_left_open_over_a_release_loads_the_new_client(visitor):
    player = visitor()
    player.tolerate("status of 404")
    player.visit("/lobby")
    expect(player.page.get_by_role("heading", name="Lobby")).to_be_visible()

    # The old release's files are gone, until the page asks for the front page again.
    is_old = True

    def serve(route):
        nonlocal is_old
        is_old = is_old and not route.request.is_navigation_request()
        route.fulfill(status=404) if is_old else route.continue_()

    player.page.route(re.compile(r"/assets/.*\.js$|/games$"), serve)
    player.press(player.page.get_by_role("link", name="My games"))
    expect(player.page.get_by_role("heading", name="No finished games yet")).to_be_visible()
    assert not is_old
