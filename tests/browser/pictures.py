"""Takes the pictures that are kept in the repository: the README's, the covers and the icons.

Run `python -m tests.browser.pictures` after a change of look. It needs ImageMagick.
With `readme`, it takes those alone.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from engine.registry import GAMES
from tests.browser.harness import DESKTOP, Visitors, chromium
from tests.browser.positions import GROOVE_MIDGAME, loufok_midgame
from tests.browser.test_deals import bargain
from tests.support.clients import Site
from tests.support.scenes import groove
from tests.support.servers import ROOT, ThreadServer

MIDGAME = {**GROOVE_MIDGAME, "pawns": {**GROOVE_MIDGAME["pawns"], "green4": "e10", "red3": "j6"}}
"""With the same pawns home on the standard board."""
POSES = {
    "groove": (MIDGAME, "#3f7a5c", "#16382b"),
    "loufok": (loufok_midgame(), "#565c9e", "#20234a"),
}
TILTED = """
    body {{ display: block !important; overflow: hidden;
      background: radial-gradient(circle at 55% 25%, {light}, {dark} 85%) }}
    #seats, #tray, #side, #turn, #tools, .brand {{ display: none !important }}
    #surface {{ position: fixed; inset: -250px 0 0 {left}px; width: 1000px; height: 1000px;
      transform: perspective(1700px) rotateX(42deg) rotate(-22deg) }}
    .board {{ box-shadow: -8px 22px 0 var(--frame-deep), -20px 60px 60px rgb(0 0 0 / .5) }}
"""
SIGNED = """
    #surface { left: 420px }
    .bar .brand { display: flex !important; position: fixed; top: 430px; left: 56px;
      color: #fff6e6 }
    .bar .wordmark { width: 352px; height: 110px }
"""
SMALL_WEBP = ("-quality", "36", "-define", "webp:method=6")
SMALL_PNG = ("-dither", "None", "-colors", "255", "-strip")


def standard(game, players=4):
    return GAMES[game].presets["standard"].for_players(players)


def save(page, path, *options):
    (ROOT / path).parent.mkdir(exist_ok=True)
    subprocess.run(["convert", "png:-", *options, ROOT / path], input=page.screenshot(), check=True)


def visit(visitors, client, helps=True, **options):
    page = visitors.new(bypass_csp=True, **options)
    page.add_init_script(f"localStorage.setItem('tablee.helps', '{str(helps).lower()}')")
    return visitors.enter(client, page)


def covers(site, visitors):
    for game, (position, light, dark) in POSES.items():
        table = site.playing(game, position=position, rules=standard(game))
        watcher = site.watch(table[0].room)
        page = visit(visitors, watcher, helps=False, size=(1200, 630), device_scale_factor=2)
        page.add_style_tag(content=TILTED.format(light=light, dark=dark, left=100))
        page.wait_for_load_state("networkidle")
        for name, width in (("cover", "720x"), ("door", "480x")):
            save(page, f"static/img/{game}/{name}.webp", "-resize", width, *SMALL_WEBP)
        page.add_style_tag(content=SIGNED)
        save(page, f"static/img/{game}/preview.jpg", "-resize", "1200x", "-quality", "76")


def icons(visitors):
    page = visitors.new(size=(512, 512))
    drawing = (ROOT / "static/img/icon.svg").read_text()
    page.set_content(f'<body style="margin: 96px; background: #f5ebda">{drawing}')
    for size in (192, 512):
        save(page, f"static/img/icon-{size}.png", "-resize", f"{size}x", *SMALL_PNG)
    save(page, "static/img/favicon.ico", "-shave", "84x84", "-resize", "32x")


def readme(site, visitors):
    green, red, yellow, blue = site.playing(
        position={**MIDGAME, "die": 3}, rules=standard("groove")
    )
    site.watch(green.room)
    yellow.do("chat", text="Zoé is two moves from a second star…")
    red.do("alliance", op="offer", seat="green")
    green.do("alliance", op="accept", seat="red")
    red.do("chat", text="Leave my pawns alone and I’ll take care of Noor.", to="green")
    green.do("chat", text="Of course. Would I ever betray you?", to="red")
    blue.do("chat", phrase="stop", about="green")
    pawns = {"green1": "f6", "green2": "g9", "green3": "rescue", "yellow1": "h7", "yellow2": "f8"}
    duel, _ = site.playing(position=groove(2, 2, **pawns), rules=standard("groove", 2))
    south, _ = site.playing("loufok", position=loufok_midgame(phase="move", dice=[3, 4]))
    phone = {"device_scale_factor": 1.5}
    for name, client, piece, options in (
        ("desktop", green, "green2", {"size": DESKTOP}),
        ("phone", duel, "green1", phone),
        ("loufok", south, "south2", phone),
    ):
        page = visit(visitors, client, **options)
        page.locator(f".target[data-key={piece}]").click()
        expect(page.locator(".landing").first).to_be_attached()
        expect(page.locator(".landing.risky, .landing .step").first).to_be_attached()
        page.wait_for_load_state("networkidle")
        save(page, f"docs/images/{name}.png", *SMALL_PNG)


def talk(site, visitors):
    with tempfile.TemporaryDirectory() as folder:
        shots = []

        def shoot(page):
            shots.append(Path(folder) / f"{len(shots)}.png")
            page.screenshot(path=shots[-1])

        bargain(site, visitors, shoot)
        framed = ("-bordercolor", "#5b3a1e", "-border", "4", "+append", *SMALL_PNG)
        subprocess.run(["convert", *shots, *framed, ROOT / "docs/images/talk.png"], check=True)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        ThreadServer(Path(folder)) as server,
        Site(server) as site,
        chromium() as browser,
        Visitors(browser, server.url) as visitors,
    ):
        if sys.argv[1:] != ["readme"]:
            covers(site, visitors)
            icons(visitors)
        readme(site, visitors)
        talk(site, visitors)


if __name__ == "__main__":
    main()
