"""Routes for the demonstration."""

from fastapi import APIRouter, Response

from primeter.api.access import DashboardLink
from primeter.api.serving import Real, Running
from primeter.domain.errors import NotFoundError
from primeter.services.demo.visit import DemoState

router = APIRouter(prefix="/demo")


@router.get("")
async def demo_state(running: Running) -> DemoState | None:
    """Null unless this server is the demo."""
    return running.visit.state if running.visit else None


@router.post("")
def start_demo(running: Real) -> DashboardLink:
    assert running.offer_demo
    return DashboardLink(running.offer_demo())


@router.get("/pictures/{name}", response_class=Response)
def demo_picture(running: Running, name: str) -> Response:
    if not running.visit:
        raise NotFoundError("Only the demo has pictures to practise on.")
    return Response(running.visit.picture(name), media_type="image/jpeg")
