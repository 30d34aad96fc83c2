from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.hands import button, key, open_chat, say
from tests.browser.harness import DESKTOP
from tests.browser.network import behind_a_network
from tests.support import scenes


def texts(page):
    return page.locator(".message > p:nth-child(2)")


def audience(page):
    return page.get_by_label("Visible to")


def test_the_box_shows_who_will_read_and_messages_survive_a_reload(site, visitors):
    green, red, yellow, _ = site.playing(players=4)
    page = visitors.enter(green, size=DESKTOP)
    expect(audience(page).locator("option:checked")).to_have_text("everyone")
    say(page, "Hello all")
    audience(page).select_option(label="Li alone (whisper)")
    say(page, "Just you")
    expect(page.locator(".message.whisper")).to_contain_text("to Li alone")
    assert red.sync().texts == ["Hello all", "Just you"]
    assert yellow.sync().texts == ["Hello all"]
    page.reload()
    expect(texts(page)).to_have_text(["Just you"])
    audience(page).select_option(label="everyone")
    expect(texts(page)).to_have_text(["Hello all", "Just you"])


def test_a_spectator_writes_to_spectators_only(site, visitors):
    green, _ = site.playing()
    page = visitors.enter(site.watch(green.room), size=DESKTOP)
    expect(audience(page).locator("option")).to_have_text(["spectators (all, at the end)"])
    say(page, "Green should bomb")
    expect(page.locator(".message")).to_contain_text("to the spectators")
    assert green.sync().texts == []


def test_a_whisper_in_the_making_never_falls_to_the_table(site, visitors):
    green, red, yellow, _ = site.playing(players=4)
    page = visitors.enter(green, size=DESKTOP)
    audience(page).select_option(label="Li alone (whisper)")
    page.locator(".entry input").fill("A secret")
    red.do("resign")
    expect(audience(page).locator("option:checked")).to_have_text("Choose who will read this")
    page.keyboard.press("Enter")
    expect(page.locator(".toast")).to_have_text("Choose who will read this")
    expect(page.locator(".entry input")).to_have_value("A secret")
    assert yellow.sync().texts == []


def test_an_update_leaves_the_draft_the_focus_and_the_scroll_position_alone(site, visitors):
    players = green, yellow = site.playing()
    for number in range(30):
        green.do("chat", text=f"Message {number}")
    page = visitors.enter(yellow, size=DESKTOP)
    box, feed = page.locator(".entry input"), page.locator("#messages")
    box.fill("Half a thought")
    box.press("ArrowLeft")
    feed.evaluate("feed => feed.scrollTop = 100")
    scenes.play(players, 2)
    yellow.do("mute", person=site.watch(green.room).person)  # This brings a whole snapshot.
    green.do("chat", text="The last")
    expect(texts(page).last).to_have_text("The last")
    expect(box).to_be_focused()
    expect(box).to_have_value("Half a thought")
    assert box.evaluate("box => box.selectionStart") == len("Half a thought") - 1
    assert feed.evaluate("feed => feed.scrollTop") == 100


def test_unread_messages_are_counted_until_the_chat_is_opened(site, visitors):
    green, yellow = site.seated()
    page = visitors.enter(yellow)
    green.do("chat", text="One").do("chat", text="Two", to="yellow")
    expect(page.locator(".toast")).to_have_text("Zoé whispers: Two")
    page.reload()
    expect(page.locator("#open-chat")).to_contain_text("2 unread messages")
    button(open_chat(page), "Whisper back").tap()
    expect(audience(page).locator("option:checked")).to_have_text("Zoé alone (whisper)")
    page.reload()
    expect(page.locator("#open-chat")).to_have_text("Chat")


def test_quick_phrases_arrive_in_each_readers_language(site, visitors):
    green, red, *_ = site.playing(players=4)
    english, french = (
        visitors.enter(green, size=DESKTOP),
        visitors.enter(red, size=DESKTOP, language="fr"),
    )
    button(english, "Quick phrases").click()
    button(english, "Stop Noor!").click()
    expect(texts(french)).to_have_text("Arrêtez Noor !")


def test_a_betrayal_asks_first_and_names_the_ally(site, visitors):
    green, red, *_ = site.playing(position=scenes.about_to_capture())
    green.do("alliance", op="offer", seat="red")
    red.do("alliance", op="accept", seat="green")
    page = visitors.enter(green)
    hands.choose(page, green.sync().view, scenes.CAPTURE)
    expect(button(page.get_by_role("dialog", name="Betray Li?"), "Cancel")).to_be_focused()
    page.keyboard.press("Enter")
    assert green.sync().state["ply"] == 0
    key(page, "to-f7").tap()
    button(page, "Betray Li").tap()
    expect(page.locator("#announcer")).to_contain_text("Zoé betrays Li!")
    assert green.sync().view["alliances"] == []


