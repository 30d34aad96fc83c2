"""Workers that share a port, and each have one of their own, for a proxy to choose between."""

import contextlib
import socket
from typing import Any

import uvicorn
from uvicorn.supervisors import Multiprocess


def _with_own_port(shared: socket.socket, host: str, ports: range) -> list[socket.socket]:
    """A worker that replaces a dead one finds that one's port free."""
    for port in ports:
        with contextlib.suppress(OSError):
            return [shared, socket.create_server((host, port), family=shared.family)]
    return [shared]


class _Sockets(list[socket.socket]):
    """uvicorn pickles its sockets for each worker, so a worker takes its port in unpickling."""

    def __init__(self, shared: socket.socket, host: str, ports: range) -> None:
        super().__init__([shared])
        self._arguments = (shared, host, ports)

    def __reduce__(self) -> tuple[Any, ...]:
        return _with_own_port, self._arguments


def run(config: uvicorn.Config, first_port: int) -> None:
    ports = range(first_port, first_port + config.workers)
    with config.bind_socket() as shared:
        Multiprocess(config, sockets=_Sockets(shared, config.host, ports)).run()
