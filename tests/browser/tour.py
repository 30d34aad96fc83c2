"""Every screen and dialog, one after the other, in any language and at any size."""

from playwright.sync_api import Locator, expect

from tests.browser import hands
from tests.browser.hands import from_menu, key
from tests.browser.positions import GROOVE_MIDGAME, loufok_midgame
from tests.support import scenes

LONG_NAME = "Marie-Amélie de La Tour-Maubourg"
SACRIFICE = {"type": "groove", "pawn": "green3", "to": "e1"}


def _dialog(page, name):
    expect(page.locator("dialog[open]")).to_be_visible()
    yield name
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)


def outside(site, visitors, page):
    page.goto("/r/nowhere")
    yield "no such room"
    listed = site.host("loufok", name=LONG_NAME, listed=True, clock=60)
    page.goto(f"/r/{listed.room}")
    page.locator(".door button").first.click()
    yield "door"
    hands.come_in(page, "Li")
    expect(page.locator(".qr")).to_be_visible()
    yield "guest's waiting room"
    host = site.host(players=4, listed=True)
    site.join(host.room, LONG_NAME)
    visitors.enter(host, page)
    expect(page.locator(".qr")).to_be_visible()
    page.locator("[data-key=rules] summary").click()
    yield "host's waiting room"
    page.locator(".place.free button").first.click()
    yield from _dialog(page, "filling a seat")
    key(page, "rename").click()
    yield from _dialog(page, "renaming")
    key(page, "remove").click()
    yield from _dialog(page, "removing")
    site.host(listed=True)
    page.goto("/")
    expect(page.locator("#listed")).to_be_visible()
    yield "home"
    for summary in ("#more > summary", "#listed summary"):
        page.click(summary)
    yield "home, unfolded"
    page.click("#settings")
    yield from _dialog(page, "settings")


def groove(site, visitors, page):
    """The states of a game, each with something for the viewer to do."""
    visitors.enter(site.playing(name=LONG_NAME)[0], page)
    yield "roll"
    green, red, _, blue = site.playing(position=GROOVE_MIDGAME, clock=600, hints=True)
    red.do("alliance", op="offer", seat="green")
    green.do("alliance", op="accept", seat="red")
    visitors.enter(green, page)
    key(page, "green1").click()
    yield "moving"
    key(page, "to-h5").click()
    yield "bomb"
    key(page, "cancel").click()
    hands.choose(page, green.sync().view, SACRIFICE, use=Locator.click)
    hands.shows(page, 1)
    key(page, "green1").click()
    yield "groove"
    green.sync().act({"type": "undo"}).act({"type": "move", "pawn": "green1", "to": "i5"})
    site.server.advance(61)
    expect(page.locator("[data-key=stalled]")).to_be_visible()
    yield "stalled"
    page.context.clear_cookies()
    visitors.enter(blue, page)
    yield "placing"
    visitors.enter(scenes.finished(site, 4)[0], page)
    yield "ending"


def loufok(site, visitors, page):
    south, north = site.playing("loufok", position=loufok_midgame(), name=LONG_NAME)
    visitors.enter(south, page)
    yield "preparing"
    key(page, "card-attack").click()
    yield "attacking"
    page.context.clear_cookies()
    visitors.enter(north, page)
    yield "waiting"
    move = loufok_midgame(phase="move", dice=[6, 6])
    south, _ = site.playing("loufok", position=move)
    visitors.enter(south.act({"type": "leg", "piece": "south2", "to": "d3"}), page)
    key(page, "south1").click()
    yield "legs"
    hand = {"attack": 0, "defence": 7, "diagonal": 1, "straight": 0}
    visitors.enter(site.playing("loufok", position={**move, "hand": hand})[0], page)
    key(page, "card-defence").click()
    yield "passing"


def negotiating(site, visitors, page):
    position = scenes.about_to_capture(victim="blue1")
    green, red, yellow, blue = site.playing(position=position, rules={"victory": "allies"})
    red.do("alliance", op="offer", seat="green", rounds=3, strikes={"green": "blue", "red": "blue"})
    green.do("alliance", op="accept", seat="red")
    yellow.do("chat", text="Look", marks=[{"from": "f6", "to": "f7"}])
    blue.do("alliance", op="offer", seat="green", rounds=2, strikes={"blue": "yellow"})
    visitors.enter(green, page)
    expect(key(page, "accept")).to_be_enabled()
    yield "an offer, and a promise that is due"
    key(page, "counter").click()
    yield from _dialog(page, "terms")
    hands.choose(
        page, green.sync().view, {**scenes.CAPTURE, "pawn": "green2", "to": "g5"}, use=Locator.click
    )
    yield from _dialog(page, "breaking a promise")
    hands.open_chat(page)
    key(page, "point").click()
    expect(key(page, "cursor")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".drafted button")).to_be_visible()
    yield "pointing"
    green.act(scenes.CAPTURE)
    hands.shows(page, 1)
    page.locator(".message .marks").click()
    expect(page.locator("dialog .board")).to_be_visible()
    yield from _dialog(page, "an old position")


def around_the_table(site, visitors, page):
    green, red, yellow, blue = site.playing(position=scenes.about_to_capture())
    site.watch(green.room)
    for other in (red, blue):
        other.do("alliance", op="offer", seat="green")
    green.do("alliance", op="accept", seat="red").do("chat", text="Hello")
    yellow.do("chat", text="Psst", to="green").do("chat", phrase="stop", about="green")
    visitors.enter(green, page)
    hands.choose(page, green.sync().view, scenes.CAPTURE, use=Locator.click)
    yield from _dialog(page, "betrayal")
    key(page, "menu").click()
    yield from _dialog(page, "menu")
    for icon, ready in (("share", ".qr"), ("device", ".qr"), ("people", "ul + h3 + ul")):
        expect(from_menu(page, icon).locator(ready)).to_be_visible()
        yield from _dialog(page, icon)
    for icon in ("list", "info", "lock", "flag", "erase"):
        from_menu(page, icon)
        yield from _dialog(page, icon)
    hands.open_chat(page).locator("select").select_option(index=1)
    page.click("#phrases")
    yield "chat"
    page.click("#tab-moves")
    yield "moves"
    players = site.playing()
    visitors.enter(players[0], page).goto("/")
    scenes.play(players, 4)
    page.go_back()
    page.locator("[data-key=missed] .primary").click()
    yield from _dialog(page, "missed moves")
    players[1].do("resign")
    page.locator("#cover .primary").click()
    yield from _dialog(page, "next game")
    from_menu(page, "crown")
    yield from _dialog(page, "score")
    south, north = site.playing("loufok")
    visitors.enter(south, visitors.enter(north, page))
    expect(page.locator("#cover .curtain")).to_be_visible()
    yield "curtain"
    from_menu(page, "erase")
    yield from _dialog(page, "who holds the device")
    hands.open_chat(page)
    yield "chat behind the curtain"
