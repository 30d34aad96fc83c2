import pytest
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.hands import agrees, button, choose, come_in, key, press, twin
from tests.browser.harness import DESKTOP
from tests.browser.home import unfold, way_in
from tests.support.scenes import sensible


def seat_everyone(site, visitors, game, names):
    """From the home page to a full waiting room. Gives each seat's page and client."""
    host = visitors.open("/", fake_time=True)
    host.get_by_label("Your name").fill(names[0])
    create = way_in(host, "Play with friends", game)
    if len(names) > 2:
        unfold(host).get_by_text(f"{len(names)} players").tap()
    create.tap()
    link = host.get_by_label("The room’s link").input_value()
    pages = [host, *(come_in(visitors.open(link, fake_time=True), name) for name in names[1:])]
    clients = [twin(site, hands.placing_by_hand(page)) for page in pages]
    return link, {c.seat: page for c, page in zip(clients, pages, strict=True)}, clients


def settle(clients, ply):
    for client in clients:
        client.until(lambda c: c.view.get("state", {"ply": -1})["ply"] >= ply)


def ally(pages, clients, seat, other):
    hands.open_chat(pages[seat]).locator(f".pact[data-seat={other}] .grow").tap()
    button(hands.open_chat(pages[other]), "Accept").tap()
    for page in (pages[seat], pages[other]):
        expect(page.locator(".line.accept").last).to_contain_text("are now allies")
        hands.close_chat(page)
    for client in clients:
        client.until(lambda c: [seat, other] in c.view["alliances"])


def treachery(view):
    """The legal actions that hit an ally."""
    allies = {seat for pair in view["alliances"] if view["you"] in pair for seat in pair}
    previews = zip(view["legal"], view["guide"]["previews"], strict=True)
    return [action for action, preview in previews if allies & set(preview.get("harms", ()))]


def skip_to_the_finish(pages, clients):
    """The middle of a long race is more of the same, so it is played with the pages away."""
    for page in pages:
        page.goto("about:blank")
    while clients[0].view["status"] == "playing":
        actor = next(client for client in clients if client.view["legal"])
        if any(preview.get("wins") for preview in actor.view["guide"]["previews"]):
            break
        ply = actor.state["ply"]
        actor.do("act", **sensible(actor.view))
        settle(clients, ply + 1)
    for page in pages:
        page.goto(f"/r/{clients[0].room}")


def test_four_play_groove_by_taps_with_a_spectator_an_alliance_a_betrayal_and_a_reload(
    site, visitors
):
    link, pages, clients = seat_everyone(site, visitors, "Groove", ["Zoé", "Li", "Noor", "Émile"])
    pages["green"].get_by_label("Who starts?").select_option(label="Noor")
    button(pages["green"], "Start the game").tap()
    settle(clients, 0)
    assert clients[0].state["actor"] == "yellow"
    spectator = come_in(visitors.open(link), "Sam")
    ally(pages, clients, "green", "red")
    ally(pages, clients, "yellow", "blue")
    expect(spectator.locator(".player[data-seat=red]")).to_contain_text("allied with Zoé")

    betrayed = skipped = False
    while clients[0].view["status"] == "playing":
        actor = next(client for client in clients if client.view["legal"])
        page, ply = pages[actor.seat], actor.state["ply"]
        if ply == 30:
            page.reload()
            agrees(page, actor.state)
        if betrayals := treachery(actor.view):
            choose(page, actor.view, betrayals[0])
            page.get_by_role("dialog").get_by_role("button", name="Betray").tap()
            betrayed = True
        else:
            choose(page, actor.view)
        settle(clients, ply + 1)
        if betrayed and ply >= 30 and not skipped:
            skipped = True
            skip_to_the_finish([*pages.values(), spectator], clients)

    final = clients[0].state
    winner = clients[0].view["seats"][final["winner"]]["name"]
    for page in (*pages.values(), spectator):
        agrees(page, final)
        own = page is pages[final["winner"]]
        expect(page.locator("#cover h2")).to_have_text("You win!" if own else f"{winner} wins!")
    expect(hands.open_chat(spectator).locator(".line.betray").first).to_contain_text("betrays")


def test_two_play_loufok_by_taps_on_phones(site, visitors):
    _, pages, clients = seat_everyone(site, visitors, "Loufok", ["Zoé", "Li"])
    button(pages["south"], "Start the game").tap()
    settle(clients, 0)

    while clients[0].view["status"] == "playing":
        actor = next(client for client in clients if client.view["legal"])
        choose(pages[actor.seat], actor.view)
        settle(clients, actor.state["ply"] + 1)

    for page in pages.values():
        agrees(page, clients[0].state)
    expect(pages[clients[0].state["winner"]].locator("#cover h2")).to_have_text("You win!")


@pytest.mark.parametrize("game", ["Groove", "Loufok"])
def test_a_game_against_a_bot_is_played_to_its_end_by_keyboard_alone(site, visitors, game):
    page = visitors.open("/", size=DESKTOP, motion=True)
    press(way_in(page, "Play a bot", game))
    expect(page.locator(".board")).to_be_visible()
    player = twin(site, hands.placing_by_hand(page))

    while player.until(lambda p: p.view["legal"] or p.view["status"] == "over").view["legal"]:
        choose(page, player.view, use=press)
        settle([player], player.state["ply"] + 1)

    agrees(page, player.state)
    expect(page.locator("#cover h2")).to_be_focused()
    press(button(page, "Play again"))
    press(button(page, "Propose it"))
    expect(key(page, "start")).to_be_enabled()
