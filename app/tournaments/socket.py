"""The socket that follows a tournament."""

import asyncio

import msgspec
from fastapi import APIRouter, WebSocket

from app.admin.orders import Orders
from app.people.cookies import browser_of, require_unblocked
from app.platform import credentials
from app.platform.http.limits import address_of
from app.platform.http.transport import EXTENSION, SocketProtocol
from app.platform.refusal import RefusalError
from app.platform.site import site
from app.rooms.live.audience import Viewer
from app.rooms.views import wire
from app.rooms.web.socket import CLOSE_CODES, LATER, RESTARTING
from app.tournaments.service import Tournaments

router = APIRouter()


@router.websocket("/ws/tournaments/{tournament}")
async def tournament_socket(socket: WebSocket, tournament: str) -> None:
    """It sends the view now and after each change, and takes nothing but pings."""
    await socket.accept()
    connection: SocketProtocol = socket.scope["extensions"][EXTENSION]
    followers, name = site(socket)[Tournaments].followers, credentials.room_id_in(tournament) or ""
    viewer = Viewer(connection, False, browser=browser_of(socket), address=address_of(socket))
    try:
        site(socket).limits.sockets.spend(address_of(socket))
        require_unblocked(socket)
        await followers.add(name, connection)
        site(socket)[Orders].roomless.add(viewer)
        while await connection.next_message() is not None:
            site(socket).limits.commands.spend(id(connection))
            connection.send_frames([msgspec.json.encode(wire.Pong())])
            await asyncio.sleep(0)
        connection.hang_up(RESTARTING)
    except RefusalError as refusal:
        connection.hang_up(CLOSE_CODES.get(refusal.code, LATER))
    finally:
        followers.remove(name, connection)
        site(socket)[Orders].roomless.discard(viewer)
