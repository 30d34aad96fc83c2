"""`tablee serve`."""

import contextlib
import os
import socket
import sys
import tempfile
from typing import Annotated

import typer

from app.cli.errors import refusing


def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 serves the home network too.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535, envvar="PORT")] = 8000,
    workers: Annotated[int, typer.Option(min=1, help="More than one needs PostgreSQL.")] = 1,
    own_ports: Annotated[
        int | None,
        typer.Option(min=1, max=65000, help="Each worker also listens on its own, from this one."),
    ] = None,
) -> None:
    """Migrate the database, then serve."""
    import uvicorn

    from app import main
    from app.cli.workers import run as with_own_ports
    from app.platform import logs, metrics
    from app.platform.db import engines
    from app.platform.settings import from_environment, unknown_variables

    if own_ports and own_ports + workers > 65536:
        raise typer.BadParameter("the last worker's port is over 65535.", param_hint="--own-ports")
    os.environ["TABLEE_LISTENING_ON"] = host
    for name in unknown_variables():
        typer.echo(f"{name} is no setting of Tablée, and is ignored.", err=True)
    with contextlib.ExitStack() as stack:
        with refusing():
            settings = from_environment()
            for each in (port, *(range(own_ports, own_ports + workers) if own_ports else ())):
                _require_port(host, each)
            stack.enter_context(engines.sole_server(settings.database_url))
            main.prepare(settings, workers, port)
        allow_many_sockets()
        _announce(settings.public_url, host, port)
        if workers > 1:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="tablee-metrics-"))
            os.environ[metrics.SHARED_FOLDER] = folder
        options = main.server_options(settings)
        options.update(host=host, port=port, workers=workers, log_config=logs.CONFIG)
        options.update(app="app.main:sole_app", factory=True)
        if own_ports:
            with_own_ports(uvicorn.Config(**options), own_ports)
        else:
            uvicorn.run(**options)


def _require_port(host: str, port: int) -> None:
    from app.platform.settings import SetupError

    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except (OSError, UnicodeError, TypeError) as error:
        raise SetupError(
            f"Can't listen on {host}, port {port}: {error}\n"
            "Choose another with --host and --port (for make: HOST=… PORT=…)."
        ) from None


def allow_many_sockets() -> None:
    """Many systems allow 256 or 1,024 open files until asked for more."""
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = 10_240 if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def _announce(public_url: str | None, host: str, port: int) -> None:
    import segno

    from app.platform.http import network

    address = network.home_address(host)
    url = public_url or (address and network.url_of(address, port))
    if not url:
        typer.echo(f"Open http://localhost:{port} (on this computer only).")
        return
    typer.echo(f"Open {url}" + ("" if public_url else " on any device of your network."))
    with contextlib.suppress(UnicodeEncodeError):
        "█▀▄".encode(sys.stdout.encoding)  # Their escapes would make no QR code.
        segno.make(url, micro=False).terminal(sys.stdout, border=2, compact=True)
    sys.stdout.flush()
