"""Routes for the pictures of own items."""

from typing import Annotated

from fastapi import APIRouter, Body, Path, Response

from primeter.api.dependencies import AccountId, Server
from primeter.domain.account import Network
from primeter.services import pictures

router = APIRouter(prefix="/accounts/{network}/{account_id}/pictures")

Slot = Annotated[int, Path(ge=1, le=2**53)]


@router.put("/{slot}", status_code=204)
def keep_picture(
    server: Server,
    network: Network,
    account_id: AccountId,
    slot: Slot,
    content: Annotated[bytes, Body(media_type="application/octet-stream")],
) -> None:
    """For a slot that a capture's receipt listed under `pictures`."""
    pictures.keep_picture(server.installation, network, account_id, slot, content)
    server.background.wake()


@router.get("/{slot}", response_class=Response, responses={200: {"content": {"image/webp": {}}}})
def get_picture(server: Server, network: Network, account_id: AccountId, slot: Slot) -> Response:
    return Response(pictures.thumbnail(server.installation, network, account_id, slot), media_type="image/webp")
