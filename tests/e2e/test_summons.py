"""A player is called when a game begins out of their sight."""

import re

from playwright.sync_api import expect

from testkit.browser.accounts import member

# A headless browser has no background, and no speaker.
SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
}"""
COUNT_TONES = """() => {
    const { start } = OscillatorNode.prototype;
    window.tones = 0;
    OscillatorNode.prototype.start = function (at) { window.tones += 1; start.call(this, at); };
}"""
NOTIFICATIONS = """async (count) => {
    const worker = await navigator.serviceWorker.ready;
    for (;;) {
        const shown = await worker.getNotifications();
        if (shown.length === count) return shown.map(({ body }) => body);
        await new Promise((resolve) => setTimeout(resolve, 50));
    }
}"""


def test_a_pairing_calls_a_background_tab_and_rings_on_another_page(visitor, server):
    hidden, organiser = visitor(permissions=["notifications"]), visitor()
    hidden.site = server.url  # notifications need a secure origin
    member(hidden)
    name = member(organiser)
    organiser.visit("/tournaments/new")
    organiser.page.get_by_label("Name").fill("Cup")
    organiser.press(organiser.button("Create the tournament"))
    organiser.press(organiser.button("Join"))
    hidden.visit(organiser.page.url.removeprefix(organiser.site))
    hidden.press(hidden.button("Join"))
    expect(hidden.page.get_by_text("opens by itself")).to_be_visible()
    elsewhere = organiser.another_tab()
    elsewhere.visit("/lobby")
    elsewhere.press(elsewhere.page.get_by_role("link", name="My games"))
    for page in (hidden.page, elsewhere.page):
        page.evaluate(COUNT_TONES)
    for page in (hidden.page, organiser.page):
        page.evaluate(SET_HIDDEN, True)
    organiser.press(organiser.button("Start now"))

    news = f"Your game against {name} has begun"
    expect(hidden.page).to_have_title(re.compile(news))
    assert hidden.page.evaluate(NOTIFICATIONS, 1) == [news]
    for page in (hidden.page, elsewhere.page):
        page.wait_for_function("() => window.tones > 0")
    expect(elsewhere.page.get_by_role("link", name="has begun")).to_be_visible()
    # Its player is looking at another tab of the site.
    expect(organiser.page).to_have_title(re.compile("^(Your move|White to move)"))

    hidden.page.evaluate(SET_HIDDEN, False)
    expect(hidden.page).to_have_title(re.compile("^(Your move|White to move)"))
    assert hidden.page.evaluate(NOTIFICATIONS, 0) == []
