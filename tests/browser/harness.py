"""The system's Chromium, and visitors who each have a browser of their own."""

import asyncio
import contextlib
import json
import os
import re
import shutil
import weakref
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from tests.support.servers import PATIENCE, ROOT

PHONE = (360, 640)
SIDEWAYS = (640, 360)
TABLET = (768, 1024)
DESKTOP = (1440, 900)

HOME_NETWORK = "tablee.test"
"""A name that Chromium sends to the loopback, and treats as it would any plain HTTP host."""

_OFF = (
    # Each context's window would load two pages of its own: a third of the cost of a short test.
    "WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup PreloadTopChromeWebUI "
    "SpareRendererForSitePerProcess "
    # The last such flag wins, so these are the ones that Playwright turns off.
    "AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades "
    "HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter PaintHolding "
    "SuppressFullscreenFromUnfocusedView ThirdPartyStoragePartitioning "
    "AvoidCorsURLLoaderRestartOnRedirect OptimizationHints NetworkTimeServiceQuerying AimEnabled "
    "PreconnectToSearch"
)
_FLAGS = [
    f"--disable-features={','.join(_OFF.split())}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1",
]
_PATIENCE = PATIENCE * 750  # Milliseconds.
WITH_FAKE_TIME = weakref.WeakSet()


def _program(*preferred):
    usual = [*preferred, "chromium", "chromium-browser", "google-chrome"]
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else usual
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "Chromium is not installed: put it on the PATH, or name it in CHROMIUM"
    return {"executable_path": path, "args": _FLAGS}


@contextlib.contextmanager
def chromium():
    """The headless shell has no windows to build, which makes each visitor cheaper."""
    expect.set_options(timeout=_PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**_program("chromium-headless-shell"))
        yield browser
        browser.close()


def whole_chromium(browser):
    """For what the shell lacks: notifications, and installing."""
    return browser.browser_type.launch(**_program())


def close(context):
    """Chromium may never answer if it is told to close a page that is navigating, and Playwright's
    own `close` would wait for ever. Such a context is left to close with the whole browser."""
    with contextlib.suppress(TimeoutError):
        context._sync(asyncio.wait_for(context._impl_obj.close(None), 10))


def blocking_cookies(browser, profile):
    """Another Chromium, set to block all cookies. It then refuses all other storage too."""
    (profile / "Default").mkdir()
    preferences = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (profile / "Default/Preferences").write_text(json.dumps(preferences))
    return browser.browser_type.launch_persistent_context(profile, **_program())


def appears(page, selector):
    """It looks at every frame, where `expect` pauses for longer and longer."""
    page.wait_for_function("(selector) => !!document.querySelector(selector)", arg=selector)


def violations(page, colours_only=False):
    """What axe-core finds against WCAG 2.2 AA and its own best practices."""
    if not page.evaluate("'axe' in window"):
        axe = ROOT / "node_modules/axe-core/axe.min.js"
        assert axe.exists(), "axe-core is not installed: run `npm ci`"
        page.evaluate(axe.read_text())
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
    found = page.evaluate(
        """async (runOnly) => {
            document.body.style.background = "none"; // Over a gradient, axe measures no contrast.
            for (const each of document.querySelectorAll("dialog"))
                each.style.backgroundImage = "none";
            const options = { runOnly, resultTypes: ["violations"], preload: false };
            return (await axe.run(options)).violations;
        }""",
        ["color-contrast", "link-in-text-block"] if colours_only else tags,
    )
    return [f"{rule['id']}: {node['html']}" for rule in found for node in rule["nodes"]]


class Visitors:
    """Opens pages, and notes every script error, missing file and request to another host."""

    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.faults = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self.browser.contexts:
            close(context)

    def new(
        self, size=PHONE, language="en", theme="light", motion=False, fake_time=False, **options
    ):
        """A blank tab in a new browser. With `fake_time`, `hands.tap` waits for no guard."""
        context = self.browser.new_context(
            base_url=self.url,
            viewport={"width": size[0], "height": size[1]},
            has_touch=size != DESKTOP,
            locale=language,
            color_scheme=theme,
            reduced_motion="no-preference" if motion else "reduce",
            **options,
        )
        context.set_default_timeout(_PATIENCE)
        if fake_time:
            context.clock.install()
            WITH_FAKE_TIME.add(context)
        context.on("weberror", lambda error: self.faults.append(error.error.stack))
        context.on("console", self._check_console)
        return context.new_page()

    def open(self, path, **options):
        page = self.new(**options)
        page.goto(path)
        appears(page, "html[data-ready]")
        return page

    def enter(self, client, page=None, **options):
        """The room of a protocol `Client`, as that person."""
        page = page or self.new(**options)
        if client.room in page.url:
            page.goto("about:blank")  # A mere change of fragment leaves the old page in sight.
        page.goto(f"/r/{client.room}#key={client.token}")
        appears(page, "body[data-mode=lobby], body[data-mode=play]")
        return page

    def _check_console(self, message):
        """Chromium logs each request that fails, and each one that the page's policy forbids."""
        if message.type != "error" or message.text.startswith("WebSocket connection to"):
            return
        if not message.text.startswith("Failed to load resource"):
            self.faults.append(message.text)
            return
        url, answered = message.location["url"], re.search(r"status of (\d+)", message.text)
        status = int(answered[1]) if answered else 0  # Tests cause refusals, and cut the line.
        if urlsplit(url).hostname not in ("127.0.0.1", HOME_NETWORK):
            self.faults.append(f"another host was asked for {url}")
        elif status >= 500 or (status and re.search(r"/static/|\.\w+$", urlsplit(url).path)):
            self.faults.append(f"{status} for {url}")
