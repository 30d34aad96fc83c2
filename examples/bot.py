"""A bot that takes a seat by a room's link, and plays one game through the public protocol.

python examples/bot.py http://localhost:8000/r/ROOM
"""

import json
import random
import secrets
import sys
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.sync.client import connect


def choose(view: dict[str, Any]) -> Any:
    """Your idea goes here. This one takes any legal action but `undo`."""
    return random.choice([action for action in view["legal"] if action["type"] != "undo"])


def merge(target: Any, patch: Any) -> Any:
    """Apply a JSON Merge Patch."""
    if not isinstance(patch, dict):
        return patch
    old = target if isinstance(target, dict) else {}
    merged = old | {key: merge(old.get(key), value) for key, value in patch.items()}
    return {key: value for key, value in merged.items() if value is not None}


def play(link: str) -> None:
    server, room = link.strip().rstrip("/").split("/r/")
    body = json.dumps({"name": "Example bot", "nonce": secrets.token_hex(8)}).encode()
    join = Request(f"{server}/api/rooms/{room}/join", body, {"Content-Type": "application/json"})
    with urlopen(join) as response:
        token = json.load(response)["token"]
    with connect(f"{server.replace('http', 'ws', 1)}/ws/rooms/{room}") as socket:
        socket.send(json.dumps({"type": "hello", "token": token}))
        view: dict[str, Any] = {}
        answered = None
        while view.get("status") != "over":
            message = json.loads(socket.recv())
            view = message.get("view") or merge(view, message.get("patch", {}))
            if view["legal"] and (view["state"]["ply"] != answered or message["type"] == "error"):
                answered = view["state"]["ply"]
                act = {"type": "act", "ply": answered, "action": choose(view), "betray": True}
                socket.send(json.dumps({**act, "id": secrets.token_hex(8)}))
    print("Winner:", view["state"]["winner"])


if __name__ == "__main__":
    if len(sys.argv) != 2 or "/r/" not in sys.argv[1]:
        sys.exit(__doc__)
    try:
        play(sys.argv[1])
    except OSError as error:
        sys.exit(error.read().decode() if isinstance(error, HTTPError) else str(error))
