"""The main flows in the system's Firefox, driven through Mozilla's own Marionette client."""

import os
import shutil

import pytest
from marionette_driver import By, Wait, errors
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.browser import hands
from tests.support.clients import synced
from tests.support.scenes import sensible
from tests.support.servers import PATIENCE, free_port

PREFERENCES = {
    "intl.accept_languages": "en",
    "ui.prefersReducedMotion": 1,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.forceResolve": "127.0.0.1",  # Firefox's own services are never reached.
    "network.proxy.type": 0,
}
REDRAWN = (errors.NoSuchElementException, errors.StaleElementException)


class Control:
    """As much of a Playwright locator as `hands` needs."""

    def __init__(self, driver, selector, by=By.CSS_SELECTOR):
        self._driver, self._where = driver, (by, selector)

    def count(self):
        return len(self._driver.find_elements(*self._where))

    def _when(self, use):
        waiting = Wait(self._driver, PATIENCE, ignored_exceptions=REDRAWN)
        return waiting.until(lambda d: use(d.find_element(*self._where)), message=str(self._where))

    def wait(self, text=""):
        self._when(lambda element: text in (element.get_property("textContent") or ""))

    def click(self):
        self._when(lambda element: element.is_enabled() and not element.click())

    def type(self, text):
        self._when(lambda element: not (element.clear() or element.send_keys(text)))


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def locator(self, selector):
        return Control(self.driver, selector)

    def button(self, name, within=""):
        return Control(self.driver, f"{within}//button[normalize-space()='{name}']", By.XPATH)

    def open(self, url):
        self.driver.navigate(url)
        self.locator("html[data-ready]").wait()

    def twin(self, site):
        self.locator("body[data-mode=lobby]").wait()
        cookie = f"tablee={self.driver.get_cookie('tablee')['value']}"
        return site.connect(self.driver.get_url().rpartition("/")[2], headers={"Cookie": cookie})

    def agrees(self, state):
        self.locator(f".board[data-ply='{state['ply']}']").wait()
        drawn = self.driver.execute_script(
            "return Array.from(document.querySelectorAll('.piece'), "
            "(piece) => [piece.dataset.key, piece.dataset.at])"
        )
        assert dict(drawn) == state.get("pawns", state.get("pieces"))


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    names = [os.environ.get("FIREFOX", "firefox-esr"), "firefox"]
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "Firefox is not installed: put it on the PATH, or name it in FIREFOX"
    folder = tmp_path_factory.mktemp("firefox")
    driver = Marionette(
        bin=path,
        port=free_port(),
        headless=True,
        prefs=PREFERENCES,
        workspace=str(folder),
        gecko_log=str(folder / "log"),
    )
    try:
        assert driver.start_session()["browserName"] == "firefox"
        driver.set_window_rect(width=1280, height=900)
        yield Tab(driver)
    finally:
        driver.cleanup()


def play_chat_and_reload(tab, own, other):
    for _ in range(6):
        synced([own, other])
        ply = own.state["ply"]
        if own.view["legal"]:
            tab.agrees(own.state)
            hands.MOVES[own.view["game"]](tab, sensible(own.view)["action"], Control.click)
        else:
            other.do("act", **sensible(other.view))
        own.until(lambda client, ply=ply: client.state["ply"] > ply)
    tab.locator(".entry input").type(f"<b>Bien joué</b>{Keys.ENTER}")
    assert other.until(lambda client: client.chat).texts == ["<b>Bien joué</b>"]
    tab.driver.refresh()
    tab.agrees(own.state)
    tab.locator("#side").wait("<b>Bien joué</b>")


def test_a_host_creates_a_room_plays_chats_and_reloads(tab, site):
    tab.open(site.url)
    tab.locator("#name").type("Zoé")
    tab.locator("#friends").click()
    own = tab.twin(site)
    other = site.join(own.room)
    tab.button("Start the game").click()
    own.until(lambda client: client.view["status"] == "playing")
    play_chat_and_reload(tab, own, other)


def test_a_guest_joins_plays_chats_and_reloads(tab, site):
    other = site.host("loufok")
    tab.open(f"{site.url}/r/{other.room}")
    tab.locator(".door input").type(f"Li{Keys.ENTER}")
    own = tab.twin(site)
    other.do("start", first="north")
    assert own.me["name"] == "Li"
    play_chat_and_reload(tab, own, other)
