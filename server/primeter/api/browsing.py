"""Routes for facts, items and places."""

from fastapi import APIRouter

router = APIRouter()
