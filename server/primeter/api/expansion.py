"""Routes for profile pictures."""

from fastapi import APIRouter

router = APIRouter()
