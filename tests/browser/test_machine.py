"""Zoé and Li share a device whose line drops, and leave dialogs open while the game goes on.

A seeded state machine: a few short runs, or many long ones with `SOAK=1`.
"""

import os
import re

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.hands import button
from tests.browser.harness import DESKTOP, close
from tests.browser.network import Network
from tests.support import scenes

RUNS, STEPS = (40, 60) if os.environ.get("SOAK") == "1" else (4, 25)
SHARERS = st.sampled_from(["Zoé", "Li"])
NEIGHBOURS = {"Zoé": "Émile", "Li": "Noor"}
MENU_ITEMS = st.sampled_from(["erase", "device", "people"])


def written(client):
    return [message for message in client.chat if "line" not in message]


class SharedDevice(RuleBasedStateMachine):
    """Each text names its writer and its reader, so that a stray one shows wherever it lands."""

    def __init__(self, site, visitors):
        super().__init__()
        self.site = site
        self.players = site.playing(players=4)
        self.clients = {player.me["name"]: player for player in self.players}
        self.page = visitors.new(size=DESKTOP)
        self.page.clock.install()
        self.network = Network(self.page)
        for name in ("Li", "Zoé"):
            hands.placing_by_hand(visitors.enter(self.clients[name], self.page))
        self.holder = None
        """Who last said that they held the device, until the turn moves on."""
        self.turn = None
        self.dialog = None
        self.drafts = {"Zoé": "", "Li": ""}
        self.whispered = []
        self.erased = set()
        self.settle()

    def teardown(self):
        close(self.page.context)
        self.site.close_sockets()

    def settle(self):
        """Wait until the page has caught up, and has turned to whomever the table waits for."""
        if self.network.down:
            return
        view = self.players[0].sync().view
        hands.shows(self.page, view["state"]["ply"])
        if view["state"]["actor"] != self.turn:
            if any(self.clients[name].sync().view["legal"] for name in self.drafts):
                expect(self.page.locator(".player.own[aria-current]")).to_be_attached()
            self.holder, self.turn = None, view["state"]["actor"]
        expect(self.page.locator("#line")).to_be_empty()

    def named(self, scope, name):
        """The button with which someone says who they are, even once their name is erased."""
        return scope.locator(f"button[data-key='{self.clients[name].person}']")

    @precondition(lambda self: not self.network.down)
    @rule(actions=st.integers(1, 4))
    def the_game_goes_on(self, actions):
        self.page.clock.fast_forward(5000)  # Nobody has the device in hand.
        for _ in range(actions):
            scenes.play(self.players, 1)
            self.settle()

    @rule()
    def the_line_drops_or_returns(self):
        if self.network.down:
            self.network.down = False
            hands.set_hidden(self.page, False)
            self.settle()
        else:
            self.network.cut()
            expect(self.page.locator("#line")).to_contain_text("Reconnecting")

    @precondition(lambda self: not self.holder and not self.dialog)
    @rule(name=SHARERS)
    def someone_takes_the_device(self, name):
        self.named(self.page.locator("#composer"), name).click()
        self.holder = name
        expect(self.page.locator(".entry input")).to_have_value(self.drafts[name])

    @precondition(lambda self: self.holder and not self.dialog)
    @rule(send=st.booleans())
    def the_holder_whispers_to_noor(self, send):
        self.page.get_by_label("Visible to").select_option(self.clients["Noor"].person)
        text = f"from {self.holder} for Noor {len(self.whispered)}"
        self.page.locator(".entry input").fill(text)
        self.drafts[self.holder] = "" if send else text
        if send:
            self.page.keyboard.press("Enter")
            self.whispered.append((self.clients[self.holder].person, text))

    @rule(name=SHARERS)
    def a_whisper_comes(self, name):
        self.clients["Émile"].do(
            "chat", text=f"from Émile for {name}", to=self.clients[name].seat, marks=[{"to": "f6"}]
        )

    @precondition(lambda self: not self.network.down)
    @rule(name=SHARERS, rounds=st.integers(1, 2))
    def a_neighbour_offers_terms(self, name, rounds):
        """The rounds tell whom an offer is for: 11 or 12 for Zoé, 13 or 14 for Li."""
        rounds += 10 if name == "Zoé" else 12
        maker = self.clients[NEIGHBOURS[name]]
        maker.do("alliance", op="offer", seat=self.clients[name].seat, rounds=rounds)

    @precondition(lambda self: self.holder and not self.dialog and not self.network.down)
    @rule(answer=st.sampled_from(["Accept", "Decline"]))
    def the_holder_answers_an_offer(self, answer):
        holder = self.clients[self.holder].sync()
        for offer in holder.view["offers"]:
            expect(self.page.locator(".offer-card")).to_contain_text(f"{offer['rounds']} rounds")
            button(self.page, answer).click()
            if answer == "Accept" and self.page.locator("dialog[open]").count():
                button(self.page, "Break my word").click()
            view = holder.until(lambda h: not h.view["offers"]).view
            if answer == "Accept":
                assert view["terms"] == {"until": view["round"] + offer["rounds"]}

    @precondition(lambda self: not self.dialog and not self.network.down)
    @rule(name=SHARERS, icon=MENU_ITEMS)
    def someone_opens_a_dialog(self, name, icon):
        self.named(hands.from_menu(self.page, icon), name).click()
        self.dialog = name, icon

    @precondition(lambda self: self.dialog and not self.network.down)
    @rule()
    def the_dialog_is_answered(self):
        (name, icon), self.dialog = self.dialog, None
        client = self.clients[name]
        if icon == "device":
            token = self.page.get_by_label("Your private link").input_value().partition("=")[2]
            assert self.site.connect(client.room, token).person == client.person
        if icon != "erase":
            self.page.keyboard.press("Escape")
            return
        self.all_is_delivered()
        button(self.page, "Erase").click()
        expect(self.page.locator(".toast")).to_have_text("Your name and messages are erased.")
        client.until(lambda c: c.me.get("erased"))
        self.erased.add(client.seat)
        self.drafts[name] = ""
        self.whispered = [each for each in self.whispered if each[0] != client.person]

    @invariant()
    def only_the_holders_secrets_are_on_the_page(self):
        shown = self.page.evaluate(
            "document.body.innerText + (document.querySelector('.entry input')?.value ?? '')"
        )
        for pair in re.findall(r"from (\w+) for (Zoé|Li|Noor)", shown):
            assert self.holder in pair
        for rounds in re.findall(r"Allies for (\d+) rounds", shown):
            assert self.holder == ("Zoé" if int(rounds) <= 12 else "Li")
        assert self.holder or not self.page.locator(".board .mark").count()

    @invariant()
    def a_dialog_stays_with_its_person(self):
        if self.dialog:
            seat = self.clients[self.dialog[0]].seat
            expect(self.page.locator("dialog .whose .token")).to_have_attribute("data-seat", seat)

    @invariant()
    def all_is_delivered(self):
        """Once each, under its writer's name, and to its reader alone. Nobody else is erased."""
        if self.network.down:
            return
        noor = self.clients["Noor"].sync().until(lambda n: len(written(n)) >= len(self.whispered))
        assert sorted((m["person"], m["text"]) for m in written(noor)) == sorted(self.whispered)
        assert all(message["to"] == noor.seat for message in written(noor))
        assert {seat for seat, s in noor.view["seats"].items() if s.get("erased")} == self.erased


def test_nothing_is_done_for_or_shown_to_the_wrong_person(site, visitors):
    run_state_machine_as_test(
        lambda: SharedDevice(site, visitors),
        settings=settings(
            max_examples=RUNS,
            stateful_step_count=STEPS,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
