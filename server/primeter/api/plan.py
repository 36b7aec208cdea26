"""Routes for the clean-up plan, past scores and reports."""

from typing import Annotated

from fastapi import APIRouter, Body, Path, Query, Response
from pydantic import BaseModel

from primeter.api.dependencies import AccountId, Name, Server
from primeter.domain.account import Network
from primeter.linkage.plan.edits import Edit
from primeter.services import accounts
from primeter.services.plan import history, listing, steps, ticking
from primeter.services.report import forms, gathering

router = APIRouter()

_PLAN = "/accounts/{network}/{account_id}/plan"
Step = Annotated[str, Path(max_length=40)]


class PlanTick(BaseModel):
    """Without a key and a change, it is for the whole step."""

    step: Name
    key: Name | None = None
    change: Name = ""


class PlanSkip(BaseModel):
    step: Name
    topic: Name


@router.get(_PLAN)
def get_plan(server: Server, network: Network, account_id: AccountId) -> steps.CleanUpPlan:
    return steps.clean_up_plan(server.installation, (network, account_id))


@router.get(_PLAN + "/steps/{step}")
def list_tasks(
    server: Server,
    network: Network,
    account_id: AccountId,
    step: Step,
    offset: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=1, le=200)] = 20,
) -> list[listing.PlanTask]:
    return listing.list_tasks(server.installation, (network, account_id), step, offset, limit)


@router.post(_PLAN + "/ticks")
def tick_step(server: Server, network: Network, account_id: AccountId, tick: PlanTick) -> ticking.Ticked:
    only = None if tick.key is None else Edit(tick.key, tick.change)
    return ticking.tick(server.installation, (network, account_id), tick.step, only)


@router.delete(_PLAN + "/ticks/{tick}", status_code=204)
def undo_tick(
    server: Server, network: Network, account_id: AccountId, tick: Annotated[int, Path(ge=0, le=2**53)]
) -> None:
    ticking.undo(server.installation, (network, account_id), tick)
    server.background.wake()


@router.post(_PLAN + "/skipped", status_code=204)
def skip_topic(server: Server, network: Network, account_id: AccountId, skip: PlanSkip) -> None:
    ticking.skip(server.installation, (network, account_id), skip.step, skip.topic)


@router.delete(_PLAN + "/skipped/{topic}", status_code=204)
def restore_topic(server: Server, network: Network, account_id: AccountId, topic: str) -> None:
    ticking.choose(server.installation, (network, account_id), topic, chosen=False)


@router.put(_PLAN + "/hiding", status_code=204)
def prefer_hiding(
    server: Server, network: Network, account_id: AccountId, hiding: Annotated[bool, Body(embed=True)]
) -> None:
    ticking.prefer_hiding(server.installation, (network, account_id), hiding=hiding)


@router.get("/scores")
def list_scores(server: Server) -> list[history.ScoreOverTime]:
    return [history.over_time(server.installation, account) for account in accounts.list_accounts(server.installation)]


# A POST, since making one brings the plans and past scores up to date.
@router.post("/reports/{form}", response_class=Response, responses={200: {"content": {"application/octet-stream": {}}}})
def make_report(server: Server, form: forms.ReportForm) -> Response:
    return Response(forms.rendered(gathering.gather(server.installation), form), media_type="application/octet-stream")
