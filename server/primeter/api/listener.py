"""Listening on loopback. There is no way to choose another address."""

import errno
import socket
import sys
import threading

import uvicorn

from primeter.api.app import create_app
from primeter.api.dependencies import Parts
from primeter.api.serving import Serving
from primeter.domain.errors import PrimeterError
from primeter.services.access import Access
from primeter.services.installation import Installation


def listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise PrimeterError(
            f"Another program is using port {port}: close it, or set PRIMETER_PORT to a free port."
        ) from error
    # Connections inherit it as they arrive, and without it each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def assemble(installation: Installation) -> Serving:
    access = Access(installation.settings)
    access.server_started()
    return Serving(create_app(Parts.of(installation, access)))


def serve(listener: socket.socket, serving: Serving) -> None:
    # A draft takes the interpreter's lock a dozen times, and would wait 5 ms for each while an import runs.
    sys.setswitchinterval(0.0005)
    config = uvicorn.Config(
        serving,
        log_level="warning",
        access_log=False,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    server = uvicorn.Server(config)

    def watch() -> None:
        serving.watch()
        server.should_exit = True

    threading.Thread(target=watch, name="watch", daemon=True).start()
    server.run([listener])
