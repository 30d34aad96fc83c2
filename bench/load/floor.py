"""The floor: FastAPI forwards a message to four sockets and acknowledges it, and does no more.

python -m bench.load.floor PORT
"""

import json
import sys
from collections import defaultdict

import uvicorn
from fastapi import FastAPI, WebSocket

from app.main import server_options
from app.platform.settings import Settings

app = FastAPI()
rooms: dict[str, list[WebSocket]] = defaultdict(list)


@app.websocket("/ws/{room}/{size}")
async def relay(socket: WebSocket, room: str, size: int) -> None:
    await socket.accept()
    rooms[room].append(socket)
    await socket.send_text("{}")
    async for text in socket.iter_text():
        name = json.loads(text)["id"]
        update = text.ljust(size)
        for other in rooms[room]:
            await other.send_text(update)
        await socket.send_text(f'{{"type":"ack","id":"{name}"}}')


if __name__ == "__main__":
    uvicorn.run(app, port=int(sys.argv[1]), **server_options(Settings()))
