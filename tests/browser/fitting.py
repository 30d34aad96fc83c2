"""Whether a page fits a large font, or a short screen."""

LARGE_FONT, SHORT = 32, (375, 553)
CRAMPED = [((360, 640), LARGE_FONT), (SHORT, 16)]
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


def resize(page, size):
    """Returns once the page has been drawn at that size."""
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def overflow(page):
    """The pixels by which the page, a dialog or a list scrolls sideways."""
    return page.evaluate(
        """Math.max(...[...document.querySelectorAll("html, #page, dialog, .feed")]
            .map((box) => box.scrollWidth - box.clientWidth))"""
    )


def gap(one, other):
    """The pixels between two elements: negative if they overlap."""
    boxes = one.bounding_box(), other.bounding_box()
    return max(
        after[start] - before[start] - before[length]
        for before, after in (boxes, boxes[::-1])
        for start, length in (("x", "width"), ("y", "height"))
    )
