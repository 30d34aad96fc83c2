"""python -m bench.hand"""

import json
import statistics
import tempfile
from pathlib import Path
from typing import Any

from bench.hand.line import Line, slow_line
from tests.browser import hands
from tests.browser.harness import Visitors, chromium, close
from tests.browser.positions import GROOVE_MIDGAME
from tests.support.clients import Site
from tests.support.servers import ProcessServer

RUNS = 5
SLOWED = 4
IN_MOTION = 0.8
"""Seconds for which that capture always has something moving."""
_WATCH = """window.seen = {};
new MutationObserver(() => {
  for (const part of [".door input", ".board .piece"])
    if (!(part in seen) && document.querySelector(part)) {
      seen[part] = 0;
      requestAnimationFrame(() => (seen[part] = performance.now()));
    }
}).observe(document, { childList: true, subtree: true });
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", () => (seen.socket ??= performance.now()));
  }
};"""
_FRAMES = """() => new Promise((done) => addEventListener("click", ({ timeStamp }) => {
  const frames = [];
  const frame = (now) => {
    frames.push(frames.length ? now : performance.now());
    if (now < timeStamp + 1500) requestAnimationFrame(frame);
    else done([frames[0] - timeStamp, frames.slice(2).map((at, n) => at - frames[n + 1])]);
  };
  requestAnimationFrame(frame);
}, { once: true }))"""
_SHOWN = """() => new Promise((done) => addEventListener("click", () => {
  const began = performance.now();
  requestAnimationFrame(() =>
    done([performance.now() - began, document.querySelectorAll(".landing.risky").length]));
}, { once: true, capture: true }))"""


def _when(page: Any, part: str) -> float:
    return float(page.wait_for_function("(part) => seen[part]", arg=part).json_value())


def _invited(site: Any, visitors: Any) -> dict[str, float]:
    page = visitors.new(language="fr", motion=True)
    page.add_init_script(_WATCH)
    page.goto(f"/r/{site.host().room}", wait_until="commit")
    door = _when(page, ".door input")
    close(page.context)
    return {"the name box, ms": door}


def _visits(site: Any, visitors: Any, line: Line) -> dict[str, float]:
    """A newcomer watches a game, and gives a name; then they come back."""
    room, page = site.playing(players=4)[0].room, visitors.new(language="fr", motion=True)
    page.add_init_script(_WATCH)
    page.goto(f"/r/{room}", wait_until="commit")
    board = _when(page, ".board .piece")
    hands.come_in(page, "Li")
    page.wait_for_load_state("networkidle")
    page.goto("about:blank")
    line.hang_up()  # A day later, no connection is still open.
    page.goto(f"/r/{room}", wait_until="commit")
    again, live = _when(page, ".board .piece"), _when(page, "socket")
    page.goto("about:blank")
    page.goto(f"/r/{room}", wait_until="commit")
    soon = _when(page, ".board .piece")
    close(page.context)
    return {
        "the board, ms": board,
        "the board on a second visit, ms": again,
        "the same, with a connection still open, ms": soon,
        "the socket's first message on a second visit, ms": live,
    }


def _in_midgame(site: Any, visitors: Any, slowed: int) -> Any:
    page = visitors.enter(site.playing(position=GROOVE_MIDGAME)[0], motion=True)
    page.wait_for_load_state("networkidle")
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowed})
    return page


def _picking_up(site: Any, visitors: Any) -> dict[str, float]:
    """The page's first pawn, among four players, and then another."""
    page, found = _in_midgame(site, visitors, SLOWED), {}
    for pawn, which in (("green1", "a first"), ("green2", "a second")):
        page.wait_for_timeout(1000)
        page.evaluate(f"void (window.shown = ({_SHOWN})())")
        hands.key(page, pawn).tap()
        label = f"from a tap on {which} pawn to its paths and risks, CPU slowed {SLOWED} times, ms"
        found[label], risks = page.evaluate("window.shown")
        assert risks
    close(page.context)
    return found


def _about_to_capture(site: Any, visitors: Any, slowed: int) -> Any:
    page = _in_midgame(site, visitors, slowed)
    hands.key(page, "green1").tap()
    page.wait_for_timeout(1000)
    return page


def _capture(site: Any, visitors: Any, slowed: int) -> dict[str, float]:
    """Frames as the page's own thread sees them, which also has the server's answer to draw."""
    page = _about_to_capture(site, visitors, slowed)
    page.evaluate(f"void (window.frames_ = ({_FRAMES})())")
    hands.key(page, "to-i5").tap()
    first, gaps = page.evaluate("window.frames_")
    close(page.context)
    label = f"CPU slowed {slowed} times" if slowed > 1 else "full speed"
    return {
        f"from a tap to the move's first frame, {label}, ms": first,
        f"frames a second during that capture, {label}": 1000 * len(gaps) / sum(gaps),
        f"its longest frame, {label}, ms": max(gaps),
    }


def _on_screen(site: Any, visitors: Any) -> dict[str, float]:
    """Frames as the compositor draws them, from the move's first one."""
    page = _about_to_capture(site, visitors, SLOWED)
    categories = ["devtools.timeline", "disabled-by-default-devtools.timeline.frame"]
    visitors.browser.start_tracing(page=page, categories=categories)
    hands.key(page, "to-i5").tap()
    page.wait_for_timeout(1500)
    events = json.loads(visitors.browser.stop_tracing())["traceEvents"]
    close(page.context)
    click = next(e for e in events if e.get("args", {}).get("data", {}).get("type") == "click")
    drawn = [e["ts"] for e in events if e["name"] == "DrawFrame" and e["pid"] == click["pid"]]
    first = min(at for at in drawn if at > click["ts"] + click["dur"])
    count = sum(first < at <= first + IN_MOTION * 1e6 for at in drawn)
    return {f"frames a second on the screen, CPU slowed {SLOWED} times": count / IN_MOTION}


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessServer(Path(folder)) as server,
        Site(server) as site,
        slow_line(server.port) as line,
        chromium() as browser,
        Visitors(browser, line.url) as visitors,
    ):
        runs = [
            _invited(site, visitors)
            | _visits(site, visitors, line)
            | _picking_up(site, visitors)
            | _capture(site, visitors, 1)
            | _capture(site, visitors, SLOWED)
            | _on_screen(site, visitors)
            for _ in range(RUNS)
        ]
    print("| | median | least | most |")
    for name in runs[0]:
        figures = [run[name] for run in runs]
        cells = (statistics.median(figures), min(figures), max(figures))
        print(f"| {name} | {' | '.join(f'{cell:.0f}' for cell in cells)} |")


if __name__ == "__main__":
    main()
