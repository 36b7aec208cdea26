"""A request's raw body as a file. A multipart upload would be spooled to disk in the clear."""

from collections.abc import AsyncIterator
from io import BufferedRandom, BytesIO
from pathlib import Path
from typing import Annotated, BinaryIO

from fastapi import Depends, Request
from starlette.requests import ClientDisconnect

from primeter.api.dependencies import Server
from primeter.domain.errors import PrimeterError
from primeter.store.spool import Spool

_IN_MEMORY = 32 * 2**20
RAW_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


def scratch(request: Request, folder: Path) -> BinaryIO:
    """Room for about as much as the request brings."""
    small = int(request.headers.get("content-length", 0)) <= _IN_MEMORY
    return BytesIO() if small else BufferedRandom(Spool(folder), 2**18)


async def _body(server: Server, request: Request) -> AsyncIterator[BinaryIO]:
    with scratch(request, server.installation.settings.home) as file:
        try:
            async for chunk in request.stream():
                file.write(chunk)
        except ClientDisconnect as error:
            raise PrimeterError("The upload was interrupted: try again.") from error
        file.seek(0)
        yield file


File = Annotated[BinaryIO, Depends(_body)]
