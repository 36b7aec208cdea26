"""Routes for the state of the installation and the person's settings."""

from typing import Annotated

from fastapi import APIRouter, Body

from primeter.api.dependencies import Server, Text
from primeter.domain.category import Category, Tier
from primeter.services import preferences
from primeter.services.health import Health, health

router = APIRouter()


@router.get("/status")
def status(server: Server) -> Health:
    return health(server.installation)


@router.post("/store", status_code=204)
def open_store(server: Server, passphrase: Annotated[Text, Body(embed=True)]) -> None:
    server.installation.vault.open_typed(passphrase)
    server.background.wake()


@router.get("/tiers")
def list_tiers(server: Server) -> list[preferences.Placement]:
    return preferences.placements(server.installation)


@router.put("/tiers/{category}", status_code=204)
def move_tier(server: Server, category: Category, tier: Annotated[Tier, Body(embed=True)]) -> None:
    preferences.move(server.installation, category, tier)
