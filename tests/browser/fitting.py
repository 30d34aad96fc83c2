"""Whether a page fits a large font, or a short screen."""

CRAMPED = [((360, 640), 32), ((375, 553), 16)]
"""Screens, each with the browser's font size."""


def with_font(page, size):
    """As if the browser's own setting were `size` pixels."""
    session = page.context.new_cdp_session(page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
    page.reload()
    return page


def spilling(page, within="main"):
    """What sticks out of the screen sideways, and the buttons whose words don't fit them."""
    return page.locator(within).evaluate(
        """(root) => [...root.querySelectorAll("*:not(svg *, .unseen, .cube, h1)")]
            .filter((each) => {
                const { left, right, width } = each.getBoundingClientRect();
                const out = left < -1 || right > document.documentElement.clientWidth + 1;
                const cut = each.scrollWidth > each.clientWidth + 2;
                return width > 1 && (out || (cut && each.matches("button:not(.hinted)")));
            })
            .map((each) => each.outerHTML.slice(0, 90))"""
    )