def test_muting_lasts_and_the_host_can_remove_a_spectator(site, visitors):
    green, yellow = site.playing()
    site.watch(green.room)
    yellow.do("chat", text="Nyah")
    page = visitors.enter(green, size=DESKTOP)
    people = hands.from_menu(page, "people")
    button(people.locator("li", has_text="Li"), "Mute").click()
    button(people.locator("li", has_text="Sam"), "Remove").click()
    button(page.get_by_role("dialog", name="Remove Sam"), "Remove").click()
    expect(people).to_contain_text("Nobody is watching.")
    page.reload()
    yellow.do("chat", text="Nyah nyah")
    green.do("chat", text="Quiet here")
    expect(texts(page)).to_have_text(["Quiet here"])
    button(hands.from_menu(page, "people"), "Unmute").click()
    expect(texts(page)).to_have_count(3)


def test_a_person_can_erase_their_name_and_messages(site, visitors):
    green, yellow = site.playing()
    green.do("chat", text="Regrettable")
    page, other = visitors.enter(green), visitors.enter(yellow, size=DESKTOP, language="fr")
    expect(texts(other)).to_have_count(1)
    button(hands.from_menu(page, "erase"), "Erase").tap()
    expect(other.locator(".player[data-seat=green] b")).to_have_text("Anonyme")
    expect(texts(other)).to_have_count(0)


def test_a_message_that_is_too_long_is_kept_whole_and_not_sent(site, visitors):
    green, yellow = site.playing()
    page = visitors.enter(green, size=DESKTOP)
    say(page, "🎲" * 1002)
    expect(page.locator(".toast")).to_have_text("This message is 2 characters too long.")
    expect(page.locator(".entry input")).to_have_value("🎲" * 1002)
    say(page, "🎲" * 1000)
    assert yellow.until(lambda y: y.texts).texts == ["🎲" * 1000]


def test_an_empty_whisper_box_does_not_turn_to_everyone_by_itself(site, visitors):
    green, red, *_ = site.playing(players=4)
    page = visitors.enter(green, size=DESKTOP)
    audience(page).select_option(label="Li alone (whisper)")
    red.do("resign")
    expect(audience(page).locator("option:checked")).to_have_text("Choose who will read this")


def test_a_queued_whisper_never_reaches_the_seats_next_holder(site, visitors):
    host, guest = site.seated()
    page, network = behind_a_network(visitors, host)
    open_chat(page)
    audience(page).select_option(label="Li alone (whisper)")
    network.cut()
    say(page, "For Li")
    guest.do("stand")
    heir = site.join(host.room, "Noor")
    network.down = False
    expect(page.locator(".toast")).to_contain_text("no longer has that seat")
    expect(page.locator(".entry input")).to_have_value("For Li")
    expect(audience(page).locator("option:checked")).to_have_text("Choose who will read this")
    assert heir.sync().texts == []


def test_back_closes_the_chat_and_stays_in_the_room(site, visitors):
    page = visitors.enter(site.playing()[0])
    expect(open_chat(page).locator("#tabs")).to_be_visible()
    page.go_back()
    expect(page.locator("#tabs")).to_be_hidden()
    expect(key(page, "roll")).to_be_visible()


def test_earlier_messages_load_on_demand(site, visitors):
    green, yellow = site.playing()
    green.do("chat", text="An old whisper", to="yellow")
    for number in range(205):
        green.do("chat", text=f"Message {number}")
    page = visitors.enter(yellow, size=DESKTOP)
    expect(texts(page)).to_have_count(200)
    button(page, "Earlier messages").click()
    expect(texts(page)).to_have_count(206)
    expect(texts(page).first).to_have_text("An old whisper")
    expect(button(page, "Earlier messages")).to_have_count(0)


def test_the_host_hides_what_a_removed_spectator_wrote(site, visitors):
    green, yellow = scenes.finished(site)
    site.watch(green.room).do("chat", text="Spam")
    page, other = visitors.enter(green), visitors.enter(yellow, size=DESKTOP)
    expect(texts(other)).to_have_text(["Spam"])
    button(hands.from_menu(page, "people"), "Remove").tap()
    page.get_by_label("Hide their messages from everyone").check()
    button(page.get_by_role("dialog", name="Remove Sam"), "Remove").tap()
    expect(texts(other)).to_have_count(0)
    button(page, "Show messages").tap()
    expect(texts(other)).to_have_text(["Spam"])


def test_an_ally_who_allies_elsewhere_is_told(site, visitors):
    green, red, yellow, _ = site.playing(players=4)
    green.do("alliance", op="offer", seat="red")
    red.do("alliance", op="accept", seat="green")
    page = visitors.enter(green)
    yellow.do("alliance", op="offer", seat="red")
    red.do("alliance", op="accept", seat="yellow")
    expect(page.locator(".line").last).to_contain_text("That ends Li’s alliance with Green")
    expect(page.locator(".line").last).to_be_in_viewport(ratio=0.99)


def test_players_and_spectators_are_told_when_the_spectators_talk_opens(site, visitors):
    green, yellow = site.playing()
    sam = site.watch(green.room).do("chat", text="Green is lost")
    player, spectator = visitors.enter(green), visitors.enter(sam)
    yellow.do("resign")
    expect(player.locator(".toast")).to_contain_text("you can now read what the spectators said")
    expect(spectator.locator(".toast")).to_contain_text("the players can now read")
