"""Listening on loopback. There is no way to choose another address."""

import errno
import socket
import sys

import uvicorn

from primeter.api.app import create_app
from primeter.api.dependencies import Parts
from primeter.domain.errors import PrimeterError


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


def serve(listener: socket.socket, parts: Parts) -> None:
    # A draft takes the interpreter's lock a dozen times, and would wait 5 ms for each while an import runs.
    sys.setswitchinterval(0.0005)
    config = uvicorn.Config(
        create_app(parts),
        log_level="warning",
        access_log=False,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    uvicorn.Server(config).run([listener])
