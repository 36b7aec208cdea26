"""Routes for the demonstration."""

from fastapi import APIRouter

router = APIRouter()
