"""What can be wrong with how a page looks."""

from playwright.sync_api import expect

from tests.browser.harness import violations


def flaws(page):
    """What axe finds in either theme, and anything that is wider than the screen."""
    found = []
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        expect(page.locator(f"html[data-theme={theme}]")).to_be_attached()
        found += violations(page)
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append("the page scrolls sideways")
    return found
