"""What can be wrong with how a page looks."""

from tests.browser.harness import appears, violations


def in_either_theme(page):
    """What axe finds. The themes differ by their colours alone."""
    found = []
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        appears(page, f"html[data-theme={theme}]")
        found += violations(page, colours_only=theme == "dark")
    return found


def flaws(page):
    """What axe finds in either theme, and anything that is wider than the screen."""
    found = in_either_theme(page)
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append("the page scrolls sideways")
    return found
