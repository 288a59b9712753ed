"""Checking a page with axe."""

from pathlib import Path

from testkit.browser.player import DESKTOP, SMALL_PHONE

AXE = Path(__file__).parents[2] / "web" / "node_modules" / "axe-core" / "axe.min.js"

AUDIT = """async () => {
    // Colours are wrong while they are still changing to those of another theme.
    await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
    const { violations } = await axe.run({ resultTypes: ['violations'], preload: false });
    return violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`));
}"""


def serious_faults(page):
    """Return what axe finds serious or critical: dark on a phone, and light on a desktop."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    size, faults = page.viewport_size, []
    for device, theme in ((SMALL_PHONE, "dark"), (DESKTOP, "light")):
        page.set_viewport_size(device["viewport"])
        page.emulate_media(color_scheme=theme)
        faults += [f"{theme}: {fault}" for fault in page.evaluate(AUDIT)]
    page.set_viewport_size(size)
    return faults
