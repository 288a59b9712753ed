"""Checking a page with axe."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "web" / "node_modules" / "axe-core" / "axe.min.js"

AUDIT = """async (coloursOnly) => {
    // Colours are wrong while they are still changing to those of another theme.
    await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
    const runOnly = coloursOnly ? ['color-contrast', 'link-in-text-block'] : undefined;
    const { violations } = await axe.run({ runOnly, resultTypes: ['violations'], preload: false });
    return violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`));
}"""


def serious_faults(page):
    """Return what axe finds serious or critical on the page as it stands, in both themes."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    faults = []
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        # Only the colours differ between the themes, so the other rules run once.
        faults += [f"{theme}: {fault}" for fault in page.evaluate(AUDIT, theme == "dark")]
    return faults
