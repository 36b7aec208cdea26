"""The route that checks a draft."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from primeter.api.dependencies import Name, Server, Text
from primeter.domain.account import Network
from primeter.domain.audience import Audience
from primeter.domain.score import Verdict
from primeter.services.check import Draft, check

router = APIRouter()


class DraftRequest(BaseModel):
    text: Text = ""
    photos: int = Field(0, ge=0, le=1000)
    network: Network | None = None
    account: Name | None = None
    audience: Audience | None = None


@router.post("/check")
def check_draft(server: Server, request: DraftRequest) -> Verdict:
    return check(server.installation, [Draft(**request.model_dump(exclude_none=True))])[0]
