"""Using the home page."""


def unfold(page):
    page.locator("#more > summary").click()
    return page


def way_in(page, label, game="Groove"):
    """One of its buttons, once that game is chosen."""
    page.get_by_role("radio", name=game).check()
    return (unfold(page) if label == "Play a bot" else page).get_by_role("button", name=label)
