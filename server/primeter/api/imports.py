"""Routes for importing archives: begin, send each zip, start, poll."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel
from starlette.requests import ClientDisconnect

from primeter.api.dependencies import AccountName, Server
from primeter.domain.account import Account
from primeter.domain.errors import PrimeterError
from primeter.services.uploads import Job

router = APIRouter(prefix="/imports")


class StartRequest(BaseModel):
    account: AccountName | None = None


@router.get("")
async def latest_import(server: Server) -> Job | None:
    return server.uploads.job


@router.post("")
def begin_import(server: Server) -> Job:
    return server.uploads.begin()


@router.post("/{job_id}/zips", status_code=204)
async def send_zip(server: Server, job_id: str, name: Annotated[str, Query(max_length=300)], request: Request) -> None:
    """The body is the zip itself: a multipart upload would be spooled to disk in the clear."""
    spool = server.uploads.add_zip(job_id, name)
    try:
        async for chunk in request.stream():
            spool.write(chunk)
    except ClientDisconnect as error:
        spool.close()
        raise PrimeterError("The upload was interrupted: start the import again.") from error


@router.post("/{job_id}/start")
def start_import(server: Server, job_id: str, request: StartRequest) -> Job:
    return server.uploads.start(
        job_id, Account(request.account.network, request.account.id) if request.account else None
    )
