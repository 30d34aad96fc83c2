"""What a player does with a page: taps, key presses, and the ways to the room's dialogs."""

from playwright.sync_api import expect

from tests.browser.harness import WITH_FAKE_TIME, appears
from tests.support.scenes import sensible
from tests.support.servers import wait_until

MOST_TABS = 80
DOUBLE_TAP = 900
"""Milliseconds for which a button that appears under a finger ignores it."""
_MENU_GROUPS = {
    **dict.fromkeys(("info", "lock", "alert"), "book"),
    **dict.fromkeys(("sliders", "robot", "device", "pencil", "erase"), "sliders"),
}
_MIDDLE_IF_READY = """(control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    const ready = width && !control.matches(":disabled, [aria-disabled=true], [data-early]");
    return ready && [x + width / 2, y + height / 2];
}"""
_GUARDED = "(control) => control.matches('[data-asleep], [data-early]')"


def key(page, name):
    """A button of the board, the tray or the bar."""
    return page.locator(f"button[data-key='{name}']")


def part(page, name):
    """A card, a form or a notice."""
    return page.locator(f"[data-key='{name}']")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def piece(page, name):
    return page.locator(f".piece[data-key={name}]")


def tap(locator):
    """A finger on the middle of a control, and so on whatever may cover it."""
    page = locator.page

    def ready():
        nonlocal spot
        if page.context in WITH_FAKE_TIME and locator.evaluate(_GUARDED):
            page.clock.fast_forward(DOUBLE_TAP)
        return (spot := locator.evaluate(_MIDDLE_IF_READY))

    if not (spot := locator.evaluate(_MIDDLE_IF_READY)):
        wait_until(ready, locator)
    page.touchscreen.tap(*spot)


def double_tap(locator, then):
    """Tap a control, wait for `then` to appear, under the finger, and tap again at once.

    The page's clock must be installed: it stands still between the taps.
    """
    page = locator.page
    locator.tap(trial=True)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    spot = centre(locator)
    page.touchscreen.tap(*spot)
    expect(then).to_be_visible()
    box = then.bounding_box()
    assert 0 < spot[0] - box["x"] < box["width"] and 0 < spot[1] - box["y"] < box["height"]
    page.touchscreen.tap(*spot)
    page.clock.resume()


def press(locator):
    """Reach a control with the Tab key, the short way round, and press Enter."""
    expect(locator).to_be_enabled()
    way = """(target) => target === document.activeElement ? "Enter"
        : document.activeElement.compareDocumentPosition(target) & 4 ? "Tab" : "Shift+Tab" """
    control = locator.element_handle()
    for _ in range(MOST_TABS):
        stroke = control.evaluate(way)
        locator.page.keyboard.press(stroke)
        if stroke == "Enter":
            return
    raise AssertionError(f"the keyboard can't reach {locator}")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def shows(page, ply):
    appears(page, f".board[data-ply='{ply}']")


def _groove(page, action, use):
    if "pawn" not in action:
        return use(key(page, action["type"]))
    if action["type"] == "groove":
        use(key(page, "groove"))
    if action["type"] != "place":
        use(key(page, action["pawn"]))
    use(key(page, f"to-{action['to']}"))
    confirmation = key(page, f"confirm-{action.get('steps', action['type'])}")
    return use(confirmation) if confirmation.count() else None


def _loufok(page, action, use):
    kind, own = action["type"], action.get("piece")
    buttons = {
        "roll": [f"roll-{action.get('dice')}"],
        "attack": ["card-attack", f"world-{own}"],
        "defend": ["card-defence", f"world-{own}"],
        "leg": [own, f"to-{action.get('to')}"],
        "pass": [*(f"card-{card}" for card in action.get("discard", ())), "pass"],
        "undo": ["undo"],
    }
    for name in buttons[kind]:
        use(key(page, name))


MOVES = {"groove": _groove, "loufok": _loufok}


def choose(page, view, action=None, use=tap):
    """Make an action on the page of the actor whose view this is: by default, a sensible one."""
    shows(page, view["state"]["ply"])
    action = action or sensible(view)["action"]
    MOVES[view["game"]](page, action, use)


def twin(site, page):
    """A protocol client with the page's cookie, to know what the page should be showing."""
    cookies = "; ".join(f"{cookie['name']}={cookie['value']}" for cookie in page.context.cookies())
    return site.connect(page.url.rpartition("/")[2], headers={"Cookie": cookies}, guide=True)


def agrees(page, state):
    """The pieces of a page, or of one of its figures, stand where the state has them."""
    expect(page.locator(f".board[data-ply='{state['ply']}']")).to_be_attached()
    drawn = page.locator(".piece").evaluate_all(
        "all => all.map(p => [p.dataset.key, p.dataset.at])"
    )
    assert dict(drawn) == state.get("pawns", state.get("pieces"))


def come_in(page, name):
    """Through the door, with the keyboard's Enter. During a game, the door is behind the chat."""
    appears(page, ".door, [data-key=introduce]")
    if key(page, "introduce").count():
        key(page, "introduce").click()
    page.locator(".door input").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator(".door")).to_have_count(0)
    return page


def open_chat(page):
    opener = page.locator("#open-chat")
    opener.wait_for(state="attached")
    if opener.is_visible() and opener.get_attribute("aria-expanded") == "false":
        page.click("#open-chat")
    return page.locator("#side")


def close_chat(page):
    key(page, "close").click()


def say(page, text):
    page.locator(".entry input").fill(text)
    page.keyboard.press("Enter")


def from_menu(page, icon):
    """Choose an item by its icon, which is the same in every language. Gives the next dialog."""
    key(page, "menu").click()
    for each in filter(None, (_MENU_GROUPS.get(icon), icon)):
        page.locator(f"dialog[open] .menu button:has(use[href$='#{each}'])").click()
    return page.locator("dialog[open]")


def remembered(page, name):
    return page.evaluate("name => JSON.parse(localStorage.getItem(`tablee.${name}`))", name)


def placing_by_hand(page):
    """Captured pawns wait for a choice, so a protocol client can play the page's seat too."""
    page.evaluate("localStorage.setItem('tablee.place', 'false')")
    return page


def set_hidden(page, hidden):
    """A headless tab is never hidden, so say that it is."""
    page.evaluate(
        """(hidden) => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )
